/*
 * Finds the loop in which a test reached its limit, and spares the other tests that are stuck in it.
 *
 * No rule can tell a slow loop from an endless one, so a test is cut short only when all of this holds:
 *
 *   1. A test has used up its whole limit, and run again it spends most of that in one run of one loop.
 *   2. A survey of every test, which stops that loop early, never sees it go round and then end, and stops
 *      no test there that has already run to its end.
 *   3. The last of the tests that the survey stopped there uses up its whole limit too.
 *   4. Enough tests are left for the saving to matter.
 *
 * Only the search and the survey run watched code. Every test that is not cut short runs the submission as it
 * is. What the watched code reports comes from the sandbox, and can do nothing but name a loop and fail a test.
 */
import type { Build } from '../../model/language.ts';
import { loopSite } from '../../model/program.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { LoopOptions, PlannedTest, SuiteRun, Verdict } from '../../model/run.ts';
import type { SourceLocation } from '../../model/source.ts';
import { runSuites } from './run.ts';
import type { WorkerSlot } from './worker-slot.ts';

const LIMITS = new Set(['timeout', 'memory-limit', 'output-limit']);
const MOST_SEARCHES = 4;
const LEAST_TESTS_CUT = 5;
const SEARCH_SHARE_OF_LIMIT = 0.7;
/** A loop may fill the memory or the output long before the time is up. */
const SEARCH_SECONDS_WHEN_FILLING = [0.15, 0.01];
/** How long the survey lets the suspected loop run, and any other. */
const SURVEY_SECONDS = { suspect: 0.015, other: 0.25 };

interface Suspect {
  loop: number;
  location: SourceLocation;
  /** A hidden input may have had a part in choosing it. */
  isSecret: boolean;
}

/** As `runSuites`, but a limit's failure names its loop, and an endless loop costs few whole limits. */
export async function runFindingLoops(
  rubric: Rubric,
  plan: PlannedTest[],
  slot: WorkerSlot,
  build: Build,
  { inFull, onProgress }: LoopOptions,
): Promise<SuiteRun> {
  /** By test id: the loop that a watched run of the test was stopped in. */
  const suspects = new Map<string, Suspect>();
  const settled = new Map<string, Verdict>();
  const surveys: SuiteRun[] = [];
  let searches = 0;

  const run = await runSuites(rubric, plan, slot, build, { handler: { settled, onStop } });
  for (const [id, { location, isSecret }] of suspects) {
    const verdict = run.verdicts.get(id);
    if (!isAtLimit(verdict) || (isSecret && verdict.failure?.safeToShow)) continue;
    run.verdicts.set(id, { ...verdict, failure: { message: '', ...verdict.failure, location } });
  }
  const cut = [...run.verdicts.values()].filter(({ failure }) => failure?.cutShort).length;
  if (cut === 0) return run;
  for (const key of surveys.flatMap(({ exports }) => [...(exports?.used ?? [])])) run.exports?.used.add(key);
  const flag = `${cut} tests were cut short in a loop that seems endless. To give each its whole limit, grade again with --in-full.`;
  return { ...run, flags: [flag] };

  async function onStop(id: string, done: ReadonlyMap<string, Verdict>): Promise<void> {
    const [test, verdict] = [plan.find((one) => one.id === id), done.get(id)];
    if (!test || !isAtLimit(verdict)) return;
    if (!test.hidden) onProgress?.(`A test ran to its limit. Tests done: ${done.size} of ${plan.length}.`);
    if (suspects.has(id) || ++searches > MOST_SEARCHES) return;
    // The verdict stands without its loop, so a search that fails must not cost the mark.
    const found = await search(test, verdict).catch(() => undefined);
    if (!found) return;
    suspects.set(id, found);
    await survey(found, verdict, done).catch(() => {});
  }

  async function search(test: PlannedTest, first: Verdict): Promise<Suspect | undefined> {
    const tries =
      first.outcome === 'timeout'
        ? [rubric.limits.testSeconds * SEARCH_SHARE_OF_LIMIT]
        : SEARCH_SECONDS_WHEN_FILLING;
    for (const seconds of tries) {
      const watched = await build.watchLoops?.(() => seconds);
      if (!watched?.loops.length) return undefined;
      const verdict = (await runSuites(rubric, [test], slot, watched.build)).verdicts.get(test.id);
      const loop = watched.loops.findIndex((_, one) => wasStoppedIn(one, verdict));
      const location = watched.loops[loop];
      if (location) return { loop, location, isSecret: isSecret(test, first) || isSecret(test, verdict) };
    }
    return undefined;
  }

  async function survey(found: Suspect, first: Verdict, done: ReadonlyMap<string, Verdict>): Promise<void> {
    const watched = await build.watchLoops?.(
      (one) => SURVEY_SECONDS[one === found.loop ? 'suspect' : 'other'],
    );
    if (!watched) return;
    // Tests that hang in some other way must not all be waited for twice.
    const submissionSeconds = 2 * rubric.limits.testSeconds + plan.length * SURVEY_SECONDS.other;
    const brief = { ...rubric, limits: { ...rubric.limits, submissionSeconds } };
    const seen = await runSuites(brief, plan, slot, watched.build);
    surveys.push(seen);
    const stuck = plan.filter(({ id }) => wasStoppedIn(found.loop, seen.verdicts.get(id)));
    for (const test of stuck.filter(({ id }) => !suspects.has(id)))
      suspects.set(test.id, {
        ...found,
        isSecret: found.isSecret || isSecret(test, seen.verdicts.get(test.id)),
      });

    const sites = [seen.loadSites, ...[...seen.verdicts.values()].map(({ ranSites }) => ranSites)];
    const canEnd =
      sites.flat().includes(loopSite(found.loop, 'ended')) ||
      stuck.some(({ id }) => done.has(id) && !isAtLimit(done.get(id)));
    if (inFull || seen.halted || canEnd) return;
    // A loop in loading costs one limit for a whole suite.
    const toCut = stuck.filter(
      ({ id }) => !done.has(id) && !settled.has(id) && !seen.verdicts.get(id)?.failure?.whileLoading,
    );
    const last = toCut.pop();
    if (!last || toCut.length < LEAST_TESTS_CUT) return;
    const second = (await runSuites(rubric, [last], slot, build)).verdicts.get(last.id);
    if (!isAtLimit(second)) return;
    settled.set(last.id, second);
    for (const { id } of toCut) settled.set(id, cutShort(seen.verdicts.get(id) as Verdict, first));
  }
}

/** Keeps what led to the loop. The rest of the survey's failure tells of the grader's own error. */
function cutShort({ failure, ranSites }: Verdict, first: Verdict): Verdict {
  const { calls, steps } = failure ?? {};
  const { message = '' } = first.failure ?? {};
  return {
    outcome: first.outcome,
    failure: { message, cutShort: true, ...(calls && { calls }), ...(steps && { steps }) },
    ranSites: ranSites.filter((site) => site >= 0),
  };
}

function isAtLimit(verdict: Verdict | undefined): verdict is Verdict {
  return LIMITS.has(verdict?.outcome ?? '');
}

function wasStoppedIn(loop: number, verdict: Verdict | undefined): boolean {
  return verdict?.ranSites.includes(loopSite(loop, 'stopped')) === true;
}

function isSecret({ hidden }: PlannedTest, verdict: Verdict | undefined): boolean {
  return hidden && !verdict?.failure?.safeToShow;
}
