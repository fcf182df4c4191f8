import type { Table } from '../../support/tables/table.ts';
import type { Line } from './sheet.ts';

export interface GradeColumn {
  index: number;
  heading: string;
  /** The heading without what the LMS adds to it. */
  title: string;
  /** As the file writes it. */
  maximum?: string | undefined;
  /** Why it must not be filled, as the rest of a sentence about the column. */
  refusal?: string | undefined;
  /** It may not be a column of grades, so it is filled only when asked for by name. */
  isDoubtful?: boolean;
}

export interface StudentRow {
  line: Line;
  /** One for each column of identifiers, so some may be blank. */
  ids: string[];
  name: string;
  group?: string;
  isLocked?: boolean;
}

/** What the cells of one LMS's export mean, and what its import does with them. */
export interface GradebookLayout {
  columns: GradeColumn[];
  rows: StudentRow[];
  idColumns: number[];
  /** The columns that go into the upload beside the filled one. Any other could undo what was entered since the export. */
  carried: number[];
  /** The first identifier is the number that the LMS also puts in its downloads. */
  hasDownloadIds?: boolean;
  /** The students under English headings, if the export's own are in another language. */
  translation?: Pick<Table, 'header' | 'rows'>;
  /** What excuses a student, if the import can. */
  excusal?: string;
  /** Matches the cell of a student who can be given no grade. */
  unassigned?: RegExp;
  /** The import refuses a grade above the maximum. */
  isCapped?: boolean;
  /** How the notices on this LMS's own rules begin. Without one, the case goes unremarked. */
  notices?: Partial<Record<LmsCause, string>>;
}

export type LmsCause = 'unassigned' | 'locked' | 'aboveMaximum' | 'unequalPartners';

/** What a spreadsheet may add to an id, as in `4821.0`. */
export const SPREADSHEET_DECIMALS = /(?<=^#?\d+)[.,]0+$/;
/** A number somewhere in a heading or a cell. */
export const NUMBER = /\d(?:[\d.,]*\d)?(?:E[+-]?\d+)?/i;
export const READ_ONLY = 'is a total that the LMS works out itself';

export function indexesOf(keys: string[], ...wanted: string[]): number[] {
  return wanted.map((key) => keys.indexOf(key)).filter((index) => index >= 0);
}

/** Reads ids and names from under those of the given headings that the file has, in the order given. */
export function studentsIn(
  lines: Line[],
  keys: string[],
  idKeys: string[],
  nameKeys = ['firstname', 'lastname'],
): Pick<GradebookLayout, 'rows' | 'idColumns'> {
  const [idColumns, nameColumns] = [indexesOf(keys, ...idKeys), indexesOf(keys, ...nameKeys)];
  const rows = lines.map((line) => ({
    line,
    ids: idColumns.map((index) => line.cells[index]?.replace(SPREADSHEET_DECIMALS, '') ?? ''),
    name: nameColumns
      .map((index) => line.cells[index])
      .join(' ')
      .trim(),
  }));
  return { rows, idColumns };
}
