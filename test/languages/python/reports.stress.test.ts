// Reads the reports on the built-in assignments as a Python student would. SAMPLES=99 takes in every sample.
import { expect, test } from 'vitest';
import { assignmentIn, loadAssignment } from '../../../grader/assignment/assignment.ts';
import { loadSamples } from '../../../grader/assignment/rubric/samples.ts';
import { sampleFiles } from '../../../grader/authoring/samples.ts';
import { openGrader } from '../../../grader/grade/grader.ts';
import { casesOf } from '../../../grader/report/formats/cases.ts';
import { renderReport } from '../../../grader/report/markdown.ts';
import { studentView } from '../../../grader/report/student-view.ts';
import { makeFolder } from '../../helpers/assignment.ts';
import { javascriptIn, runPasted } from '../../helpers/python-report.ts';

/** A string is the test's data, whatever it holds. */
const STRING = /(?<!\w)'[^']*'/g;
const BAD_PASTE = /^(?:Name|Syntax|Indentation|Import|ModuleNotFound)Error|positional argument/;
const SAMPLES = Number(process.env.SAMPLES ?? 1);

test.each(['blackbox', 'ogopogo', 'dungeon', 'charlottansville'])(
  'the reports on %s have no JavaScript, and their calls run',
  { timeout: 900_000 },
  async (id) => {
    const assignment = assignmentIn(loadAssignment(id), 'python');
    const isTested = (lost) => assignment.criteria.some(({ id, kind }) => id === lost && kind === 'tests');
    const samples = loadSamples(assignment).filter(({ loses }) => loses.some(isTested));
    const works = [
      new Map([...assignment.layout.reference, ...assignment.starterFiles]),
      ...(await Promise.all(samples.slice(0, SAMPLES).map((sample) => sampleFiles(assignment, sample)))),
    ];
    const grader = await openGrader(assignment);
    try {
      for (const files of works) {
        const result = await grader.grade({ files, notes: [] });
        expect(result.status).toBe('graded');
        expect(result.tests.some(({ failure }) => failure)).toBe(true);
        // A report leaves out some failures and hints, which the cases of a CI format all have.
        const cases = casesOf(studentView(result)).flatMap(({ name, details }) => [name, details]);
        const hints = [...result.criteria, ...result.tests].map(({ hint }) => hint ?? '');
        const lines = [renderReport(result), ...cases, ...hints].join('\n').split('\n');
        expect
          .soft([...new Set(lines.filter((line) => javascriptIn(line.replace(STRING, '')).length > 0))])
          .toEqual([]);

        const failures = result.tests
          .filter(({ outcome, failure }) => ['wrong-answer', 'crash'].includes(outcome) && failure.calls)
          .map(({ failure }) => failure)
          .filter(({ calls }) => !/…|test_value|earlier_value/.test(calls.join()));
        const folder = makeFolder(Object.fromEntries(files));
        const endings = await runPasted(
          folder,
          failures.map(({ calls }) => calls),
        );
        // A test may also have caught an exception, and then objected to it.
        const wrong = failures
          .map(({ errorName, calls }, at) => ({ errorName, calls, ending: endings[at] }))
          .filter(({ errorName, ending }) =>
            errorName ? !ending.startsWith(`${errorName}: `) : BAD_PASTE.test(ending),
          );
        expect.soft(wrong).toEqual([]);
      }
    } finally {
      await grader.close();
    }
  },
);
