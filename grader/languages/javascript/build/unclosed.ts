import { closes, opens, scan, type Token } from './tokens.ts';

const PARTNERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

export interface Unclosed extends Token {
  closer: string;
  /** The indentation of the statement that opens it. */
  indent: number;
}

/**
 * The bracket that most likely lacks its partner, if the file has more openers than closers. Counting
 * alone would always blame the outermost, so a closer that is indented less than its opener tells first.
 */
export function findUnclosed(text: string): Unclosed | undefined {
  const brackets = [...scan(text)].filter((token) => opens(token) || closes(token));
  if (brackets.filter(opens).length * 2 <= brackets.length) return undefined;
  const open: Unclosed[] = [];
  let suspect: Unclosed | undefined;
  let previous = 0;
  let margin = 0;
  let indent = 0;
  for (const bracket of brackets) {
    const newline = text.slice(previous, bracket.offset).lastIndexOf('\n');
    if (newline >= 0) {
      const line = text.slice(previous + newline + 1, bracket.offset + 1);
      indent = indentOf(line);
      margin = bracket.offset + 1 - line.trimStart().length;
    }
    previous = bracket.offset;
    if (opens(bracket)) {
      open.push({ ...bracket, closer: PARTNERS[bracket.text] ?? '', indent });
      continue;
    }
    const opener = open.pop();
    if (!opener) continue;
    if (opener.closer !== bracket.text) return suspect ?? opener;
    if (bracket.offset === margin && indent < opener.indent) suspect ??= opener;
    // The `{` after a condition of several lines belongs to the condition's first line.
    indent = Math.min(indent, opener.indent);
  }
  return suspect ?? open.at(-1);
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
