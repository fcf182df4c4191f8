import type { CriterionResult } from '../model/result.ts';
import { type Suspect, suspectKey } from '../model/suspect.ts';
import { KINDS } from '../score/kinds.ts';
import { errorNameOf } from './older-results.ts';
import type { StudentResult, StudentTest } from './student-view.ts';
import { isSetByStaff, testsOf } from './summary.ts';

/** One problem, and the failed tests that it explains. The first of them is the one to show. */
export interface Cause {
  tests: [StudentTest, ...StudentTest[]];
  /** For a lone test that stands for its whole criterion. */
  criterion?: CriterionResult;
  suspect?: Suspect;
  /** The points that its tests lose, with those of the criteria that wait for them. */
  cost?: number;
}

export interface Diagnosis {
  /** What to fix first: a cause, or a criterion that has no failure to show. Absent when nothing is lost. */
  first?: Cause | CriterionResult;
  /** Problems that stopped several tests or a whole suite, worst first. */
  shared: Cause[];
}

const MAX_SHARED = 20;

export function diagnose(view: StudentResult): Diagnosis {
  const costs = costsOf(view);
  const costOf = (items: Culprit[]): number => items.reduce((sum, item) => sum + (costs.get(item) ?? 0), 0);
  const shared = groupByCause(view.tests)
    .filter((cause) => cause.tests.length > 1 || cause.suspect || urgency(cause) > 0)
    .map((cause) => ({ ...cause, cost: costOf(cause.tests) }))
    .sort((a, b) => urgency(b) - urgency(a) || b.cost - a.cost)
    .slice(0, MAX_SHARED);
  if (shared[0] && urgency(shared[0]) > 0) return { first: shared[0], shared };

  // The other failures of one criterion most likely have one bug behind them, so they are weighed together.
  const explained = new Set(shared.flatMap(({ tests }) => tests));
  const criteria = view.criteria.map((criterion) => {
    const tests = testsOf(criterion, view).filter((test) => isExplainable(test) && !explained.has(test));
    // A hidden test that is counted with no cause may still be the work of one, and gives less to go on.
    const isVague = shared.length > 0 && tests.length === 0 && KINDS[criterion.kind].hasTests;
    return {
      first: tests[0] ? ({ tests: [tests[0]], criterion } satisfies Cause) : criterion,
      cost: isVague ? 0 : costOf([criterion, ...tests]),
    };
  });
  const [worst] = [...shared.map((cause) => ({ first: cause, cost: cause.cost })), ...criteria]
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => b.cost - a.cost);
  return { first: worst?.first, shared: shared.filter(({ tests }) => tests.some(isExplainable)) };
}

/** Above 0 for a problem that stopped the code before any test could use it. */
function urgency({ tests: [{ outcome, failure }] }: Cause): number {
  if (outcome === 'build-error') return 2;
  return failure?.whileLoading ? 1 : 0;
}

export function isExplainable({ outcome }: StudentTest): boolean {
  return outcome !== 'passed' && outcome !== 'withheld';
}

/** Whether a test got to the check that its hint is about. */
export function ranFarEnough({ outcome, failure, suspect }: StudentTest): boolean {
  if (suspect && suspect.kind !== 'guess') return false;
  return outcome === 'withheld' || (outcome === 'wrong-answer' && !failure?.whileLoading);
}

/** Whether a criterion on the source is short only because failing code did not get as far as its constructs. */
export function waitsForWorkingCode(
  { kind, findings = [] }: CriterionResult,
  { tests }: StudentResult,
): boolean {
  return (
    KINDS[kind].judgesSource &&
    tests.some(isExplainable) &&
    findings.every(({ met, code }) => met || code === 'never-ran' || code === 'too-few-ran')
  );
}

function groupByCause(tests: StudentTest[]): Cause[] {
  const causes = new Map<string | StudentTest, Cause>();
  const withheld = tests.filter(({ outcome, suspect }) => outcome === 'withheld' && suspect);
  // An error shows its cause better than a wrong answer does.
  const showsError = ({ suspect, failure }: StudentTest): number =>
    Number(Boolean(suspect && failure?.location));
  const shown = tests.filter(isExplainable).sort((a, b) => showsError(b) - showsError(a));
  for (const test of [...shown, ...withheld]) {
    const key = causeKey(test) ?? test;
    const cause = causes.get(key);
    if (cause) cause.tests.push(test);
    else causes.set(key, { tests: [test], suspect: test.suspect });
  }
  return [...causes.values()];
}

/** Two wrong answers, or two hangs, may be worded alike and still have nothing in common. */
function causeKey({ outcome, failure, suspect }: StudentTest): string | undefined {
  if (suspect) return suspectKey(suspect);
  const { message, location, whileLoading, expected, actual } = failure ?? {};
  const isError = ['build-error', 'crash', 'not-run'].includes(outcome) || errorNameOf(failure) !== undefined;
  const canBeShared = whileLoading || location || isError;
  if (!canBeShared) return undefined;
  return JSON.stringify([outcome, whileLoading, message, location?.file, location?.line, expected, actual]);
}

type Culprit = StudentTest | CriterionResult;

/** Extra credit comes after any ordinary loss. */
const EXTRA_CREDIT_WEIGHT = 1e-9;
const MAX_CHAIN = 4;

/** Lays each criterion's lost points on the criteria it waits for, or on its failed tests, or else on itself. */
function costsOf(view: StudentResult): Map<Culprit, number> {
  const costs = new Map<Culprit, number>();
  const blame = (criterion: CriterionResult, cost: number, depth: number): void => {
    const blockers = view.criteria.filter(({ id }) => depth < MAX_CHAIN && criterion.blockedBy?.includes(id));
    for (const blocker of blockers) blame(blocker, cost / blockers.length, depth + 1);
    if (blockers.length > 0) return;
    const related = waitsForWorkingCode(criterion, view) ? view.tests : testsOf(criterion, view);
    const failed = related.filter((test) => isExplainable(test) || test.suspect);
    const culprits = failed.length > 0 ? failed : [criterion];
    for (const culprit of culprits) costs.set(culprit, (costs.get(culprit) ?? 0) + cost / culprits.length);
  };
  for (const criterion of view.criteria) {
    const lost = criterion.maxScore - (criterion.score ?? criterion.maxScore);
    // A loss that staff decided on has no cause in the tests, unless one of them failed.
    const isStaffLoss =
      isSetByStaff(criterion, view) && testsOf(criterion, view).every(({ outcome }) => outcome === 'passed');
    if (KINDS[criterion.kind].isAutomatic && !isStaffLoss)
      blame(criterion, criterion.extraCredit ? lost * EXTRA_CREDIT_WEIGHT : lost, 0);
  }
  return costs;
}
