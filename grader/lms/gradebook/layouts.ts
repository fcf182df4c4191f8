import { moodleGradeExport, moodleWorksheet } from '../moodle/gradebook.ts';
import {
  cellsUnder,
  type GradeColumn,
  indexesOf,
  type Layout,
  READ_ONLY,
  type Recogniser,
} from './layout.ts';
import type { Line } from './sheet.ts';

export const RECOGNISERS: Recogniser[] = [
  canvas,
  brightspace,
  blackboard,
  moodleGradeExport,
  moodleWorksheet,
];

const CANVAS_ID = /\s*\(\d+\)$/;
const CANVAS_TOTAL = /\b(?:current|final|override) (?:score|points|grade|status)$/i;
const BLACKBOARD_COLUMN = /^(.*?)\s*(?:\[([^[\]]*)\])?\s*\|\s*\d+$/;
const BRIGHTSPACE_COLUMN = /^(.*?)\s+Points Grade\s*(?:<(.*)>)?$/i;
const NUMBER = /\d(?:[\d.,]*\d)?(?:E[+-]?\d+)?/i;
const CANVAS_IDS = ['id', 'sisuserid', 'sisloginid', 'integrationid'];
const CANVAS_NAMES = ['student', 'firstname', 'lastname'];
const BLACKBOARD_PERSONAL = ['lastname', 'firstname', 'username', 'studentid'];
const BRIGHTSPACE_IDS = ['orgdefinedid', 'username', 'email'];

function canvas(header: string[], keys: string[], lines: Line[]): Layout | undefined {
  const section = keys.indexOf('section');
  const hasNames = keys.includes('student') || keys.includes('lastname');
  const looksRight = section >= 0 || header.some((heading) => CANVAS_ID.test(heading));
  if (!hasNames || !keys.includes('id') || !looksRight) return undefined;
  const idsOf = cellsUnder(keys, ...CANVAS_IDS);
  const namesOf = cellsUnder(keys, ...CANVAS_NAMES);
  const all = lines.map((line) => ({ line, ids: idsOf(line), name: namesOf(line).join(' ').trim() }));
  // In any language, the row of maximums has numbers and stands above the students.
  const firstStudent = Math.max(
    0,
    all.findIndex(({ ids }) => ids.some(Boolean)),
  );
  const possible =
    all.find(({ name, ids }) => !ids[0] && /^points possible$/i.test(name)) ??
    all.slice(0, firstStudent).find(({ line }) => line.cells.some((cell) => /^\d/.test(cell)));
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const hasId = CANVAS_ID.test(heading);
    if (!hasId && (section < 0 || index <= section)) return [];
    const maximum = possible?.line.cells[index];
    const refusal = maximum?.startsWith('(') || CANVAS_TOTAL.test(heading) ? READ_ONLY : undefined;
    const isDoubtful = !hasId && !NUMBER.test(maximum ?? '');
    return [{ index, heading, title: heading.replace(CANVAS_ID, ''), maximum, refusal, isDoubtful }];
  });
  const rows = all.filter((row) => row !== possible && !/^(?:Student, Test|Test Student)$/.test(row.name));
  const carried = indexesOf(keys, ...CANVAS_NAMES, ...CANVAS_IDS, 'rootaccount', 'section');
  return { lms: 'Canvas', columns, rows, carried, hasDownloadIds: true };
}

function blackboard(header: string[], keys: string[], lines: Line[]): Layout | undefined {
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const [, title, details = ''] = BLACKBOARD_COLUMN.exec(heading) ?? [];
    if (title === undefined) return [];
    const refusal = blackboardRefusal(title, details);
    return [{ index, heading, title, maximum: NUMBER.exec(details)?.[0], refusal }];
  });
  if (columns.length === 0) return undefined;
  // In another language the first four columns keep their order.
  const known = keys.includes('username') ? keys : BLACKBOARD_PERSONAL;
  const personal = known === keys ? keys : known.slice(0, columns[0]?.index);
  if (!personal.includes('username')) return undefined;
  const idsOf = cellsUnder(personal, 'username', 'studentid');
  const namesOf = cellsUnder(personal, 'firstname', 'lastname');
  const rows = lines.map((line) => ({ line, ids: idsOf(line), name: namesOf(line).join(' ').trim() }));
  // The columns before the first grade describe the student, in any language.
  const carried = [...keys.slice(0, columns[0]?.index).keys(), ...indexesOf(keys, ...BLACKBOARD_PERSONAL)];
  return { lms: 'Blackboard', columns, rows, carried };
}

function blackboardRefusal(title: string, details: string): string | undefined {
  // A calculated column has words before its maximum, as in `Total Pts: up to 100`.
  if (/:\s*\p{L}[^\d]*\d/u.test(details) || /^(?:(?:weighted )?total|overall grade)$/i.test(title)) {
    return READ_ONLY;
  }
  return /\d\s+(?:percentage|letter|text|complete)/i.test(details) ? 'is not shown as a score' : undefined;
}

function brightspace(header: string[], keys: string[], lines: Line[]): Layout | undefined {
  if (!keys.includes('orgdefinedid') && !keys.includes('username')) return undefined;
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const [, title, details = ''] = BRIGHTSPACE_COLUMN.exec(heading) ?? [];
    if (title === undefined) {
      const isTotal = /(?:numerator|denominator)$/i.test(heading);
      return isTotal ? [{ index, heading, title: heading, refusal: READ_ONLY }] : [];
    }
    const maximum = /Max\s*Points:\s*(\S+)/i.exec(details)?.[1];
    const refusal = /^(?:calculated|formula)/i.test(details) ? READ_ONLY : undefined;
    return [{ index, heading, title, maximum, refusal }];
  });
  if (!keys.includes('endoflineindicator') && columns.every(({ refusal }) => refusal)) return undefined;
  const idsOf = cellsUnder(keys, ...BRIGHTSPACE_IDS);
  const namesOf = cellsUnder(keys, 'firstname', 'lastname');
  const rows = lines.map((line) => ({
    line,
    ids: idsOf(line).map((id) => id.replace(/^#/, '')),
    name: namesOf(line).join(' ').trim(),
  }));
  const carried = indexesOf(keys, ...BRIGHTSPACE_IDS, 'firstname', 'lastname', 'endoflineindicator');
  return { lms: 'Brightspace', columns, rows, carried };
}
