// `check --only`: one test, and why it fails.
import { openGrader } from '../grade/grader.ts';
import { inOwnWords } from '../languages/wording.ts';
import type { PlannedTest, Verdict } from '../model/run.ts';
import type { Submission } from '../model/source.ts';
import { inlineText, terminalText } from '../report/escape.ts';
import { describeFailure } from '../report/failure.ts';
import { rerunCode } from '../score/rerun.ts';
import { UsageError } from '../support/errors.ts';
import { type Kit, readStudentWork } from './open.ts';

type Ruling = Pick<Verdict, 'outcome' | 'failure'>;

const AFTER_OTHERS =
  'It passes alone, and fails after the tests before it. Look for something that your code keeps from one call to the next.';

/** Runs the test with this code from a report, or else the first with these words in its title. */
export async function rerunTest(kit: Kit, name: string): Promise<{ hasPassed: boolean; text: string }> {
  const { plan } = kit.baked;
  const test = plan.find((one) => rerunCode(one) === name) ?? plan.find((one) => hasWords(kit, one, name));
  if (!test) {
    throw new UsageError(
      `This project has no test "${name}". Run \`npm run check\`, and copy the command from out/report.md.`,
    );
  }
  const work = await readStudentWork(kit);
  const alone = await runLast(kit, work, [test]);
  const upToIt = plan.slice(0, plan.indexOf(test) + 1);
  const ruling = alone.outcome === 'passed' && upToIt.length > 1 ? await runLast(kit, work, upToIt) : alone;
  const text = explainTest(
    inOwnWords(test, kit.assignment),
    ruling,
    ruling.outcome === alone.outcome ? [] : [AFTER_OTHERS],
  );
  return { hasPassed: ruling.outcome === 'passed', text };
}

export function titleOf({ titles }: PlannedTest): string {
  return titles.join(' › ');
}

/** Whether the words are in a test's title, as the student is shown it or as the suite has it. */
export function hasWords({ assignment }: Kit, test: PlannedTest, words: string): boolean {
  return [inOwnWords(test, assignment), test].some((one) =>
    titleOf(one).toLowerCase().includes(words.toLowerCase()),
  );
}

/** What became of one test, for a terminal. */
export function explainTest(test: PlannedTest, ruling: Ruling, remarks: string[] = []): string {
  const hasPassed = ruling.outcome === 'passed';
  const blocks = [
    `${hasPassed ? '✓' : '✗'} ${inlineText(titleOf(test))}`,
    ...remarks,
    ...describeFailure({ ...test, ...ruling, rerun: rerunCode(test) }, { offersRerun: false }),
    ...(test.hint && !hasPassed ? [`Hint: ${test.hint}`] : []),
  ];
  return blocks.map(forTerminal).join('\n\n');
}

/** Runs the tests, and gives the ruling on the last. */
async function runLast({ assignment }: Kit, work: Submission, plan: PlannedTest[]): Promise<Ruling> {
  const grader = await openGrader(assignment, { tests: { from: 'kit', plan } });
  try {
    const { verdicts, halted } = await grader.run(work.files, work.data);
    const unrun: Ruling = { outcome: 'not-run', failure: halted && { message: halted.reason } };
    return verdicts.get(plan.at(-1)?.id ?? '') ?? unrun;
  } finally {
    await grader.close();
  }
}

function forTerminal(block: string): string {
  const lines = block.split('\n');
  const shown = block.startsWith('```') ? lines.slice(1, -1).map((line) => `    ${line}`) : lines;
  return shown.map(terminalText).join('\n');
}
