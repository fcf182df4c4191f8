import type { Result, TestResult } from '../../model/result.ts';
import type { PlannedTest } from '../../model/run.ts';
import { builds } from '../../score/criteria.ts';
import type { Standing } from '../model.ts';
import { mostlyWorks, type Slip, slipsOf } from './slips.ts';

/** Every count is of submissions, so a team counts once. */
export interface TestCount extends Pick<PlannedTest, 'id' | 'suite' | 'titles' | 'tags' | 'hidden'> {
  position: number;
  total: number;
  passed: number;
  /** Submissions that mostly work, and that got as far as this test. */
  tried: number;
  triedAndFailed: number;
}

export interface CauseCount extends Slip {
  submissions: number;
  folders: string[];
}

/** What the summary needs of the class's tests. No order of `add` changes what it says. */
export interface Tally {
  add(standing: Standing, result: Result, team: object): void;
  tests: Map<string, TestCount>;
  causes: Map<string, CauseCount>;
  submissions: { total: number; working: number };
  /** The folders of the students whose work does not build. */
  unbuilt: Set<string>;
}

// All that is kept goes through structuredClone, since a slice of a string keeps the whole of it alive.
export function startTally(): Tally {
  const causesByTeam = new WeakMap<object, CauseCount[]>();
  const tally: Tally = {
    tests: new Map(),
    causes: new Map(),
    submissions: { total: 0, working: 0 },
    unbuilt: new Set(),
    add({ folder }, result, team) {
      // Staff can give a mark to work whose tests never finished.
      if ((result.automatic ?? result).status !== 'graded' || result.tests.length === 0) return;
      const causes = causesByTeam.get(team) ?? countSubmission(tally, result.tests);
      causesByTeam.set(team, causes);
      const ownFolder = structuredClone(folder);
      for (const cause of causes) cause.folders.push(ownFolder);
      if (!builds(result.tests)) tally.unbuilt.add(ownFolder);
    },
  };
  return tally;
}

function countSubmission(tally: Tally, tests: TestResult[]): CauseCount[] {
  const works = mostlyWorks(tests);
  tally.submissions.total++;
  if (works) tally.submissions.working++;
  for (const [position, test] of tests.entries()) {
    const counts = tally.tests.get(test.id) ?? startTest(tally, test, position);
    const passed = test.outcome === 'passed';
    counts.position = Math.min(counts.position, position);
    counts.total++;
    if (passed) counts.passed++;
    if (!works || !wasReached(test)) continue;
    counts.tried++;
    if (!passed) counts.triedAndFailed++;
  }
  return slipsOf(tests).map((slip) => countSlip(tally, slip));
}

function startTest(
  tally: Tally,
  { id, suite, titles, tags, hidden }: TestResult,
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

function countSlip({ causes }: Tally, slip: Slip): CauseCount {
  const key = JSON.stringify([slip.kind, slip.message, slip.testId]);
  const cause = causes.get(key) ?? { ...structuredClone(slip), submissions: 0, folders: [] };
  causes.set(key, cause);
  cause.submissions++;
  if (slip.example < cause.example) cause.example = structuredClone(slip.example);
  return cause;
}
