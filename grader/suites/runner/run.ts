import { dirname, relative, sep } from 'node:path';
import type { Build } from '../../model/language.ts';
import type { Program } from '../../model/program.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { ExportUse, PlannedTest, Shortcuts, SuiteRun, Verdict } from '../../model/run.ts';
import { clip } from '../../support/words.ts';
import type { FileOrder, FileResult } from '../messages.ts';
import type { WorkerSlot } from './worker-slot.ts';

const PINNED_ATTEMPTS = 2;
const MAX_FRAME_CODE = 160;
const SURVIVABLE = new Set(['passed', 'wrong-answer']);

/** Lets a caller look into a stop, and decide tests that are still to run. */
export interface StopHandler {
  /** Hears of the test in which the sandbox stopped. It may use the worker. */
  onStop(id: string, verdicts: ReadonlyMap<string, Verdict>): Promise<void>;
  /** Tests that need not run. Each counts as having stopped its sandbox. */
  settled: ReadonlyMap<string, Verdict>;
}

/**
 * Runs the planned tests on one submission: every public test, then every hidden one, since student code
 * can keep what it sees. When the sandbox stops, a new one takes up the unfinished tests.
 */
export async function runSuites(
  rubric: Rubric,
  plan: PlannedTest[],
  slot: WorkerSlot,
  build: Build,
  { handler, shortcuts }: { handler?: StopHandler; shortcuts?: Shortcuts } = {},
): Promise<SuiteRun> {
  const exports: ExportUse = { offered: new Set(), used: new Set() };
  const phaseSeconds = new Map<string, number>();
  const run: SuiteRun = { verdicts: new Map(), loadSites: [], exports, phaseSeconds };
  let secondsLeft = rubric.limits.submissionSeconds;
  let needsSandbox = true;
  let hasSeenSecrets = false;

  for (const hidden of [false, true]) {
    for (const path of rubric.suites) {
      const suite = suiteName(rubric, path);
      const inSuite = plan.filter((test) => test.suite === suite);
      const finished = inSuite.filter(({ id }) => SURVIVABLE.has(run.verdicts.get(id)?.outcome ?? ''));
      let warmUp = finished.map(({ id }) => id);
      let wanted = inSuite.filter((test) => test.hidden === hidden).map(({ id }) => id);
      let wasWarm = warmUp.length > 0;
      while (wanted.length > 0) {
        const [next = '', ...rest] = wanted;
        const settled = handler?.settled.get(next);
        if (settled) {
          run.verdicts.set(next, settled);
          [wanted, warmUp, wasWarm, needsSandbox] = [rest, [], false, true];
          hasSeenSecrets ||= hidden;
          continue;
        }
        const end = wanted.findIndex((id) => handler?.settled.has(id));
        const some = end < 0 ? wanted : wanted.slice(0, end);
        const result = await runFile({
          path,
          suite,
          wanted: some,
          warmUp,
          publicOnly: !hidden,
          withheld: hidden ? [] : hiddenGroups(inSuite),
          secondsLeft,
          shortcuts,
        });
        hasSeenSecrets ||= hidden && result.gaveInputs;
        for (const [id, verdict] of result.verdicts) {
          if (some.includes(id)) run.verdicts.set(id, inSource(verdict, build, hidden && !hasSeenSecrets));
        }
        run.loadSites.push(...result.loadSites);
        if (result.usesChance) run.usesChance = true;
        for (const key of result.exports?.offered ?? []) exports.offered.add(key);
        for (const key of result.exports?.used ?? []) exports.used.add(key);
        run.halted ??= reasonToHalt(result);
        for (const [name, seconds] of result.phaseSeconds ?? [])
          phaseSeconds.set(name, Math.max(seconds, phaseSeconds.get(name) ?? 0));
        const hasFailedEnough = result.verdicts.some(
          ([id, { outcome }]) => outcome !== 'passed' && shortcuts?.stopAt.has(id),
        );
        if (run.halted || hasFailedEnough) return run;
        const last = result.verdicts.findLast(([id]) => some.includes(id));
        if (result.stopped && last) await handler?.onStop(last[0], run.verdicts);
        const unfinished = some.filter((id) => !run.verdicts.has(id));
        // Each restart must bring a verdict or drop the warm-up, or it could go on for ever.
        const restarts = result.stopped && (unfinished.length < some.length || wasWarm);
        [wanted, warmUp, wasWarm] = [
          [...(restarts ? unfinished : []), ...wanted.slice(some.length)],
          [],
          false,
        ];
      }
    }
  }
  return run;

  async function runFile(order: FileOrder): Promise<FileResult> {
    const program = needsSandbox ? build.program : undefined;
    const result = await runUntilSettled(slot, { ...order, program }, build.program);
    if (result.isSlowed) {
      const reason = `${order.suite} shares so much changing data with this submission that the grader's own work used up a test's time. Raise limits.testSeconds.`;
      run.halted = { status: 'needs-attention', reason };
    }
    needsSandbox = result.stopped;
    secondsLeft -= result.seconds;
    return result;
  }

  function reasonToHalt({ verdicts, refusal }: FileResult): SuiteRun['halted'] {
    if (refusal) return { status: 'grader-fault', reason: refusal };
    const fault = verdicts.find(([, { outcome }]) => outcome === 'grader-fault')?.[1];
    if (fault) return { status: 'grader-fault', reason: fault.failure?.message ?? '' };
    if (secondsLeft > 0 || plan.every(({ id }) => run.verdicts.has(id))) return undefined;
    const reason = `The submission used its whole ${rubric.limits.submissionSeconds} s with tests still to run. Look at it, or raise limits.submissionSeconds in the rubric.`;
    return { status: 'needs-attention', reason };
  }
}

