import type { HandInStatus } from '../../model/lms.ts';
import { type GradebookLayout, type GradeColumn, READ_ONLY, studentsIn } from '../gradebook/layout.ts';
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
const ENGLISH_HEADER =
  'Identifier,Full name,Email address,Group,Grade,Status,Last modified (submission),Due date'.split(',');

const DRAFT = 'Draft (not submitted)';
const EXTENSION = /Extension granted until:? *(.+?)(?: -|$)/im;
/** Of the states that open a status cell, only a draft's has brackets, as in `Entwurf (nicht abgegeben)`. */
const TRANSLATED_DRAFT = /^[^-:]+\(/;
/** In a status cell, only the remark on an extension has a date, after a colon. */
const TRANSLATED_EXTENSION = /: *([^:]*\b\d{4}\b.*?)(?: -|$)/m;

const LOCKED = 'Left alone in the gradebook, since Moodle has locked the grade';
const CAPPED = "Capped at the gradebook's maximum, since Moodle skips a grade above it";
const CAPPED_AT_RUBRIC =
  "Capped at the rubric's maximum, since Moodle abandons an import with a grade above the item's, which this export does not give";

/** An assignment's grading worksheet. Its headings are in the teacher's language. */
export function moodleWorksheet(header: string[], keys: string[], all: Line[]): GradebookLayout | undefined {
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
  const groupAt = keys.findIndex((key) => /^gr(?:oupe?|uppe|upp?o|oep)$/.test(key));
  const students = studentsIn(lines, keys, ['idnumber', 'username']);
  const inEnglish: string[][] = [];
  const rows = students.rows.map(({ line, ids }) => {
    const cell = (index: number): string => line.cells[index] ?? '';
    const id = cell(identifier).replace(IDENTIFIER, '$1');
    const [name, email, group] = [cell(nameAt), cell(emailAt), cell(groupAt)];
    const status = statusInEnglish(cell(statusAt));
    inEnglish.push([`Participant ${id}`, name, email, group, '', status, cell(submittedAt), cell(dueAt)]);
    const isLocked = /^no$/i.test(cell(keys.indexOf('gradecanbechanged')));
    return { line, ids: [id, cell(identifier), email, ...ids], name, group, isLocked };
  });
  const translation = {
    header: ENGLISH_HEADER,
    rows: inEnglish.map((cells, at) => ({ number: at + 2, cells })),
  };
  // A worksheet holds one assignment, and Moodle skips a row that was graded after its `Last modified (grade)`.
  const carried = [...header.keys()];
  return {
    ...students,
    columns,
    rows,
    carried,
    hasDownloadIds: true,
    ...(!isEnglish && { translation }),
    isCapped: true,
    notices: { locked: LOCKED, aboveMaximum: maximum ? CAPPED : CAPPED_AT_RUBRIC },
  };
}

/** The whole course's grades, exported as plain text. */
export function moodleGradeExport(
  header: string[],
  keys: string[],
  lines: Line[],
): GradebookLayout | undefined {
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
  const students = studentsIn(
    lines,
    keys,
    ['idnumber', 'emailaddress', 'username'],
    ['firstname', 'lastname', 'surname'],
  );
  // This keeps `Last downloaded from this course`, by which Moodle refuses to overwrite a newer grade.
  const carried = header.flatMap((heading, index) => (ANY_DISPLAY.test(heading) ? [] : index));
  return { ...students, columns, carried, isCapped: true, notices: { aboveMaximum: CAPPED_AT_RUBRIC } };
}

/** A worksheet's `Status` cell holds remarks with " - " between them. */
export function readStatus(cell: string): HandInStatus | undefined {
  const isDraft = cell.toLowerCase().startsWith(DRAFT.toLowerCase());
  const flag = isDraft ? `Moodle has this work as "${DRAFT}". Check that it should count.` : undefined;
  const extension = EXTENSION.exec(cell)?.[1];
  return flag || extension ? { flag, extension } : undefined;
}

/** Keeps only what `readStatus` reads. */
function statusInEnglish(cell: string): string {
  const extension = TRANSLATED_EXTENSION.exec(cell)?.[1];
  return [TRANSLATED_DRAFT.test(cell) && DRAFT, extension && `Extension granted until: ${extension}`]
    .filter(Boolean)
    .join(' - ');
}

/** Every worksheet has a heading such as `Last modified (grade)`. */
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
