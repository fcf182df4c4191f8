// The sheet's headings, as they are written and as people retype them.

import type { Criterion, Rubric } from '../model/rubric.ts';
import { KINDS } from '../score/kinds.ts';
import { columnKey } from '../support/tables/table.ts';

export const SHEET_VERSION = 1;

/** Each column's heading, then the other names that it is read by. */
const FIXED = {
  id: ['id', 'student id', 'identifier', 'user id', 'username', 'login', 'email', 'email address'],
  name: ['name', 'student', 'student name', 'full name', 'first name', 'last name'],
  status: ['status'],
  automatic: ['automatic score'],
  comment: ['comment', 'comments', 'feedback', 'feedback comments'],
  total: ['override', 'total override', 'override total'],
  reason: ['reason', 'override reason'],
  submitted: [
    'submitted',
    'submitted at',
    'submitted on',
    'submission time',
    'submission date',
    'date submitted',
    'time submitted',
    'handed in',
    'Last modified (submission)',
  ],
  due: ['due date'],
  extension: ['extension', 'extension days', 'extended to', 'extension due date'],
  lateExcused: ['late excused', 'lateness excused', 'late waived'],
  excused: ['excused'],
  version: ['version'],
  adjust: ['adjust', 'adjustment'],
  adjustNote: ['adjust note', 'adjustment note'],
  replaces: ['replaces'],
  credit: ['credit test'],
  drop: ['drop test'],
} as const;

export type FixedColumn = keyof typeof FIXED;
/** A criterion stands for its mark if it is manual, and for its override if not. */
export type Column = FixedColumn | Criterion;

const FIELDS = Object.keys(FIXED) as FixedColumn[];
/** Staff add these to a sheet when they need them. A criterion of the same name comes first. */
const ADDED: FixedColumn[] = ['adjust', 'adjustNote', 'replaces', 'credit', 'drop'];
const MAXIMUM = /\s*[([（]\s*(?:max\w*|out of|\/)[\s.:]*([\d.,]+)\s*[)\]）]$/i;

export function columnsOf({ criteria }: Rubric): Column[] {
  return [
    ...(['id', 'name', 'status', 'automatic'] as const),
    ...criteria.filter(isManual),
    ...(['comment', 'total', 'reason', 'submitted', 'extension', 'lateExcused', 'excused'] as const),
    ...criteria.filter((criterion) => !isManual(criterion)),
    'version',
  ];
}

export function headingOf(column: Column): string {
  if (typeof column === 'string') return FIXED[column][0];
  return isManual(column) ? `${column.id} (max ${column.points})` : `override ${column.id}`;
}

/** Our own headings come first, so a criterion called `comment` needs its `(max 6)`. */
export function findColumn(heading: string, { criteria }: Rubric): Column | undefined {
  const exact = criteria.find((criterion) => headingOf(criterion) === heading.normalize('NFC'));
  if (exact) return exact;
  const bare = heading.replace(MAXIMUM, '');
  const key = columnKey(bare);
  const fixed = FIELDS.find((field) => columnKey(headingOf(field)) === key);
  if (fixed && !ADDED.includes(fixed) && bare === heading) return fixed;
  const nameOf = (criterion: Criterion): string =>
    isManual(criterion) ? criterion.id : headingOf(criterion);
  const alike = criteria.filter((criterion) => key !== '' && columnKey(nameOf(criterion)) === key);
  const criterion =
    criteria.find((each) => nameOf(each) === bare) ?? (alike.length === 1 ? alike[0] : undefined);
  return criterion ?? findField(bare);
}

export function findField(heading: string): FixedColumn | undefined {
  const key = columnKey(heading);
  return FIELDS.find((field) => FIXED[field].some((name) => columnKey(name) === key));
}

/** The 6 of `design (max 6)`. */
export function statedMaximum(heading: string): string | undefined {
  return MAXIMUM.exec(heading)?.[1];
}

export function isManual({ kind }: Criterion): boolean {
  return !KINDS[kind].isAutomatic;
}
