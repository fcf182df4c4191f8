import type { Line } from './sheet.ts';

export type Lms = 'Canvas' | 'Moodle' | 'Blackboard' | 'Brightspace';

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
  /** A Moodle worksheet's cells on the hand-in, for when the layout `isTranslated`. */
  handIn?: Record<'status' | 'submitted' | 'due', string>;
}

/** What the cells of one LMS's export mean. */
export interface Layout {
  lms: Lms;
  columns: GradeColumn[];
  rows: StudentRow[];
  /** The columns that go into the upload beside the filled one. Any other could undo what was entered since the export. */
  carried: number[];
  /** The first identifier is the number that the LMS also puts in its downloads. */
  hasDownloadIds?: boolean;
  /** A Moodle worksheet whose headings are not in English. */
  isTranslated?: boolean;
}

/** `keys` holds the `columnKey` of each heading. Gives nothing for another LMS's export. */
export type Recogniser = (header: string[], keys: string[], lines: Line[]) => Layout | undefined;

/** What a spreadsheet may add to an id, as in `4821.0`. */
const SPREADSHEET_DECIMALS = /(?<=^\d+)[.,]0+$/;

export const READ_ONLY = 'is a total that the LMS works out itself';

export function indexesOf(keys: string[], ...wanted: string[]): number[] {
  return wanted.map((key) => keys.indexOf(key)).filter((index) => index >= 0);
}

/** Reads a line's cells under those of the wanted headings that the file has, in the order wanted. */
export function cellsUnder(keys: string[], ...wanted: string[]): (line: Line) => string[] {
  const indexes = indexesOf(keys, ...wanted);
  return ({ cells }) => indexes.map((index) => cells[index]?.replace(SPREADSHEET_DECIMALS, '') ?? '');
}
