import { join } from 'node:path';
import { assignmentIn } from '../../grader/assignment/assignment.ts';
import type { Assignment } from '../../grader/model/assignment.ts';
import { readResult, runBatch, writeClass } from './classes.ts';

/** A class in each language, timed in the order TypeScript, Python, Python, TypeScript in case the machine drifts. */
export async function measurePython(assignment: Assignment, home: string, size: number) {
  const languages = ['javascript', 'python'];
  const seconds = { javascript: 0, python: 0 };
  const passed = { javascript: 0, python: 0 };
  const problems = [];
  let ids: string[] = [];
  for (const name of languages)
    ids = await writeClass(assignmentIn(assignment, name), join(home, name), size);
  for (const [run, name] of [...languages, ...languages.toReversed()].entries()) {
    const out = join(home, `out-${run}`);
    seconds[name] += (await runBatch(assignment, join(home, name), out)).seconds / 2;
    const results = ids.map((id) => readResult(out, id));
    const tests = results.flatMap((result) => result.tests);
    passed[name] = tests.filter(({ outcome }) => outcome === 'passed').length / tests.length;
    const ungraded = results.filter(({ status }) => status !== 'graded').length;
    if (ungraded > 0) problems.push(`${ungraded} ${name} students got no mark`);
  }
  const percent = (share: number) => `${Math.round(share * 100)}%`;
  return {
    problems,
    figures: {
      'TypeScript, ms each': ((seconds.javascript / size) * 1000).toFixed(0),
      'Python, ms each': ((seconds.python / size) * 1000).toFixed(0),
      'Python, times TypeScript': (seconds.python / seconds.javascript).toFixed(2),
      'Tests passed, TypeScript and Python': `${percent(passed.javascript)}, ${percent(passed.python)}`,
    },
  };
}
