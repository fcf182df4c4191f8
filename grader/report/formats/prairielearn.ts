import type { Result, Status } from '../../model/result.ts';
import { sumPoints } from '../../score/points.ts';
import { renderReport } from '../markdown.ts';
import { studentView } from '../student-view.ts';
import { NO_MARK_YET } from '../summary.ts';
import { criterionEntries } from './criteria.ts';

/** PrairieLearn refuses a file of over 1 MB, and a character may take six bytes of JSON. */
const MOST_CHARACTERS = { report: 80_000, tests: 60_000 };

/** PrairieLearn's `results.json`. Its score is a share of the automatic points, and one above 1 would void it. */
export function renderPrairieLearn(result: Result): string {
  const view = studentView(result);
  if (view.status !== 'graded') return notGradable(view.status);
  const entries = criterionEntries(view);
  const most = sumPoints(entries.map(({ maxScore }) => maxScore));
  if (most === 0) return notGradable('needs-attention');
  const results = {
    gradable: true,
    score: Math.min(sumPoints(entries.map(({ score }) => score)) / most, 1),
    output: renderReport(result).slice(0, MOST_CHARACTERS.report),
    tests: entries.map(({ name, score, maxScore, output }) => ({
      name,
      points: score,
      max_points: maxScore,
      output: output.slice(0, MOST_CHARACTERS.tests / entries.length),
    })),
  };
  return `${JSON.stringify(results)}\n`;
}

/** This changes no points, and uses none of the student's attempts. */
export function notGradable(status: Exclude<Status, 'graded'>, why = NO_MARK_YET[status]): string {
  const message = `There is no mark yet. This is not a zero. ${why}`;
  return `${JSON.stringify({ gradable: false, format_errors: [message] })}\n`;
}
