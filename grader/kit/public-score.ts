// A run of the public tests alone would share each line's points among too few tests. Here each test gets
// the worth that it has in the instructor's run, and the points left over wait, as a manual line's do.

import type { CriterionResult, Result } from '../model/result.ts';
import { tally, unscoredCriterion } from '../score/criteria.ts';
import { shareOfPoints, sumPoints } from '../score/points.ts';
import { totalsOf } from '../score/total.ts';
import type { BakedCriterion } from './baked.ts';

/** How a structure finding says that its code exists, but that no test reached it. */
const UNREACHED = /^it never ran|^only \d+ of them ran/;

export function publicScore(result: Result, lines: BakedCriterion[]): Result {
  if (result.status !== 'graded') return result;
  const shown = lines.map((line) => ({ line, row: rowFor(line, lines, result) }));
  const restOf = (extraCredit: boolean): number =>
    sumPoints(
      shown
        .filter(({ line }) => line.extraCredit === extraCredit)
        .flatMap(({ line, row }) => [line.points, -row.maxScore]),
    );
  const criteria = [
    ...shown.map(({ row }) => row),
    ...restRow(restOf(false), false),
    ...restRow(restOf(true), true),
  ];
  const { score, maxScore } = totalsOf({ status: 'graded', criteria });
  const { pendingPoints } = totalsOf({
    status: 'graded',
    criteria: criteria.filter(({ extraCredit }) => !extraCredit),
  });
  return { ...result, criteria, score, maxScore, pendingPoints, flags: [] };
}

function rowFor(line: BakedCriterion, lines: BakedCriterion[], result: Result): CriterionResult {
  const row = result.criteria.find(({ id }) => id === line.id);
  if (row?.kind === 'manual') return row;
  if (!row || lacksPublicTests(line, result))
    return { ...unscoredCriterion(line), kind: 'manual', unchecked: true };

  const { passed, total } = tally(result.tests, [line.id]);
  const worthOf = (tests: number): number => shareOfPoints(line.points, tests, total + line.withheld);
  const isShared = line.kind === 'tests' && line.scoring === 'shared';
  const isOpen = (isShared ? line.requires : [line.id]).some((id) => isUndecided(id, lines, result));
  const maxScore = isOpen ? 0 : isShared ? worthOf(total) : line.points;
  const score = isOpen || row.blockedBy ? 0 : isShared ? worthOf(passed) : row.score;
  const rest = sumPoints([line.points, -maxScore]);
  return { ...row, score, maxScore, title: rest > 0 ? `${row.title} (+${rest} hidden)` : row.title };
}

/** Whether full marks on a line hang on tests that the kit does not have. */
function isUndecided(id: string, lines: BakedCriterion[], result: Result): boolean {
  const line = lines.find((other) => other.id === id);
  if (!line) return false;
  return (
    line.withheld > 0 ||
    lacksPublicTests(line, result) ||
    (lines.some(({ withheld }) => withheld > 0) && isOnlyUnreached(id, result)) ||
    line.requires.some((required) => isUndecided(required, lines, result))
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
    unmet.every(({ reason = '' }) => UNREACHED.test(reason)) &&
    tests.every(({ outcome }) => outcome === 'passed')
  );
}

function restRow(points: number, extraCredit: boolean): CriterionResult[] {
  const row: CriterionResult = {
    // No rubric may use the id `hidden`.
    id: extraCredit ? 'hidden (extra credit)' : 'hidden',
    title: extraCredit ? 'The hidden extra credit above' : 'The hidden points above',
    kind: 'manual',
    unchecked: true,
    score: null,
    maxScore: points,
    ...(extraCredit && { extraCredit }),
  };
  return points > 0 ? [row] : [];
}
