// A delimited file that can be written back with some columns left out, a few cells changed and every other byte kept.
// CSV libraries do not say where a cell lies in the file, so the cells are found here.
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { UsageError } from '../../support/errors.ts';
import { decodeText, encodingOf } from '../../support/text.ts';

export interface Line {
  /** Unquoted and trimmed. */
  cells: string[];
  /** Where the line begins in the sheet's text. */
  start: number;
  /** A quotation mark opens a cell and nothing closes it. */
  isBroken: boolean;
}

interface Source {
  text: string;
  /** Into the file's own encoding, after its byte order mark if it has one. */
  encode(text: string): Buffer;
}

export interface Sheet extends Source {
  delimiter: string;
}

interface Span {
  start: number;
  end: number;
  quoted: string | undefined;
}

const ENCODERS = {
  'utf-8': (text: string): Buffer => Buffer.from(text),
  'utf-16le': (text: string): Buffer => Buffer.from(text, 'utf16le'),
  'utf-16be': (text: string): Buffer => Buffer.from(text, 'utf16le').swap16(),
  'windows-1252': (text: string): Buffer => Buffer.from(windows1252fromString(text)),
};

export function decodeSource(bytes: Buffer, path: string): Source {
  const text = decodeText(bytes);
  const encode = ENCODERS[encodingOf(bytes)];
  const mark = ['', '\ufeff'].find((each) => encode(each + text).equals(bytes));
  if (mark === undefined) {
    throw new UsageError(`The gradebook ${path} mixes text encodings. Export it from your LMS again.`);
  }
  return { text, encode: (written) => encode(mark + written) };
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

/**
 * `lines` are the header and all below it, and `kept` the columns to write, in ascending order.
 * `change` gives a cell's new text, in ASCII without quotation marks, or nothing to leave it as it is.
 */
export function rewriteSheet(
  { text, delimiter, encode }: Sheet,
  lines: Line[],
  kept: number[],
  change: (line: Line, column: number) => string | undefined,
): Buffer {
  const pattern = cellPattern(delimiter);
  const written = lines.map((line) => {
    const spans = spansAt(text, line.start, pattern);
    const ending = text.slice((spans.at(-1) as Span).end, pattern.lastIndex);
    const quotesAll = spans.every((span) => span.quoted !== undefined || span.start === span.end);
    const cells = kept.map((column) => {
      const [span, value] = [spans[column], change(line, column)];
      if (value === undefined) return span && text.slice(span.start, span.end);
      return span?.quoted !== undefined || quotesAll || value.includes(delimiter) ? `"${value}"` : value;
    });
    // A short line stays short, unless a cell past its end is filled.
    return cells.slice(0, cells.findLastIndex((cell) => cell !== undefined) + 1).join(delimiter) + ending;
  });
  return encode(text.slice(0, lines[0]?.start) + written.join(''));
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
