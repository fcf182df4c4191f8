// Divides an assignment's files between those that students receive and those that only hidden tests use.

import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readReference, readStarter, starterContents } from '../intake/authored.ts';
import { isCode, isToolConfig } from '../languages/javascript/files.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { decodeText } from '../model/text.ts';
import { isInside } from '../rubric/mistakes.ts';
import { filesNeededBy } from './needs.ts';

const HANDOUT = /\.(?:md|markdown|html?)$|^readme\b/i;
const PROJECT_FILE = /^(?:readme\.md|package\.json|[jt]sconfig.*\.json)$/i;

/** The paths of `publicFiles` and `hiddenFiles` are absolute. The others start at the starter. */
export interface HandedOut {
  /** The starter's files that go into a kit, with the reference's provided files. */
  files: Map<string, Buffer>;
  /** The files of data that are meant for students. */
  data: string[];
  /** The starter's files that only hidden tests use. */
  leftOut: string[];
  /** The starter's files that hidden tests may read, and that public tests may read too. */
  doubtful: string[];
  /** The text of the starter's README and of its other pages. */
  handout: string;
  /** The starter's suites, and the helpers and data that they use. */
  publicFiles: string[];
  /** The suites that have hidden tests, and whatever they alone use. */
  hiddenFiles: string[];
}

export function handedOut(rubric: Rubric, starter: string, tests: PlannedTest[]): HandedOut {
  const files = starterContents(rubric);
  const inStarter = (path: string): string => join(starter, path);
  const handout = [...files]
    .filter(([path]) => HANDOUT.test(path))
    .map(([, bytes]) => decodeText(bytes))
    .join('\n');
  const work = [
    ...[...readReference(rubric).keys()].map((path) => join(rubric.reference, path)),
    ...[...readStarter(rubric).keys()].filter((path) => files.has(path)).map(inStarter),
  ];
  const publicSuites = rubric.suites.filter((path) => isInside(starter, path));
  const hiddenSuites = tests
    .filter(({ hidden }) => hidden)
    .map(({ suite }) => resolve(dirname(rubric.path), suite));
  const forStudents = filesNeededBy(rubric, [
    ...work,
    ...publicSuites,
    ...[...files.keys()].filter((path) => isToolConfig(path) || PROJECT_FILE.test(path)).map(inStarter),
  ]);
  const forHidden = filesNeededBy(rubric, hiddenSuites);
  const words = new Set(handout.match(/[\p{L}\p{N}_.-]*[\p{L}\p{N}]/gu));
  // A handout that names a file of data gives it to students. Code that it names may still be an oracle.
  const isPublic = (path: string): boolean =>
    forStudents.certain.has(path) || (isInside(starter, path) && !isCode(path) && words.has(basename(path)));
  const unclaimed = [...forHidden.certain, ...forHidden.possible].filter((path) => !isPublic(path));
  const isDoubtful = (path: string): boolean =>
    forHidden.possible.has(path) && forStudents.possible.has(path);
  const hiddenFiles = new Set(unclaimed.filter((path) => !isDoubtful(path)));

  const leftOut = [...files.keys()].filter((path) => hiddenFiles.has(inStarter(path)));
  const isSingledOut = (path: string): boolean =>
    forStudents.listed.has(path) && forHidden.certain.has(path) && !forHidden.listed.has(path);
  const doubtful = [...files.keys()].filter((path) => {
    const file = inStarter(path);
    return isPublic(file) ? isSingledOut(file) : isDoubtful(file);
  });
  for (const path of leftOut) files.delete(path);
  for (const path of rubric.provided) files.set(path, readFileSync(join(rubric.reference, path)));
  const publicFiles = [...filesNeededBy(rubric, publicSuites).certain].filter((path) => !work.includes(path));
  const data = [...files.keys()].filter(
    (path) =>
      !isCode(path) && !HANDOUT.test(path) && (isPublic(inStarter(path)) || rubric.provided.includes(path)),
  );
  return { files, data, leftOut, doubtful, handout, publicFiles, hiddenFiles: [...hiddenFiles] };
}
