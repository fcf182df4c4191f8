import type { Sources, Toolchain } from '../model/language.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { Suspect } from '../model/suspect.ts';
import type { SuiteRunner } from '../suites/runner/runner.ts';
import { findSuspects, type Observation } from './suspects.ts';

/** A test that reached a limit would take as long again. */
const QUICK = new Set(['passed', 'wrong-answer', 'crash']);

/**
 * Finds a suspect for each failed test, by test id. It runs the public tests once more on a copy of the work that
 * counts its statements. That run decides no mark.
 */
export async function investigate(
  toolchain: Toolchain,
  runner: SuiteRunner,
  { files, readable }: Sources,
  { verdicts, halted }: SuiteRun,
): Promise<Map<string, Suspect>> {
  const { tests } = await runner.ready;
  const outcomeOf = ({ id }: PlannedTest): string => verdicts.get(id)?.outcome ?? 'not-run';
  const shown = tests.filter(({ hidden }) => !hidden);
  const isUnbuilt = shown.some((test) => outcomeOf(test) === 'build-error');
  if (halted || isUnbuilt || tests.every((test) => outcomeOf(test) === 'passed')) return new Map();

  const outline = await toolchain.outline(files);
  const quick = shown.filter((test) => QUICK.has(outcomeOf(test)));
  const traced = await runner.observe(
    await toolchain.build({ files, instrumented: outline.traced, readable }),
    quick,
  );
  const observations = tests.map((test): Observation => {
    const { id, tags, hidden, safeTitles } = test;
    const known = { id, tags, title: safeTitles.join(' '), hasPassed: outcomeOf(test) === 'passed' };
    if (hidden) return known;
    const { failure } = verdicts.get(id) ?? {};
    const ran = failure?.whileLoading ? traced.loadSites : traced.verdicts.get(id)?.ranSites;
    return { ...known, seen: { failure, ran: new Set(ran) } };
  });
  return findSuspects(observations, outline);
}
