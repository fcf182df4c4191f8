// A run of the public tests alone would share each criterion's points among too few tests. Here each test gets
// the worth that it has in the instructor's run, and the points left over are marked `unchecked`.

import type { BakedCriterion } from '../model/kit.ts';
import type { CriterionResult, Result } from '../model/result.ts';
import { totalsOf, unscoredCriterion } from '../score/criteria.ts';
import { KINDS, tally, weightOf } from '../score/kinds.ts';
import { shareOfPoints, sumPoints } from '../score/points.ts';

export function publicScore(result: Result, criteria: BakedCriterion[]): Result {
  if (result.status !== 'graded') return result;
  const shown = criteria.map((criterion) => ({ criterion, row: rowFor(criterion, criteria, result) }));
  const restOf = (extraCredit: boolean): number =>
    sumPoints(
      shown
        .filter(({ criterion }) => criterion.extraCredit === extraCredit)
        .flatMap(({ criterion, row }) => [criterion.points, -row.maxScore]),
    );
  const rows = [
    ...shown.map(({ row }) => row),
    ...restRow(restOf(false), false),
    ...restRow(restOf(true), true),
  ];
  const { score, maxScore } = totalsOf({ status: 'graded', criteria: rows });
  const { pendingPoints } = totalsOf({
    status: 'graded',
    criteria: rows.filter(({ extraCredit }) => !extraCredit),
  });
  return { ...result, criteria: rows, score, maxScore, pendingPoints, flags: [] };
}

function rowFor(criterion: BakedCriterion, criteria: BakedCriterion[], result: Result): CriterionResult {
  const row = result.criteria.find(({ id }) => id === criterion.id);
  if (row && !KINDS[row.kind].isAutomatic) return row;
  if (!row || KINDS[row.kind].triesTests || lacksPublicTests(criterion, result))
    return { ...unscoredCriterion(criterion), unchecked: true };

  const total = weightOf(result.tests, criterion.id);
  const passed = weightOf(
    result.tests.filter(({ outcome }) => outcome === 'passed'),
    criterion.id,
  );
  const worthOf = (weight: number): number =>
    shareOfPoints(criterion.points, weight, sumPoints([total, criterion.withheld]));
  const isShared = KINDS[criterion.kind].hasTests && criterion.scoring === 'shared';
  const isOpen = (isShared ? criterion.requires : [criterion.id]).some((id) =>
    isUndecided(id, criteria, result),
  );
  const maxScore = isOpen ? 0 : isShared ? worthOf(total) : criterion.points;
  const score = isOpen || row.blockedBy ? 0 : isShared ? worthOf(passed) : row.score;
  const rest = sumPoints([criterion.points, -maxScore]);
  return { ...row, score, maxScore, title: rest > 0 ? `${row.title} (+${rest} hidden)` : row.title };
}

/** Whether full marks on a criterion hang on tests that the kit does not have. */
function isUndecided(id: string, criteria: BakedCriterion[], result: Result): boolean {
  const criterion = criteria.find((other) => other.id === id);
  if (!criterion) return false;
  return (
    criterion.withheld > 0 ||
    lacksPublicTests(criterion, result) ||
    (criteria.some(({ withheld }) => withheld > 0) && isOnlyUnreached(id, result)) ||
    criterion.requires.some((required) => isUndecided(required, criteria, result))
  );
}

function lacksPublicTests({ structure }: BakedCriterion, { tests }: Result): boolean {
  const testedBy = structure?.testedBy ?? [];
  return testedBy.length > 0 && tally(tests, testedBy).total === 0;
}

/** Working code may hold a construct that only a hidden test runs. */
function isOnlyUnreached(id: string, { criteria, tests }: Result): boolean {
  const unmet = criteria.find((row) => row.id === id)?.findings?.filter(({ met }) => !met) ?? [];
  return (
    unmet.length > 0 &&
    unmet.every(({ code }) => code === 'never-ran' || code === 'too-few-ran') &&
    tests.every(({ outcome }) => outcome === 'passed')
  );
}

function restRow(points: number, extraCredit: boolean): CriterionResult[] {
  const row: CriterionResult = {
    // No rubric may use the id `hidden`.
    id: extraCredit ? 'hidden (extra credit)' : 'hidden',
    title: extraCredit ? 'The hidden extra credit above' : 'The hidden points above',
    kind: 'tests',
    unchecked: true,
    score: null,
    maxScore: points,
    ...(extraCredit && { extraCredit }),
  };
  return points > 0 ? [row] : [];
}
