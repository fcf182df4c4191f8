import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { isIgnored } from '../intake/ignored.ts';
import { describeLayout } from '../intake/layout.ts';
import { scopeOf } from '../intake/scope.ts';
import { sourceText } from '../intake/texts.ts';
import { DEFAULT_LANGUAGE } from '../languages/index.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Language } from '../model/language.ts';
import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import { AssignmentError, messageOf } from '../support/errors.ts';
import { findRubric } from './rubric/builtins.ts';

/** Loads a built-in id, a rubric file, or a folder that holds `rubric.json`. */
export function loadAssignment(idOrPath: string): Assignment {
  return assignmentOf(findRubric(idOrPath));
}

export function assignmentOf(rubric: Rubric): Assignment {
  const language = DEFAULT_LANGUAGE;
  const referenceFiles = readAuthored(rubric, language, rubric.reference);
  const starterFiles = rubric.starter
    ? readAuthored(rubric, language, rubric.starter)
    : new Map<string, string>();
  return {
    ...rubric,
    referenceFiles,
    starterFiles,
    layout: describeLayout(rubric, language, referenceFiles, starterFiles),
    language,
    toolchain: language.openToolchain(rubric, starterFiles),
  };
}

/** Every file in the starter's folder that students are given. */
export function starterContents({ starter }: Rubric): Map<string, Buffer> {
  if (!starter) return new Map();
  const ignore = ['**/node_modules/**', '**/.git/**', '**/.DS_Store', 'dist/**', 'coverage/**', 'out/**'];
  const paths = globSync('**', { cwd: starter, dot: true, ignore }).sort();
  return new Map(paths.map((path) => [path, readFileSync(join(starter, path))]));
}

function readAuthored(rubric: Rubric, language: Language, root: string): SourceFiles {
  const isInScope = scopeOf(rubric, language);
  const own = globSync(rubric.files, { cwd: root, expandDirectories: false, ignore: ['**/node_modules/**'] })
    .filter((path) => isInScope(path) && !isIgnored(path) && !rubric.provided.includes(path))
    .sort();
  return new Map([
    ...own.map((path) => readOne(root, path)),
    ...rubric.provided.map((path) => readOne(rubric.reference, path)),
  ]);
}

function readOne(root: string, path: string): [string, string] {
  try {
    return [path, sourceText(readFileSync(join(root, path)))];
  } catch (error) {
    throw new AssignmentError(`The assignment's file ${path} cannot be read: ${messageOf(error)}`);
  }
}
