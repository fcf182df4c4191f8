import type { CriterionResult, Result } from '../../model/result.ts';
import { KINDS } from '../../score/kinds.ts';
import { firstFew } from '../../support/words.ts';
import { oneLine } from '../escape.ts';
import { renderReport } from '../markdown.ts';
import { type StudentResult, studentView } from '../student-view.ts';
import { lineTitle, summariseCriterion } from '../summary.ts';
import { casesOf } from './cases.ts';

const MOST_FAILURES_NAMED = 30;

/**
 * Gradescope's `results.json`: the report, and one entry for each marked criterion. Without a mark it
 * holds no number, since Gradescope would record it as the student's grade. The format requires `score` or
 * `tests`, and a score on each test where there is no total, so `tests` is then an empty list.
 */
export function renderGradescope(result: Result): string {
  const view = studentView(result);
  const results = {
    ...(view.status === 'graded' ? { score: view.score, tests: entriesOf(view) } : { tests: [] }),
    output: renderReport(result),
    output_format: 'md',
    test_name_format: 'text',
    test_output_format: 'text',
    visibility: 'visible',
    // The grader's log holds warnings for staff, which may quote hidden tests.
    stdout_visibility: 'hidden',
    extra_data: { version: result.version, status: view.status },
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function entriesOf(view: StudentResult): object[] {
  const failed = casesOf(view).filter(({ state }) => state === 'failed');
  const entry = (criterion: CriterionResult): object => {
    const { state, detail } = summariseCriterion(criterion, view);
    const failures = failed
      .filter(({ criteria }) => criteria.includes(criterion.id))
      .map(({ name, details }) => (KINDS[criterion.kind].hasTests ? `✗ ${name}` : details));
    return {
      name: oneLine(lineTitle(criterion)),
      score: criterion.score,
      max_score: criterion.extraCredit ? 0 : criterion.maxScore,
      status: state === 'full' ? 'passed' : 'failed',
      output: [detail, ...firstFew(failures, MOST_FAILURES_NAMED)].join('\n'),
    };
  };
  return view.criteria.filter(({ score }) => score !== null).map(entry);
}
