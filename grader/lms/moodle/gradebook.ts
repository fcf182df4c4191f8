import { cellsUnder, type GradeColumn, type Layout, READ_ONLY } from '../gradebook/layout.ts';
import type { Line } from '../gradebook/sheet.ts';

/** `Participant 7731`, in any language. */
const IDENTIFIER = /^\p{L}\D*(\d+)$/u;
const DECIMAL = /^\d+(?:[.,]\d+)?(?:E[+-]?\d+)?$/i;
/** `Last modified (submission)`, in the languages whose dates can be read. */
const SUBMITTED = /\((?:abgabe|travail remis|remise|entrega|env[ií]o|inzending|consegna|inlämning)\)$/i;
/** `Due date`, in the same languages. */
const DUE =
  /^(?:fälligkeitsdatum|date de remise|(?:fecha|data) de entrega|data limite para submeter trabalhos|uiterste inleverdatum|termine consegne|förfallodatum)$/i;
const STATUS = /^(?:status|statut|estado|estatus|stato)$/i;
/** A course's export may show one item in several ways. */
const ANY_DISPLAY = /\((?:Real|Percentage|Letter|Feedback)\)$/i;
const GRADE_ITEM = /^(?:[^:]+:\s*)?(.*?)\s*\(Real\)$/i;

/** An assignment's grading worksheet. Its headings are in the teacher's language. */
export function moodleWorksheet(header: string[], keys: string[], all: Line[]): Layout | undefined {
  const identifier = Math.max(0, keys.indexOf('identifier'));
  const lines = all.filter(({ cells }) => IDENTIFIER.test(cells[identifier] ?? ''));
  const isEnglish = keys.includes('identifier') && keys.includes('grade');
  if (!isEnglish && (lines.length * 2 <= all.length || !hasModifiedColumns(header))) return undefined;
  const grade = isEnglish ? keys.indexOf('grade') : gradeByShape(header, lines);
  const maximumAt = isEnglish ? keys.indexOf('maximumgrade') : grade + 1;
  const refusal = keys.includes('scale') ? 'takes the words of a scale, not points' : undefined;
  const maximum = grade < 0 ? undefined : lines.map(({ cells }) => cells[maximumAt]).find(Boolean);
  const columns = header
    .map((heading, index): GradeColumn => ({ index, heading, title: heading, maximum, refusal }))
    .filter(({ index }) => (grade < 0 ? index > 1 : index === grade))
    .map((column) => ({ ...column, isDoubtful: grade < 0 }));

  const emailAt = header.findIndex((_, index) => mostly(lines, index, /^[^\s@]+@[^\s@]+$/));
  const nameAt = isEnglish ? keys.indexOf('fullname') : 1;
  const submittedAt = header.findIndex((heading) => SUBMITTED.test(heading));
  const dueAt = header.findIndex((heading) => DUE.test(heading));
  const statusAt = header.findIndex((heading) => STATUS.test(heading));
  const otherIdsOf = cellsUnder(keys, 'idnumber', 'username');
  const rows = lines.map((line) => {
    const cell = (index: number): string => line.cells[index] ?? '';
    return {
      line,
      ids: [cell(identifier).replace(IDENTIFIER, '$1'), cell(identifier), cell(emailAt), ...otherIdsOf(line)],
      name: cell(nameAt),
      group: cell(keys.findIndex((key) => /^gr(?:oupe?|uppe|upp?o|oep)$/.test(key))),
      handIn: { status: cell(statusAt), submitted: cell(submittedAt), due: cell(dueAt) },
      isLocked: /^no$/i.test(cell(keys.indexOf('gradecanbechanged'))),
    };
  });
  // A worksheet holds one assignment, and Moodle skips a row that was graded after its `Last modified (grade)`.
  const carried = [...header.keys()];
  return { lms: 'Moodle', columns, rows, carried, hasDownloadIds: true, isTranslated: !isEnglish };
}

/** The whole course's grades, exported as plain text. */
export function moodleGradeExport(header: string[], keys: string[], lines: Line[]): Layout | undefined {
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const title = GRADE_ITEM.exec(heading)?.[1];
    if (title === undefined) return [];
    return [
      {
        index,
        heading,
        title,
        refusal: /^[^:]*\btotal$/i.test(heading.slice(0, -6).trim()) ? READ_ONLY : undefined,
      },
    ];
  });
  if (columns.length === 0 || !keys.includes('firstname')) return undefined;
  const idsOf = cellsUnder(keys, 'idnumber', 'emailaddress', 'username');
  const namesOf = cellsUnder(keys, 'firstname', 'lastname', 'surname');
  const rows = lines.map((line) => ({ line, ids: idsOf(line), name: namesOf(line).join(' ').trim() }));
  // This keeps `Last downloaded from this course`, by which Moodle refuses to overwrite a newer grade.
  const carried = header.flatMap((heading, index) => (ANY_DISPLAY.test(heading) ? [] : index));
  return { lms: 'Moodle', columns, rows, carried };
}

/** Such as `Last modified (grade)`, which every worksheet has. */
function hasModifiedColumns(header: string[]): boolean {
  return header.length > 3 && header.slice(2).some((heading) => /[(（]\D+[)）]$|modifi/i.test(heading));
}

/** The grade stands just before the maximum, which is the same number in every row. */
function gradeByShape(header: string[], lines: Line[]): number {
  return header.findLastIndex((_, index) => {
    const maximum = lines[0]?.cells[index + 1] ?? '';
    const fits = ({ cells }: Line): boolean =>
      cells[index + 1] === maximum && (!cells[index] || DECIMAL.test(cells[index]));
    return index > 0 && DECIMAL.test(maximum) && lines.every(fits);
  });
}

function mostly(lines: Line[], index: number, shape: RegExp): boolean {
  return lines.filter(({ cells }) => shape.test(cells[index] ?? '')).length * 2 > lines.length;
}
