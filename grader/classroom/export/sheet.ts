// A delimited file that can be written back with a few cells changed and every other byte kept.
// CSV libraries do not say where a cell lies in the file, so the cells are found here.
import { UsageError } from '../../model/errors.ts';
import { decodeText } from '../../model/text.ts';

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

/** The values are ASCII without quotation marks, and come in the order of their lines. */
export function writeColumn(sheet: Sheet, column: number, values: Map<Line, string>): Buffer {
  const { text, raw, delimiter } = sheet;
  const pattern = cellPattern(delimiter);
  const pieces: string[] = [];
  let copied = 0;
  for (const [line, value] of values) {
    const spans = spansAt(text, line.start, pattern);
    const { end: lineEnd } = spans.at(-1) as Span;
    const { start, end, quoted } = spans[column] ?? { start: lineEnd, end: lineEnd };
    const quotesAll = spans.every((span) => span.quoted !== undefined || span.start === span.end);
    const cell = quoted !== undefined || quotesAll || value.includes(delimiter) ? `"${value}"` : value;
    pieces.push(raw.slice(copied, start), delimiter.repeat(Math.max(0, column + 1 - spans.length)), cell);
    copied = end;
  }
  return Buffer.concat([sheet.byteOrderMark, sheet.encode(pieces.join('') + raw.slice(copied))]);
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
