/*
 * Decides whether the tests catch a mutant. Each mutant is built as a submission is and runs in a sandbox, and only the tests
 * that reach it run, up to the first failure. Tests may build on one another, so two checks keep that honest:
 *
 *   A failure counts only if the reference passes the same few tests, under the same limits.
 *   A mutant survives only once it has passed the whole suite, unless no test reaches it or the author expects it to.
 */
import { applyMutant } from '../../assignment/mutant-names.ts';
import { readableFiles } from '../../intake/data.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { Build } from '../../model/language.ts';
import type { Mutant } from '../../model/mutant.ts';
import type { Criterion } from '../../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../../model/run.ts';
import type { SourceFiles } from '../../model/source.ts';
import { KINDS, weightOf } from '../../score/kinds.ts';
import { requireAllPassed } from '../../suites/runner/proof.ts';
import type { SuiteRunner } from '../../suites/runner/runner.ts';

/** A mutant has hung once it has used this much CPU time, and this many times the reference's, in one test. */
const HANG = { seconds: 0.5, timesReference: 3 };

export type Fate =
  | 'failed'
  | 'hung'
  /** It loses only extra credit. */
  | 'extra-credit'
  | 'survived'
  | 'unreached'
  /** It does not compile. */
  | 'invalid'
  /** The grader could give it no mark, or the reference would not pass again. */
  | 'undecided';

export interface Candidate {
  mutant: Mutant;
  /** Its number in the probed files. */
  site: number;
  /** The author's word that it should survive. */
  equivalent?: object;
}

export type Judge = (candidate: Candidate) => Promise<Fate>;

interface Attempt {
  fate: Fate;
  /** The tests that ran, and the first of them that failed. */
  ran: PlannedTest[];
  failed?: PlannedTest;
}

export async function openJudge(
  assignment: Assignment,
  runner: SuiteRunner,
  probed: SourceFiles,
): Promise<Judge> {
  const { referenceFiles, toolchain, criteria } = assignment;
  const { tests: plan } = await runner.ready;
  const build = (files: SourceFiles, instrumented?: SourceFiles): Promise<Build> =>
    toolchain.build({ files, instrumented, readable: readableFiles(assignment, files) });
  const reference = await build(referenceFiles);
  const [timed, traced] = await Promise.all([
    runner.observe(reference, plan),
    runner.observe(await build(referenceFiles, new Map([...referenceFiles, ...probed])), plan),
  ]);
  requireAllPassed(plan, timed.verdicts, 'when they run again');
  const limits = new Map(
    [...(timed.phaseSeconds ?? [])].map(([name, seconds]) => [
      name,
      HANG.seconds + HANG.timesReference * seconds,
    ]),
  );
  const reaches = reachIn(traced);
  const marked = testsThatEarn(plan, criteria);
  const required = testsThatEarn(
    plan,
    criteria.filter(({ extraCredit }) => !extraCredit),
    criteria,
  );
  const controls = new Map<string, Promise<Attempt>>();

  return async (candidate) => {
    const { mutant, site } = candidate;
    if (!plan.some((test) => reaches(test, site))) return 'unreached';
    const mutated = await build(applyMutant(referenceFiles, mutant));
    const { fate, failed } = await decide(mutated, candidate, marked);
    if (!failed || required.has(failed.id)) return fate;
    const { fate: otherwise } = await decide(mutated, candidate, required);
    return otherwise === 'survived' ? 'extra-credit' : otherwise;
  };

  async function decide(
    mutated: Build,
    { site, equivalent }: Candidate,
    stopAt: Set<string>,
  ): Promise<Attempt> {
    const reaching = plan.filter((test) => stopAt.has(test.id) && reaches(test, site));
    for (const tests of reaching.length < plan.length ? [reaching, plan] : [plan]) {
      const tried = await attempt(mutated, tests, stopAt);
      if (tried.fate === 'invalid' || (tried.fate === 'survived' && (tests === plan || equivalent)))
        return tried;
      if (tried.failed && (await referencePasses(tried.ran))) return tried;
    }
    return { fate: 'undecided', ran: [] };
  }

  async function referencePasses(tests: PlannedTest[]): Promise<boolean> {
    const ids = tests.map(({ id }) => id);
    const key = JSON.stringify(ids);
    const control = controls.get(key) ?? attempt(reference, tests, new Set(ids));
    controls.set(key, control);
    return (await control).fate === 'survived';
  }

  async function attempt(built: Build, tests: PlannedTest[], stopAt: Set<string>): Promise<Attempt> {
    // A mutant may bring its worker down, which must not end the audit.
    const run = await runner.observe(built, tests, { stopAt, limits }).catch(() => undefined);
    if (!run || run.halted) return { fate: 'undecided', ran: [] };
    const ran = tests.filter(({ id }) => run.verdicts.has(id));
    const [id, verdict] =
      [...run.verdicts].find(([id, { outcome }]) => stopAt.has(id) && outcome !== 'passed') ?? [];
    if (verdict?.outcome === 'build-error') return { fate: 'invalid', ran };
    // A test that has no verdict skipped itself, and earns nothing.
    const failed = tests.find((test) =>
      verdict ? test.id === id : stopAt.has(test.id) && !run.verdicts.has(test.id),
    );
    if (!failed) return { fate: 'survived', ran };
    return { fate: verdict?.outcome === 'timeout' ? 'hung' : 'failed', ran: verdict ? ran : tests, failed };
  }
}

/** Code that runs outside any test reaches them all. A test that the probes upset may reach anything. */
function reachIn({ loadSites, verdicts }: SuiteRun): (test: PlannedTest, site: number) => boolean {
  const passed = [...verdicts].filter(([, { outcome }]) => outcome === 'passed');
  const sites = new Map(passed.map(([id, { ranSites }]) => [id, new Set(ranSites)]));
  const atLoad = new Set(loadSites);
  return ({ id }, site) => atLoad.has(site) || (sites.get(id)?.has(site) ?? true);
}

/** The ids of the tests whose failure costs some of the points of `wanted`, if only through a requirement. */
function testsThatEarn(plan: PlannedTest[], wanted: Criterion[], all: Criterion[] = wanted): Set<string> {
  const costly = new Set(wanted.filter(({ points }) => points > 0));
  for (const { requires } of costly)
    for (const other of all) if (requires.includes(other.id)) costly.add(other);
  const tested = [...costly].filter(({ kind }) => KINDS[kind].hasTests);
  return new Set(
    plan.filter((test) => tested.some(({ id }) => weightOf([test], id) > 0)).map(({ id }) => id),
  );
}
