import type { Result, TestResult } from '../model/result.ts';
import type { PlannedTest } from '../model/run.ts';
import { builds } from '../score/kinds.ts';
import { causesOf, type FailureCause, mostlyWorks } from './failure-causes.ts';

/** Every count is of submissions, so a team counts once. */
export interface TestCount extends Pick<PlannedTest, 'id' | 'suite' | 'titles' | 'tags' | 'hidden'> {
  position: number;
  total: number;
  passed: number;
  /** Submissions that mostly work, and that got as far as this test. */
  tried: number;
  triedAndFailed: number;
}

export interface CauseCount extends FailureCause {
  submissions: number;
  folders: string[];
}

/** What the tally needs of one submission's tests. */
export interface TestsDigest {
  /** A letter for each test: passed, failed or unreached. */
  letters: string;
  works: boolean;
  builds: boolean;
  causes: FailureCause[];
}

/** What the summary needs of the class's tests. No order of `add` changes what it says. */
export interface Tally {
  add(folder: string, digest: TestsDigest, plan: PlannedTest[], team: object): void;
  tests: Map<string, TestCount>;
  causes: Map<string, CauseCount>;
  submissions: { total: number; working: number };
  /** The folders of the students whose work does not build. */
  unbuilt: Set<string>;
}

/** Undefined where the tests never finished, though staff may have given a mark. */
export function digestTests({ automatic, status, tests }: Result): TestsDigest | undefined {
  if ((automatic?.status ?? status) !== 'graded' || tests.length === 0) return undefined;
  const letters = tests
    .map((test) => (test.outcome === 'passed' ? 'p' : wasReached(test) ? 'f' : 'u'))
    .join('');
  return { letters, works: mostlyWorks(tests), builds: builds(tests), causes: causesOf(tests) };
}

// All that is kept goes through structuredClone, since a slice of a string keeps the whole of it alive.
export function startTally(): Tally {
  const causesByTeam = new WeakMap<object, CauseCount[]>();
  const tally: Tally = {
    tests: new Map(),
    causes: new Map(),
    submissions: { total: 0, working: 0 },
    unbuilt: new Set(),
    add(folder, digest, plan, team) {
      const causes = causesByTeam.get(team) ?? countSubmission(tally, digest, plan);
      causesByTeam.set(team, causes);
      const ownFolder = structuredClone(folder);
      for (const cause of causes) cause.folders.push(ownFolder);
      if (!digest.builds) tally.unbuilt.add(ownFolder);
    },
  };
  return tally;
}

function countSubmission(
  tally: Tally,
  { letters, works, causes }: TestsDigest,
  plan: PlannedTest[],
): CauseCount[] {
  tally.submissions.total++;
  if (works) tally.submissions.working++;
  for (const [position, test] of plan.entries()) {
    const counts = tally.tests.get(test.id) ?? startTest(tally, test, position);
    const passed = letters[position] === 'p';
    counts.position = Math.min(counts.position, position);
    counts.total++;
    if (passed) counts.passed++;
    if (!works || letters[position] === 'u') continue;
    counts.tried++;
    if (!passed) counts.triedAndFailed++;
  }
  return causes.map((found) => countCause(tally, found));
}

function startTest(
  tally: Tally,
  { id, suite, titles, tags, hidden }: PlannedTest,
  position: number,
): TestCount {
  const test = structuredClone({ id, suite, titles, tags, hidden });
  const counts = { ...test, position, total: 0, passed: 0, tried: 0, triedAndFailed: 0 };
  tally.tests.set(test.id, counts);
  return counts;
}

function wasReached({ outcome, failure }: TestResult): boolean {
  return outcome !== 'build-error' && outcome !== 'not-run' && !failure?.whileLoading;
}

function countCause({ causes }: Tally, found: FailureCause): CauseCount {
  const key = JSON.stringify([found.kind, found.message, found.testId]);
  const cause = causes.get(key) ?? { ...structuredClone(found), submissions: 0, folders: [] };
  causes.set(key, cause);
  cause.submissions++;
  if (found.example < cause.example) cause.example = structuredClone(found.example);
  return cause;
}
