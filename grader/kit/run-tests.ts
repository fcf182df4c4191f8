// `npm test` for work in another language than the suites', which no test runner can reach by itself.
import type { Colors } from 'picocolors/types.js';
import { openGrader } from '../grade/grader.ts';
import { inOwnWords } from '../languages/wording.ts';
import type { PlannedTest } from '../model/run.ts';
import { terminalText } from '../report/escape.ts';
import { UsageError } from '../support/errors.ts';
import { count } from '../support/words.ts';
import { type Kit, readStudentWork } from './open.ts';
import { explainTest, hasWords, titleOf } from './rerun.ts';

const MOST_EXPLAINED = 3;

/** Runs the public tests: all, or those of the criterion with this id, or else those with these words in their titles. */
export async function runTests(
  kit: Kit,
  words: string,
  { bold, green, red }: Colors,
): Promise<{ hasPassed: boolean; text: string }> {
  const plan = chosen(kit, words);
  const work = await readStudentWork(kit);
  const grader = await openGrader(kit.assignment, { tests: { from: 'kit', plan } });
  const { verdicts, halted } = await grader.run(work.files, work.data).finally(grader.close);
  if (halted) throw new UsageError(`The tests could not run. ${halted.reason}`);
  const rulings = plan.map((test) => ({
    test: inOwnWords(test, kit.assignment),
    ...(verdicts.get(test.id) ?? { outcome: 'not-run' as const, failure: undefined }),
  }));
  const failed = rulings.filter(({ outcome }) => outcome !== 'passed');
  // One mistake, such as a syntax error, often fails many tests in the same words.
  const causes = failed.map(({ failure }) => JSON.stringify([failure?.message, failure?.location]));
  const explained = failed
    .filter((_, at) => causes.indexOf(causes[at] ?? '') === at)
    .slice(0, MOST_EXPLAINED);
  const blocks = [
    rulings
      .map(
        ({ test, outcome }) =>
          `${outcome === 'passed' ? green('✓') : red('✗')} ${terminalText(titleOf(test))}`,
      )
      .join('\n'),
    ...explained.map(({ test, ...ruling }) => `${'─'.repeat(40)}\n${explainTest(test, ruling)}`),
    bold(`${plan.length - failed.length} of ${count(plan.length, 'test')} passed.`),
    ...(failed.length > explained.length
      ? ['To see why another failed, run: npm test -- "words from its title"']
      : []),
  ];
  return { hasPassed: failed.length === 0, text: blocks.join('\n\n') };
}

function chosen(kit: Kit, words: string): PlannedTest[] {
  const { plan } = kit.baked;
  const tagged = plan.filter(({ tags }) => tags.includes(words));
  const found = tagged.length > 0 ? tagged : plan.filter((test) => hasWords(kit, test, words));
  if (found.length > 0) return found;
  throw new UsageError(`This project has no test "${words}". Run \`npm test\` alone to see them all.`);
}
