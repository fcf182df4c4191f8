import type { Build } from '../../languages/javascript/build/build.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { ExportUse, PlannedTest, SuiteRun, Verdict } from '../../model/run.ts';
import type { Pass, PassResult } from '../messages.ts';
import { suiteName } from './plan.ts';
import { runUntilSettled } from './settle.ts';
import type { Lane } from './worker-slot.ts';

const SURVIVABLE = new Set(['passed', 'wrong-answer']);

/**
 * Runs the planned tests on one submission: every public test, then every hidden one, since student code
 * can keep what it sees. When the sandbox stops, a new one takes up the unfinished tests.
 */
export async function runSuites(
  rubric: Rubric,
  plan: PlannedTest[],
  lane: Lane,
  build: Build,
): Promise<SuiteRun> {
  const exports: ExportUse = { offered: new Set(), used: new Set() };
  const run: SuiteRun = { verdicts: new Map(), loadSites: [], exports };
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
        const result = await runPass({
          path,
          suite,
          wanted,
          warmUp,
          publicOnly: !hidden,
          secondsLeft,
        });
        hasSeenSecrets ||= hidden && result.madeCalls;
        for (const [id, verdict] of result.verdicts) {
          if (wanted.includes(id)) run.verdicts.set(id, inSource(verdict, build, hidden && !hasSeenSecrets));
        }
        run.loadSites.push(...result.loadSites);
        if (result.usesChance) run.usesChance = true;
        for (const key of result.exports?.offered ?? []) exports.offered.add(key);
        for (const key of result.exports?.used ?? []) exports.used.add(key);
        run.halted ??= reasonToHalt(result);
        if (run.halted) return run;
        const unfinished = wanted.filter((id) => !run.verdicts.has(id));
        // Each restart must bring a verdict or drop the warm-up, or it could go on for ever.
        if (!result.stopped || (unfinished.length === wanted.length && !wasWarm)) break;
        [wanted, warmUp, wasWarm] = [unfinished, [], false];
      }
    }
  }
  return run;

  async function runPass(pass: Pass): Promise<PassResult> {
    const program = needsSandbox ? build.program : undefined;
    const result = await runUntilSettled(lane, { ...pass, program }, build.program);
    if (result.isSlowed) {
      const reason = `${pass.suite} shares so much changing data with this submission that the grader's own work used up a test's time. Raise limits.testSeconds.`;
      run.halted = { status: 'needs-attention', reason };
    }
    needsSandbox = result.stopped;
    secondsLeft -= result.seconds;
    return result;
  }

  function reasonToHalt({ verdicts, refusal }: PassResult): SuiteRun['halted'] {
    if (refusal) return { status: 'grader-fault', reason: refusal };
    const fault = verdicts.find(([, { outcome }]) => outcome === 'grader-fault')?.[1];
    if (fault) return { status: 'grader-fault', reason: fault.failure?.message ?? '' };
    if (secondsLeft > 0 || plan.every(({ id }) => run.verdicts.has(id))) return undefined;
    const reason = `The submission used its whole ${rubric.limits.submissionSeconds} s with tests still to run. Look at it, or raise limits.submissionSeconds in the rubric.`;
    return { status: 'needs-attention', reason };
  }
}

/** Turns a failure's place in compiled code into the student's own file and line. */
function inSource(verdict: Verdict, build: Build, isInnocent: boolean): Verdict {
  if (!verdict.failure) return verdict;
  const { location: compiled, ...failure } = verdict.failure;
  const module =
    compiled && Object.hasOwn(build.program.modules, compiled.file) && build.program.modules[compiled.file];
  const safety = isInnocent && failure.whileLoading ? { safeToShow: true as const } : {};
  if (verdict.outcome === 'build-error' && module && 'syntaxError' in module) {
    return { ...verdict, failure: { ...module.syntaxError, whileLoading: true, ...safety } };
  }
  const location = module ? build.locate(compiled.file, compiled.line, compiled.column ?? 1) : undefined;
  return {
    ...verdict,
    // Only the build can say that a file does not compile.
    outcome: verdict.outcome === 'build-error' ? 'crash' : verdict.outcome,
    failure: { ...failure, ...(location && { location }), ...safety },
  };
}
