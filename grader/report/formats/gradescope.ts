import type { Result } from '../../model/result.ts';
import { renderReport } from '../markdown.ts';
import { type StudentResult, studentView } from '../student-view.ts';
import { criterionEntries } from './criteria.ts';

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
  return criterionEntries(view).map(({ name, score, maxScore, isFull, output }) => ({
    name,
    score,
    max_score: maxScore,
    status: isFull ? 'passed' : 'failed',
    output,
  }));
}
