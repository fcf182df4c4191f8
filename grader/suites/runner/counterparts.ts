// Checks that each file which the suites import has one to stand for it in the assignment's language.

import { readFileSync } from 'node:fs';
import { asJson, assignmentError } from '../../assignment/rubric/mistakes.ts';
import { DISK, followImports, importsIn } from '../../languages/javascript/imports.ts';
import type { Assignment } from '../../model/assignment.ts';
import { displayPath } from '../../support/paths.ts';

/** It parses the suites, which is too slow to do whenever a rubric is loaded. */
export function checkCounterparts(assignment: Assignment): void {
  const { translation, referenceFiles, language, suites, setup = [], aliases } = assignment;
  const modules = translation?.modules ?? {};
  const sentences: string[] = [];
  const resolve = (importer: string, specifier: string): string | undefined => {
    const file = DISK.resolve(importer, specifier);
    const counterpart = file && modules[file];
    if (!counterpart) return file;
    if (referenceFiles.has(counterpart)) return undefined;
    const text = readFileSync(importer, 'utf8');
    const start = importsIn(importer, text).find((one) => one.specifier === specifier && !one.isType)?.start;
    const line = text.slice(0, start ?? 0).split('\n').length;
    sentences.push(
      `${displayPath(importer)}:${line} imports ${displayPath(file)}, but the ${language.title} reference has no ${counterpart} to stand for it. Add one, or name another file in the rubric's ${asJson(`${language.name}.modules`)}.`,
    );
    return undefined;
  };
  followImports([...suites, ...setup], { read: DISK.read, resolve, aliases });
  if (sentences.length > 0) throw assignmentError(sentences);
}