/** The groups, by their titles, that hold only hidden tests. */
function hiddenGroups(tests: PlannedTest[]): string[][] {
  const groupsOf = (hidden: boolean): string[] =>
    tests
      .filter((test) => test.hidden === hidden)
      .flatMap(({ titles }) => titles.slice(1).map((_, depth) => JSON.stringify(titles.slice(0, depth + 1))));
  const shown = new Set(groupsOf(false));
  return [...new Set(groupsOf(true))].filter((group) => !shown.has(group)).map((group) => JSON.parse(group));
}

/** Turns a failure's place in compiled code into the student's own file and line. */
function inSource(verdict: Verdict, build: Build, isInnocent: boolean): Verdict {
  if (!verdict.failure) return verdict;
  const { location: compiled, traceback: frames, ...failure } = verdict.failure;
  const module =
    compiled && Object.hasOwn(build.program.modules, compiled.file) && build.program.modules[compiled.file];
  const safety = isInnocent && failure.whileLoading ? { safeToShow: true as const } : {};
  if (verdict.outcome === 'build-error' && module && 'syntaxError' in module) {
    return { ...verdict, failure: { ...module.syntaxError, whileLoading: true, ...safety } };
  }
  const location = compiled && build.locate(compiled.file, compiled.line, compiled.column ?? 1);
  const traceback = frames?.flatMap((frame) => {
    const place = build.locate(frame.file, frame.line, 1);
    return place ? { ...frame, ...place, code: place.code && clip(place.code.trim(), MAX_FRAME_CODE) } : [];
  });
  return {
    ...verdict,
    // Only the build can say that a file does not compile.
    outcome: verdict.outcome === 'build-error' ? 'crash' : verdict.outcome,
    failure: { ...failure, ...(location && { location }), ...(traceback && { traceback }), ...safety },
  };
}

/**
 * Runs a file until no change to shared data has gone unseen: again with the missed data pinned, and as a
 * last resort with all of it. `isSlowed` says that this extra work made a test run out of time.
 */
export async function runUntilSettled(
  slot: WorkerSlot,
  order: FileOrder,
  program: Program | undefined,
): Promise<FileResult & { isSlowed: boolean }> {
  const first = await slot.run(order);
  const missed: number[] = [];
  let result = first;
  for (let attempt = 0; attempt <= PINNED_ATTEMPTS && result.missedChanges.length > 0; attempt++) {
    missed.push(...result.missedChanges);
    result = await slot.run({ ...order, program, pinned: attempt < PINNED_ATTEMPTS ? missed : 'all' });
  }
  return { ...result, isSlowed: countTimeouts(result) > countTimeouts(first) };
}

function countTimeouts({ verdicts }: FileResult): number {
  return verdicts.filter(([, { outcome }]) => outcome === 'timeout').length;
}

export function suiteName(rubric: Rubric, path: string): string {
  return relative(dirname(rubric.path), path).replaceAll(sep, '/');
}
