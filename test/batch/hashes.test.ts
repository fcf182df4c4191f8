import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { hashAssignment } from '../../grader/batch/store/hashes.ts';
import { makeSums } from './sums.ts';

const READS_FILES = "import { readFileSync } from 'node:fs';";

/** Which hashes change when one file does. */
function changedBy(file, edit, suiteTop = '') {
  const path = makeSums(suiteTop);
  const target = join(dirname(path), file);
  const hashes = () => hashAssignment(loadAssignment(path), [join(dirname(path), 'class')]);
  const before = hashes();
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, edit ? edit(existsSync(target) ? readFileSync(target, 'utf8') : '') : 'new');
  return Object.entries(hashes()).flatMap(([name, hash]) => (hash === before[name] ? [] : name));
}

test.each([
  ['sums.test.ts', (text) => `${text};`, '', ['suites']],
  ['secret.ts', (text) => `${text};`, '', ['suites']],
  ['solution/sums.ts', (text) => `${text};`, '', ['suites']],
  ['__snapshots__/sums.test.ts.snap', undefined, '', ['suites']],
  ['rubric.json', (text) => text.replace('"points":4', '"points":5'), '', []],
  ['rubric.json', (text) => text.replace('"title":"Adds"', '"title":"Sums","hint":"Use +."'), '', []],
  ['rubric.json', (text) => text.replace('"id":"style"', '"id":"clarity"'), '', []],
  ['rubric.json', (text) => text.replace('"id":"add"', '"id":"plus"'), '', ['rubric']],
  ['rubric.json', (text) => text.replace('"manual"', '"typecheck"'), '', ['rubric']],
  ['rubric.json', (text) => `${text}\n`, '', []],
  ['notes.txt', undefined, '', []],
  ['data/cases.txt', undefined, READS_FILES, ['suites']],
  ['data/run.json', undefined, READS_FILES, ['suites']],
  ['week/run.json', () => '{"version":1,"assignment":"Sums"}', READS_FILES, []],
  ['class/ada/sums.ts', undefined, READS_FILES, []],
])('a change to %s (case %#)', (file, edit, suiteTop, expected) => {
  expect(changedBy(file, edit, suiteTop)).toEqual(expected);
});

test('a copy of an assignment elsewhere has the same hashes', () => {
  expect(hashAssignment(loadAssignment(makeSums()), [])).toEqual(
    hashAssignment(loadAssignment(makeSums()), []),
  );
});
