import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { assignmentFiles } from '../../grader/authoring/copy.ts';
import { makeAssignment } from '../helpers/assignment.ts';

test("a copy of an assignment leaves out a class's results that lie in its folder", () => {
  const own = { 'solution/one.ts': '', 'one.test.ts': '', 'cases/run.json': '{}' };
  const record = '{"version":1,"assignment":"One"}';
  const results = { 'week/run.json': record, 'week/grades.csv': '', 'week/staff/ada.html': '' };
  const interrupted = { 'cut/run.json': record, 'cut/students/ada/result.json': '{}' };
  const files = assignmentFiles(loadAssignment(makeAssignment({ ...own, ...results, ...interrupted })));
  expect([...files.keys()].sort()).toEqual([...Object.keys(own), 'rubric.json'].sort());
});
