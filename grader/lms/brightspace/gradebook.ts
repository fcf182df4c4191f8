import {
  type GradebookLayout,
  type GradeColumn,
  indexesOf,
  READ_ONLY,
  studentsIn,
} from '../gradebook/layout.ts';
import type { Line } from '../gradebook/sheet.ts';

const COLUMN = /^(.*?)\s+Points Grade\s*(?:<(.*)>)?$/i;
const IDS = ['orgdefinedid', 'username', 'email'];
const ABOVE_MAXIMUM =
  'Above the maximum, to which Brightspace lowers a grade unless the item has "Can Exceed" set';

export function brightspaceGradebook(
  header: string[],
  keys: string[],
  lines: Line[],
): GradebookLayout | undefined {
  if (!keys.includes('orgdefinedid') && !keys.includes('username')) return undefined;
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const [, title, details = ''] = COLUMN.exec(heading) ?? [];
    if (title === undefined) {
      const isTotal = /(?:numerator|denominator)$/i.test(heading);
      return isTotal ? [{ index, heading, title: heading, refusal: READ_ONLY }] : [];
    }
    const maximum = /Max\s*Points:\s*(\S+)/i.exec(details)?.[1];
    const refusal = /^(?:calculated|formula)/i.test(details) ? READ_ONLY : undefined;
    return [{ index, heading, title, maximum, refusal }];
  });
  if (!keys.includes('endoflineindicator') && columns.every(({ refusal }) => refusal)) return undefined;
  const { rows, idColumns } = studentsIn(lines, keys, IDS);
  for (const row of rows) row.ids = row.ids.map((id) => id.replace(/^#/, ''));
  const carried = indexesOf(keys, ...IDS, 'firstname', 'lastname', 'endoflineindicator');
  return { columns, rows, idColumns, carried, notices: { aboveMaximum: ABOVE_MAXIMUM } };
}
