import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { isIgnored } from '../intake/ignored.ts';
import { scopeOf } from '../intake/scope.ts';
import { sourceText } from '../intake/texts.ts';
import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import { AssignmentError, messageOf } from '../support/errors.ts';

const references = new WeakMap<Rubric, SourceFiles>();
const starters = new WeakMap<Rubric, SourceFiles>();

/** The reference as a submission: what the rubric's `files` take, and the provided files. */
export function readReference(rubric: Rubric): SourceFiles {
  const files = references.get(rubric) ?? readAuthored(rubric, rubric.reference);
  references.set(rubric, files);
  return files;
}

/** The starter as a submission, with the reference's provided files. Empty if there is no starter. */
export function readStarter(rubric: Rubric): SourceFiles {
  const files = starters.get(rubric) ?? (rubric.starter ? readAuthored(rubric, rubric.starter) : new Map());
  starters.set(rubric, files);
  return files;
}

/** Every file in the starter's folder that students are given. */
export function starterContents({ starter }: Rubric): Map<string, Buffer> {
  if (!starter) return new Map();
  const ignore = ['**/node_modules/**', '**/.git/**', '**/.DS_Store', 'dist/**', 'coverage/**', 'out/**'];
  const paths = globSync('**', { cwd: starter, dot: true, ignore }).sort();
  return new Map(paths.map((path) => [path, readFileSync(join(starter, path))]));
}

/** The paths that mean the submission when a suite imports them. */
export function submissionPaths(rubric: Rubric): Set<string> {
  return new Set([...readReference(rubric).keys(), ...readStarter(rubric).keys()]);
}

function readAuthored(rubric: Rubric, root: string): SourceFiles {
  const isInScope = scopeOf(rubric);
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
