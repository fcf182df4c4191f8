import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import {
  hashAssignment,
  hashesIn,
  hashLanguages,
  isSameAssignment,
} from '../../grader/batch/store/hashes.ts';
import { makeBilingual, SUITE } from '../helpers/bilingual.ts';
import { makeCourse } from '../helpers/course.ts';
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

test.each([
  ['the runner', {}, { runner: 'mocha' }, true],
  ['runSkipped', {}, { runSkipped: true }, true],
  ['the scripts', {}, { scripts: ['src/shop.js'] }, true],
  ['an alias', {}, { aliases: { '@': 'solution/src' } }, true],
  ['what is hidden', {}, { hidden: [] }, true],
  ['a set-up file', { 'starter/setup.js': '' }, {}, true],
  ['a stand-in', { 'stand-in.js': '' }, {}, true],
  ['a mock', { 'starter/src/__mocks__/rate.js': '' }, {}, true],
  ['a helper behind an alias', { 'starter/src/cases.json': '[1]' }, {}, true],
  ["a lint configuration's import", { 'rules.js': '' }, {}, true],
  ['a weight', {}, { weight: 5 }, false],
])("a change to %s of a course's own tests", (_, files, { weight = 1, ...fields }, regrades) => {
  const base = {
    'starter/test/data.test.js': "require('@/cases.json');",
    'starter/src/cases.json': '[]',
    'eslint.config.js': "module.exports = require('./rules');",
    'rules.js': 'module.exports = [];',
  };
  const criteria = (weight) => [
    { id: 'all', title: 'All', points: 1, tests: [{ file: '**', weight }] },
    { id: 'tidy', title: 'Tidy', points: 1, kind: 'lint' },
  ];
  const hashes = (files, fields) => hashAssignment(loadAssignment(makeCourse('jest', files, fields)), []);
  const before = hashes(base, { criteria: criteria(1) });
  const after = hashes({ ...base, ...files }, { criteria: criteria(weight), ...fields });
  expect(isSameAssignment(before, after)).toBe(!regrades);
});

test.each([
  ['a Python block', { python: null }, {}, [false, true]],
  ['the Python reference', {}, { files: { 'solution-py/leap.py': 'is_leap = bool' } }, [false, true]],
  ['a type hint', {}, { files: { 'starter-py/leap.py': 'def is_leap(year: float): ...' } }, [false, true]],
  ['a name', {}, { python: { names: { isLeap: 'leap' } } }, [false, true]],
  ["Python's words", {}, { python: { criteria: { years: { hint: 'Divide.' } } } }, [false, false]],
  ['the limits', {}, { fields: { limits: { testSeconds: 3 } } }, [true, true]],
])('a change to %s makes only the right language stale', (_, before, after, expected) => {
  const [was, now] = [before, after].map((changes) => {
    const files = { 'starter/test/leap.test.ts': READS_FILES + SUITE, ...changes.files };
    return hashLanguages(loadAssignment(makeBilingual({ ...changes, files })), []);
  });
  const isStale = (language) => !isSameAssignment(hashesIn(was, language), hashesIn(now, language));
  expect([isStale('javascript'), isStale('python')]).toEqual(expected);
});
