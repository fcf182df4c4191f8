// Tables as spreadsheets save them: rosters, marks and gradebooks.

import { readFileSync, statSync } from 'node:fs';
import { type CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { UsageError } from '../errors.ts';
import { MEGABYTE } from '../sizes.ts';
import { decodeText } from '../text.ts';

const MOST_MEGABYTES = 32;
export const MOST_TITLE_ROWS = 30;
export const DELIMITERS = [',', ';', '\t', '|'];
/** In a table with fewer columns, the lines of a comment can have as many commas as a row by chance. */
const FEWEST_TELLING_COLUMNS = 6;
const WORKBOOK_MARKS = ['PK\x03\x04', '\xd0\xcf\x11\xe0'];
/** A spreadsheet takes a cell that begins so for a formula. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  /** Trimmed, and at least as many as the header has. */
  cells: string[];
}

export interface Table {
  path: string;
  delimiter: string;
  header: string[];
  /** The rows below the header that are not blank. */
  rows: Row[];
}

/** What a cell means. A problem is the rest of a sentence that begins with the cell. */
export type Reading<T> = { value: T; problem?: undefined } | { value?: undefined; problem: string };

export interface TableKind {
  /** Such as `roster`. */
  name: string;
  /** Such as `a column named id`. */
  needs: string;
  /** Is given the `columnKey` of each cell. */
  isHeader(keys: string[]): boolean;
  /** Whether the cells begin a row of somebody's, for a table whose students are known beforehand. */
  isStudentRow?(cells: string[], header: string[]): boolean;
}

/** Finds the encoding, the delimiter and the header, which may lie below title rows. */
export function readTable(path: string, kind: TableKind): Table {
  const text = decodeText(readTableBytes(path, kind.name));
  const [best] = DELIMITERS.flatMap((delimiter) => {
    const top = parseRecords(text, delimiter, { to: MOST_TITLE_ROWS, skip_records_with_error: true });
    const at = headerIndex(top, kind);
    return at < 0 ? [] : [{ delimiter, at, header: top[at] as string[] }];
  }).sort((a, b) => b.header.length - a.header.length);
  if (!best) {
    throw new UsageError(`The ${kind.name} ${path} has no header row. Its first row needs ${kind.needs}.`);
  }
  const { delimiter, at, header } = best;
  const records = parseAll(text, delimiter, `The ${kind.name} ${path}`);
  const merged = records.findIndex((cells, index) => index >= at && holdsOtherRows(cells, best, kind));
  if (merged >= 0) {
    throw new UsageError(
      `The ${kind.name} ${path} has a quote (") in row ${merged + 1} that is closed only in a later row, so that one cell holds other students' rows. Remove both quotes in a text editor.`,
    );
  }
  const rows = records
    .map((cells, index) => ({ number: index + 1, cells: padded(cells, header.length) }))
    .filter(({ cells }, index) => index > at && cells.some((cell) => cell !== ''));
  return { path, delimiter, header, rows };
}

/** Two stray quotes are valid CSV, and make one cell of all between them. Its lines still look like rows. */
function holdsOtherRows(
  cells: string[],
  { header, delimiter }: Pick<Table, 'header' | 'delimiter'>,
  { isStudentRow }: TableKind,
): boolean {
  const column = cells.findIndex((cell) => /[\r\n]/.test(cell));
  if (column < 0) return false;
  const lines = cells
    .join(delimiter)
    .split(/[\r\n]+/)
    .map((line) => line.split(delimiter).map(plainCell));
  const isWhole = (line: string[]): boolean => line.length === header.length;
  const isShapeTelling = header.length >= (isStudentRow ? FEWEST_TELLING_COLUMNS : 2);
  if (isShapeTelling && lines.every(isWhole)) return true;
  const [first = []] = lines;
  const fewestCells = isWhole(first) && column < header.length - 1 ? 2 : Math.max(column + 1, 2);
  return lines.slice(1).some((line) => line.length >= fewestCells && isStudentRow?.(line, header));
}

/** A short line above a wider header, such as `Course ID,CS101`, is a title. */
function headerIndex(top: string[][], kind: TableKind): number {
  const [first, second] = top.flatMap((cells, at) =>
    kind.isHeader(cells.map(columnKey)) ? [{ at, width: cells.filter(Boolean).length }] : [],
  );
  if (!first) return -1;
  return second && first.width <= 2 && second.width > first.width ? second.at : first.at;
}

export function readTableBytes(path: string, name: string): Buffer {
  let bytes: Buffer | undefined;
  try {
    if (statSync(path).size <= MOST_MEGABYTES * MEGABYTE) bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const problem = code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`;
    throw new UsageError(`The ${name} ${path} ${problem}. Give the path of a CSV file.`);
  }
  if (!bytes) throw new UsageError(`The ${name} ${path} is over the limit of ${MOST_MEGABYTES} MB.`);
  if (WORKBOOK_MARKS.includes(bytes.toString('latin1', 0, 4))) {
    throw new UsageError(`The ${name} ${path} is a workbook. Save it from your spreadsheet as CSV.`);
  }
  return bytes;
}

/** Equal for headings that differ only in letter case, spaces and punctuation. */
export function columnKey(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Text that looks like a formula gets an apostrophe, which `readTable` takes off again. */
export function renderCsv(rows: (string | number | null | undefined)[][]): string {
  const text = stringify(rows, {
    cast: { string: (cell) => (FORMULA.test(cell) ? `'${cell}` : cell) },
    // A spreadsheet in another locale splits unquoted cells at these.
    quoted_match: /[;\t\r]/,
  });
  // Excel reads accents rightly only after a byte order mark, which plain ASCII can do without.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}

function parseAll(text: string, delimiter: string, subject: string): string[][] {
  const attempt = (options: object): string[][] | CsvError => {
    try {
      return parseRecords(text, delimiter, options);
    } catch (error) {
      return error as CsvError;
    }
  };
  const strict = attempt({ rtrim: true, relax_quotes: false });
  if (Array.isArray(strict)) return strict;
  // The parser can allow a space after a closing quote, or text after one (`"Al" Fenn`), but not both at once.
  const spaced = attempt({ rtrim: true });
  const lenient = Array.isArray(spaced) ? spaced : attempt({});
  if (!Array.isArray(lenient) && lenient.code !== 'CSV_QUOTE_NOT_CLOSED') {
    throw new UsageError(
      `${subject} is damaged (${lenient.message}). Open it in a spreadsheet and save it as CSV again.`,
    );
  }
  // Left open, a quote swallows the rows up to the next one, and they are other students'.
  const open = Array.isArray(lenient)
    ? lenient.findIndex((cells) => cells.some((cell) => /^".*[\r\n]/s.test(cell)))
    : Number(lenient.records);
  if (open < 0) return lenient as string[][];
  throw new UsageError(
    `${subject} has a quote (") in row ${open + 1} that is not closed. Close it in a text editor.`,
  );
}

function parseRecords(text: string, delimiter: string, options: object = {}): string[][] {
  const records = parse(text, {
    delimiter,
    record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    ...options,
  });
  return records.map((cells) => cells.map(plainCell));
}

function plainCell(cell: string): string {
  const text = cell.normalize('NFC').trim();
  if (text.startsWith("'") && FORMULA.test(text.slice(1))) return text.slice(1);
  // `="007"` is how exports keep leading zeros from a spreadsheet.
  return /^="([^"]*)"$/.exec(text)?.[1] ?? text;
}

function padded(cells: string[], length: number): string[] {
  return cells.length >= length ? cells : [...cells, ...Array<string>(length - cells.length).fill('')];
}
