import type { ResultSummary } from '../model/classroom.ts';
import { groupBy } from '../support/lists.ts';
import { count } from '../support/words.ts';
import type { CauseCount } from './tally.ts';
import { nameText, STATUSES, section, studentLink, table } from './words.ts';

export function studentsSection(summaries: ResultSummary[], shared: CauseCount[]): string[] {
  if (summaries.length === 0) return [];
  const numbered = shared.map(({ folders }, index) => ({ folders, number: index + 1 }));
  const causes = groupBy(numbered, ({ folders }) => folders);
  const rows = summaries.map((summary) => [
    studentLink(summary),
    nameText(summary.student.id),
    summary.score === null ? '–' : `${summary.score} / ${summary.maxScore}`,
    stateOf(summary),
    (causes.get(summary.folder) ?? []).map(({ number }) => number).join(', '),
  ]);
  return section('## Students', [table(['Student', 'ID', 'Mark:', 'Status', 'Causes'], rows)]);
}

function stateOf({ status, excused, pendingPoints, late, override, flags }: ResultSummary): string {
  return [
    excused ? 'Excused' : STATUSES[status],
    status === 'graded' && pendingPoints > 0 && `${count(pendingPoints, 'point')} pending`,
    late && `${count(late.days, 'day')} late${late.excused ? ' (excused)' : ''}`,
    override && 'overridden',
    flags.length > 0 && 'flagged',
  ]
    .filter(Boolean)
    .join(', ');
}
