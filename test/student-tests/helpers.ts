import { afterAll } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { findIsolation } from '../../grader/sandbox/probe/probe.ts';
import { openTestBench } from '../../grader/student-tests/index.ts';
import { makeAssignment } from '../helpers/assignment.ts';

/** Returns the function that tries one test file on `work.ts`, and on the faults that these edits make of it. */
export async function openBench(work, edits, { name = 'work.ts', level = 'auto', ...rubric } = {}) {
  const files = { [`solution/${name}`]: work, 'solution/given.test.ts': '' };
  const assignment = loadAssignment(makeAssignment(files, { limits: { testSeconds: 1 }, ...rubric }));
  const isolation = await findIsolation(level, assignment.language.runtime);
  const bench = openTestBench(assignment, { isolation });
  afterAll(() => bench.close());
  const as = (id, text) => ({ id, files: new Map([[name, text]]) });
  const faults = Object.entries(edits).map(([id, [from, to]]) => {
    if (!work.includes(from)) throw new Error(`The work has no "${from}".`);
    return as(id, work.replace(from, to));
  });
  return async (text, path = 'own.test.ts') => {
    const request = {
      files: new Map([[path, text]]),
      tests: [path],
      correct: [as('reference', work)],
      faults,
    };
    const trial = await bench.run(request);
    return { ...trial, caught: Object.fromEntries(trial.caught) };
  };
}
