// A delimited file that can be written back with some columns left out, a few cells changed and every other byte kept.
// CSV libraries do not say where a cell lies in the file, so the cells are found here.
import { UsageError } from '../../support/errors.ts';
import { decodeText } from '../../support/text.ts';

export interface Line {
  /** Unquoted and trimmed. */
  cells: string[];
  /** Where the line begins in the sheet's text. */
  start: number;
  /** A quotation mark opens a cell and nothing closes it. */
  isBroken: boolean;
}

export interface Source {
  text: string;
  /** The same characters as `text`, in the form that `encode` turns into the file's own bytes. */
  raw: string;
  byteOrderMark: Uint8Array;
  encode(raw: string): Buffer;
}

export interface Sheet extends Source {
  delimiter: string;
}

interface Span {
  start: number;
  end: number;
  quoted: string | undefined;
}

const LONGEST_MARK = 3;
const UNICODE_ENCODERS = [
  (text: string): Buffer => Buffer.from(text),
  (text: string): Buffer => Buffer.from(text, 'utf16le'),
  (text: string): Buffer => Buffer.from(text, 'utf16le').swap16(),
];

export function decodeSource(bytes: Buffer, path: string): Source {
  const text = decodeText(bytes);
  for (const encode of UNICODE_ENCODERS) {
    const body = encode(text);
    const mark = bytes.length - body.length;
    if (mark >= 0 && mark <= LONGEST_MARK && body.equals(bytes.subarray(mark))) {
      return { text, raw: text, byteOrderMark: bytes.subarray(0, mark), encode };
    }
  }
  if (text.length !== bytes.length) {
    throw new UsageError(`The gradebook ${path} mixes text encodings. Export it from your LMS again.`);
  }
  const encode = (raw: string): Buffer => Buffer.from(raw, 'latin1');
  return { text, raw: bytes.toString('latin1'), byteOrderMark: new Uint8Array(), encode };
}

export function readLines({ text, delimiter }: Sheet, most = Number.POSITIVE_INFINITY): Line[] {
  const lines: Line[] = [];
  const pattern = cellPattern(delimiter);
  for (let start = 0; start < text.length && lines.length < most; ) {
    const spans = spansAt(text, start, pattern);
    const cells = spans.map((span) => span.quoted?.replaceAll('""', '"') ?? text.slice(span.start, span.end));
    const isBroken = spans.some((span) => span.quoted === undefined && text[span.start] === '"');
    lines.push({ cells: cells.map(plainCell), start, isBroken });
    start = pattern.lastIndex;
  }
  return lines;
}

export interface Changes {
  /** The header and every line below it. */
  lines: Line[];
  /** The columns to write, in ascending order. */
  kept: number[];
  column: number;
  /** New cells for `column`, in ASCII without quotation marks. */
  values: Map<Line, string>;
}

export function writeSheet(sheet: Sheet, { lines, kept, column, values }: Changes): Buffer {
  const { text, raw, delimiter } = sheet;
  const pattern = cellPattern(delimiter);
  const written = lines.map((line) => {
    const spans = spansAt(text, line.start, pattern);
    const ending = raw.slice((spans.at(-1) as Span).end, pattern.lastIndex);
    const cells = spans.map(({ start, end }) => raw.slice(start, end));
    const value = values.get(line);
    if (value !== undefined) {
      const quotesAll = spans.every((span) => span.quoted !== undefined || span.start === span.end);
      const isQuoted = spans[column]?.quoted !== undefined || quotesAll || value.includes(delimiter);
      cells[column] = isQuoted ? `"${value}"` : value;
    }
    return (
      kept.flatMap((index) => (index < cells.length ? (cells[index] ?? '') : [])).join(delimiter) + ending
    );
  });
  return Buffer.concat([sheet.byteOrderMark, sheet.encode(raw.slice(0, lines[0]?.start) + written.join(''))]);
}

/** Matches a cell and what ends it. Group 1 is the inside of its quotes, and group 2 the ending. */
function cellPattern(delimiter: string): RegExp {
  return new RegExp(
    `(?: *"([^"]*(?:""[^"]*)*)" *|[^${delimiter}\\r\\n]*)([${delimiter}]|\\r*\\n|\\r|$)`,
    'y',
  );
}

function spansAt(text: string, start: number, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = start;
  for (;;) {
    const { index, 1: quoted, 2: ending = '' } = pattern.exec(text) as RegExpExecArray;
    spans.push({ start: index, end: pattern.lastIndex - ending.length, quoted });
    if (/^[\r\n]*$/.test(ending)) return spans;
  }
}

function plainCell(cell: string): string {
  const text = cell.normalize('NFKC').trim();
  // `="007"` is how exports keep leading zeros from a spreadsheet.
  return /^="([^"]*)"$/.exec(text)?.[1] ?? text;
}
