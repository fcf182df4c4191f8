import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { assignmentIn, loadAssignment } from '../../grader/assignment/assignment.ts';
import { assignmentFiles } from '../../grader/authoring/copy.ts';
import { withIncludes } from '../../grader/authoring/includes.ts';
import { makeAssignment, makeFolder } from '../helpers/assignment.ts';
import { makeCourse } from '../helpers/course.ts';

test("a copy of an assignment leaves out a class's results that lie in its folder", () => {
  const own = { 'solution/one.ts': '', 'one.test.ts': '', 'cases/run.json': '{}' };
  const record = '{"version":1,"assignment":"One"}';
  const results = { 'week/run.json': record, 'week/grades.csv': '', 'week/staff/ada.html': '' };
  const interrupted = { 'cut/run.json': record, 'cut/students/ada/result.json': '{}' };
  const files = assignmentFiles(loadAssignment(makeAssignment({ ...own, ...results, ...interrupted })));
  expect([...files.keys()].sort()).toEqual([...Object.keys(own), 'rubric.json'].sort());
});

test("a copy finds the set-up, aliases, stand-ins and selected suites that lay outside the rubric's folder", () => {
  const home = dirname(makeCourse());
  const written = readFileSync(join(home, 'rubric.json'), 'utf8').replace(
    /"(solution|starter\/|starter"(?!:)|stand-in)/g,
    '"../$1',
  );
  mkdirSync(join(home, 'staff'));
  writeFileSync(join(home, 'staff/rubric.json'), written);
  const files = assignmentFiles(loadAssignment(join(home, 'staff')));
  const copy = loadAssignment(
    makeFolder(Object.fromEntries([...files].map(([path, bytes]) => [path, `${bytes}`]))),
  );
  const inCopy = (path) => join(dirname(copy.path), path);
  expect(copy).toMatchObject({
    setup: [inCopy('starter/setup.js')],
    aliases: { '@': inCopy('starter/src') },
  });
  expect(Object.keys(copy.replace)).toEqual([inCopy('starter/test/helper.js')]);
  expect(copy.hidden).toEqual([{ file: 'starter/test/more.test.js' }, { title: 'total > of a fortune' }]);
  expect(copy.criteria[0].tests).toContainEqual({ file: 'starter/test/shop.test.js' });
});

test('a copy keeps the Python half, and its handout still finds what it includes', () => {
  const files = assignmentFiles(loadAssignment('blackbox'));
  const folder = makeFolder(Object.fromEntries([...files].map(([path, bytes]) => [path, `${bytes}`])));
  const [original, copy] = ['blackbox', folder].map((one) => assignmentIn(loadAssignment(one), 'python'));
  expect(copy.reference).toBe(join(dirname(copy.path), 'reference-python'));
  expect(copy.referenceFiles).toEqual(original.referenceFiles);
  const handoutOf = ({ starter }) =>
    `${withIncludes(join(starter, 'README.md'), readFileSync(join(starter, 'README.md')))}`;
  expect(handoutOf(copy)).toBe(handoutOf(original));
});
