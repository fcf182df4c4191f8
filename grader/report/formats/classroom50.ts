import type { Result } from '../../model/result.ts';
import { studentView } from '../student-view.ts';
import { criterionEntries } from './criteria.ts';

/** Classroom 50 takes only whole numbers, so they count hundredths of a point. */
const SCALE = 100;

/**
 * The scores in Classroom 50's `result.json`, or `null` for no mark. No score may pass its maximum, and the totals
 * are the tests' sums. So extra credit fills what other lines lack.
 */
export function renderClassroom50(result: Result): string {
  const view = studentView(result);
  if (view.status !== 'graded') return 'null\n';
  const entries = criterionEntries(view).map((entry) => ({
    ...entry,
    score: Math.round(entry.score * SCALE),
    maxScore: Math.round(entry.maxScore * SCALE),
  }));
  let extra = sum(entries.map(({ score, maxScore }) => Math.max(score - maxScore, 0)));
  const tests = entries
    .filter(({ maxScore }) => maxScore > 0)
    .map(({ name, score, maxScore, isFull }) => {
      const filled = Math.min(extra, Math.max(maxScore - score, 0));
      extra -= filled;
      return {
        'test-name': name,
        passed: isFull,
        score: Math.min(score + filled, maxScore),
        'max-score': maxScore,
      };
    });
  const totals = {
    score: sum(tests.map(({ score }) => score)),
    'max-score': sum(tests.map((test) => test['max-score'])),
  };
  return `${JSON.stringify({ ...totals, tests }, null, 2)}\n`;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, one) => total + one, 0);
}
