import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Assignment } from '../../model/assignment.ts';
import type { Hashes } from '../../model/result.ts';
import { PACKAGE_ROOT, runtimeFile, runtimeNames } from '../../support/paths.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { suiteFiles } from './suite-files.ts';

const LARGEST_HASHED_BYTES = 16 * MEGABYTE;

/** The hashes that a whole class shares. */
export type Setting = Pick<Hashes, 'suites' | 'rubric' | 'grader'>;

export function hashOf(value: unknown): string {
  return createHash('sha256')
    .update(value instanceof Uint8Array ? value : JSON.stringify(value))
    .digest('hex');
}

/** No absolute path goes in, so that a course can be moved. `skip` holds the run's own inputs and outputs. */
export function hashSetting(assignment: Assignment, skip: string[]): Setting {
  const named = (path: string): string => relative(dirname(assignment.path), path).replaceAll(sep, '/');
  const { title, files, provided, packages, criteria, limits, suites } = assignment;
  const tested = suiteFiles(assignment, skip).map((path) => [named(path), hashFile(path)]);
  return {
    suites: hashOf([tested, [...assignment.referenceFiles], [...assignment.starterFiles]]),
    rubric: hashOf([title, files, provided, packages, criteria, limits, suites.map(named)]),
    grader: hashGrader(),
  };
}

export function isSameSetting(a: Setting | undefined, b: Setting): boolean {
  return a?.suites === b.suites && a.rubric === b.rubric && a.grader === b.grader;
}

/** A new major version of Node can change what a student's code does. */
function hashGrader(): string {
  const files = [join(PACKAGE_ROOT, 'package.json'), ...runtimeNames('cli').map(runtimeFile)];
  return hashOf([Number.parseInt(process.versions.node, 10), files.map(hashFile)]);
}

function hashFile(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return hashOf(size > LARGEST_HASHED_BYTES ? [size, mtimeMs] : readFileSync(path));
}
