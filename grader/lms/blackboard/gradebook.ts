import {
  type GradebookLayout,
  type GradeColumn,
  indexesOf,
  NUMBER,
  READ_ONLY,
  studentsIn,
} from '../gradebook/layout.ts';
import type { Line } from '../gradebook/sheet.ts';

const COLUMN = /^(.*?)\s*(?:\[([^[\]]*)\])?\s*\|\s*\d+$/;
const PERSONAL = ['lastname', 'firstname', 'username', 'studentid'];

export function blackboardGradebook(
  header: string[],
  keys: string[],
  lines: Line[],
): GradebookLayout | undefined {
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const [, title, details = ''] = COLUMN.exec(heading) ?? [];
    if (title === undefined) return [];
    const refusal = refusalOf(title, details);
    return [{ index, heading, title, maximum: NUMBER.exec(details)?.[0], refusal }];
  });
  if (columns.length === 0) return undefined;
  // In another language the first four columns keep their order.
  const known = keys.includes('username') ? keys : PERSONAL;
  const personal = known === keys ? keys : known.slice(0, columns[0]?.index);
  if (!personal.includes('username')) return undefined;
  // The columns before the first grade describe the student, in any language.
  const carried = [...keys.slice(0, columns[0]?.index).keys(), ...indexesOf(keys, ...PERSONAL)];
  return { columns, carried, ...studentsIn(lines, personal, ['username', 'studentid']) };
}

function refusalOf(title: string, details: string): string | undefined {
  // A calculated column has words before its maximum, as in `Total Pts: up to 100`.
  if (/:\s*\p{L}[^\d]*\d/u.test(details) || /^(?:(?:weighted )?total|overall grade)$/i.test(title)) {
    return READ_ONLY;
  }
  return /\d\s+(?:percentage|letter|text|complete)/i.test(details) ? 'is not shown as a score' : undefined;
}
