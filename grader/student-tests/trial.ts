/*
 * Decides which tests are valid and which faults they catch.
 *
 * Each run has a new sandbox, the same plan, the same clock and the same random numbers, so tests cannot tell one
 * implementation from another but by its answers. Two rules hold against those that find other chance to use:
 *
 *   - A failure counts only once the fault has given some answer that the reference did not.
 *   - The reference runs again after the faults. If anything differs then, all is tried again.
 */
import type { Limits } from '../model/limits.ts';
import type { DroppedTest } from '../model/student-tests.ts';
import type { BuiltImplementation, RawTrial, TrialOrder } from './messages.ts';
import type { Run, RunTests, Seconds } from './relay.ts';

const MOST_STOPS = 8;
const ROUNDS = { whenAnswersVary: 3, most: 6 };
/** A fault has hung once it takes this long, compared with the correct implementations. */
const HANG = { seconds: 0.15, times: 3 };

type Reason = Pick<DroppedTest, 'why' | 'message'> & { stack?: string };

export function runTrial(order: TrialOrder, limits: Limits, runTests: RunTests): RawTrial {
  const [reference] = order.correct as [BuiltImplementation];
  const whole = { tests: limits.testSeconds, implementation: limits.testSeconds };
  const slowest = { tests: 0, implementation: 0 };
  const titles = new Map<string, string>();
  /** By the id of a test, or of a group or file and so of all its tests. */
  const dropped = new Map<string, Reason>();
  let valid: string[] | undefined;
  let stops = 0;
  let secondsLeft = limits.submissionSeconds;
  let isPinned = false;

  let [earlier] = order.correct.map((one) => tryCorrect(one, 'fails')) as [Run];
  let caught = new Map<string, string[]>();
  /** By fault: the tests that have been seen to pass it, and so never count as catching it. */
  const missed = new Map(order.faults.map(({ id }) => [id, new Set<string>()]));
  for (let round = 1; round <= ROUNDS.most && valid?.length; round++) {
    const droppedBefore = dropped.size;
    const runs = order.faults.map((fault) => [fault.id, run(fault, hangLimits())] as const);
    const baseline = tryCorrect(reference, 'varies');
    caught = new Map(runs.map(([id, one]) => [id, catchers(one, baseline, missed.get(id) as Set<string>)]));
    const hasVaried = baseline.skipped === earlier.skipped && baseline.answers !== earlier.answers;
    earlier = baseline;
    if (dropped.size === droppedBefore && (!hasVaried || round >= ROUNDS.whenAnswersVary)) break;
  }
  return {
    valid: valid?.length ?? 0,
    dropped: listDropped(),
    caught: [...caught].flatMap(([fault, [test]]) => (test ? [[fault, titles.get(test) ?? '']] : [])),
  };

  function run(implementation: BuiltImplementation, seconds: Seconds): Run {
    const plan = { ...order.plan, skipped: [...dropped.keys()] };
    const result = runTests(order.program, { implementation, plan, isPinned }, seconds, secondsLeft);
    secondsLeft -= result.seconds;
    if (!result.missedChanges || isPinned) return result;
    isPinned = true;
    return run(implementation, seconds);
  }

  /** Drops the tests that do not pass. When one stops a sandbox, the others run again without it. */
  function tryCorrect(implementation: BuiltImplementation, why: 'fails' | 'varies'): Run {
    for (;;) {
      const result = run(implementation, whole);
      for (const [id, title] of result.titles) if (!valid) titles.set(id, title);
      for (const [id, { message, stack, isStop }] of result.failures) {
        const isLoad = why === 'fails' && !isStop && ![...titles.keys()].some((test) => test.startsWith(id));
        dropped.set(id, { why: isStop ? 'does-not-finish' : isLoad ? 'does-not-load' : why, message, stack });
      }
      if (result.isStopped && ++stops < MOST_STOPS) continue;
      for (const id of titles.keys()) {
        const isExpected = !valid || valid.includes(id);
        if (isExpected && !result.passes.has(id) && !reasonFor(id)) dropped.set(id, { why: 'not-run' });
      }
      valid = (valid ?? [...titles.keys()]).filter((id) => result.passes.has(id) && !reasonFor(id));
      slowest.tests = Math.max(slowest.tests, result.slowest.tests);
      slowest.implementation = Math.max(slowest.implementation, result.slowest.implementation);
      return result;
    }
  }

  function hangLimits(): Seconds {
    const limit = (seconds: number): number => HANG.seconds + HANG.times * seconds;
    return { tests: limit(slowest.tests), implementation: limit(slowest.implementation) };
  }

  function catchers(fault: Run, baseline: Run, passedBefore: Set<string>): string[] {
    for (const id of fault.passes) if (!findEnclosing(fault.failures, id)) passedBefore.add(id);
    return (valid ?? []).filter((id) => {
      const failure = findEnclosing(fault.failures, id);
      if (!failure || passedBefore.has(id)) return false;
      return failure.isImplementations || !baseline.answersSoFar.has(failure.answers);
    });
  }

  function reasonFor(id: string): Reason | undefined {
    return findEnclosing(dropped, id);
  }

  function listDropped(): RawTrial['dropped'] {
    const fileOf = (id: string): string => order.plan.tests[Number.parseInt(id, 10)] ?? '';
    const files = order.plan.tests.flatMap((file, index) => {
      const reason = dropped.get(`${index}.`);
      return reason && ![...titles.keys()].some((id) => fileOf(id) === file) ? [{ file, ...reason }] : [];
    });
    const tests = [...titles].flatMap(([id, title]) => {
      const reason = reasonFor(id);
      return reason ? [{ file: fileOf(id), title, ...reason }] : [];
    });
    return [...files, ...tests];
  }
}

/** What is recorded for an id, or else for the nearest group or file that holds it. */
function findEnclosing<T>(byId: ReadonlyMap<string, T>, id: string): T | undefined {
  return id === '' ? undefined : (byId.get(id) ?? findEnclosing(byId, id.replace(/\d+\.$/, '')));
}
