import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRubric, listBuiltins } from '../../../grader/assignment/rubric/builtins.ts';
import { UsageError } from '../../../grader/support/errors.ts';
import { writeAssignment } from './assignment.ts';

test('the built-ins are the folders that hold a rubric', () => {
  const { folder } = writeAssignment({}, ['b/rubric.json', 'a/rubric.json', 'c/notes.md']);
  expect(listBuiltins(folder)).toEqual(
    ['a', 'b'].map((id) => ({ id, path: join(folder, id, 'rubric.json') })),
  );
  expect(listBuiltins(join(folder, 'absent'))).toEqual([]);
});

test('an assignment is an id, a file or a folder', () => {
  const { folder, path } = writeAssignment();
  for (const name of ['leap', path, folder]) expect(findRubric(name, [{ id: 'leap', path }]).path).toBe(path);
});

test('anything else is wrong usage, with the ids and a guess', () => {
  const { folder, path } = writeAssignment();
  const load = (name) => () =>
    findRubric(name, [
      { id: 'leap', path },
      { id: 'maze', path },
    ]);
  expect(load('Leep')).toThrow(UsageError);
  expect(load('Leep')).toThrow(/did you mean "leap".*leap, maze/);
  expect(load('chess')).not.toThrow(/did you mean/);
  expect(load(join(folder, 'solution'))).toThrow(/holds no rubric.json/);
});
