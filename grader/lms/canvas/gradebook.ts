import {
  type GradebookLayout,
  type GradeColumn,
  indexesOf,
  NUMBER,
  READ_ONLY,
  studentsIn,
} from '../gradebook/layout.ts';
import type { Line } from '../gradebook/sheet.ts';

const COLUMN_ID = /\s*\(\d+\)$/;
const TOTAL = /\b(?:current|final|override) (?:score|points|grade|status)$/i;
const IDS = ['id', 'sisuserid', 'sisloginid', 'integrationid'];
const NAMES = ['student', 'firstname', 'lastname'];
const IMPORT_RULES = {
  excusal: 'EX',
  unassigned: /^n\/a$/i,
  notices: {
    unassigned: 'Left alone in the gradebook, whose N/A means that Canvas takes no grade for them',
    unequalPartners:
      'Partners have different marks, and Canvas gives one mark to a whole group unless the assignment has "Assign grades to each student individually" set',
  },
};

export function canvasGradebook(
  header: string[],
  keys: string[],
  lines: Line[],
): GradebookLayout | undefined {
  const section = keys.indexOf('section');
  const hasNames = keys.includes('student') || keys.includes('lastname');
  const looksRight = section >= 0 || header.some((heading) => COLUMN_ID.test(heading));
  if (!hasNames || !keys.includes('id') || !looksRight) return undefined;
  const { rows: all, idColumns } = studentsIn(lines, keys, IDS, NAMES);
  // In any language, the row of maximums has numbers and stands above the students.
  const firstStudent = Math.max(
    0,
    all.findIndex(({ ids }) => ids.some(Boolean)),
  );
  const possible =
    all.find(({ name, ids }) => !ids[0] && /^points possible$/i.test(name)) ??
    all.slice(0, firstStudent).find(({ line }) => line.cells.some((cell) => /^\d/.test(cell)));
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const hasId = COLUMN_ID.test(heading);
    if (!hasId && (section < 0 || index <= section)) return [];
    const maximum = possible?.line.cells[index];
    const refusal = maximum?.startsWith('(') || TOTAL.test(heading) ? READ_ONLY : undefined;
    const isDoubtful = !hasId && !NUMBER.test(maximum ?? '');
    return [{ index, heading, title: heading.replace(COLUMN_ID, ''), maximum, refusal, isDoubtful }];
  });
  const rows = all.filter((row) => row !== possible && !/^(?:Student, Test|Test Student)$/.test(row.name));
  const carried = indexesOf(keys, ...NAMES, ...IDS, 'rootaccount', 'section');
  return { columns, rows, idColumns, carried, hasDownloadIds: true, ...IMPORT_RULES };
}
