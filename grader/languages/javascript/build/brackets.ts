// What brackets tell about code that may not parse.
import jsTokens from 'js-tokens';

interface Token {
  text: string;
  offset: number;
}

const DEEPEST_BRACKETS = 1000;
const LONGEST_CHAIN = 10_000;

/** Lists, statements, sums and unions may be of any length: compilers do not recurse on them. */
const BREAKS_A_CHAIN = new Set([',', ';', '+', '++', '+=', '|', '||', '\n']);

/**
 * Where a file nests too deeply to be worth compiling, in brackets or in a chain such as `!!!!a`. This
 * spares the seconds and the memory in which esbuild would fail. What it misses, the supervisor stops.
 */
export function tooDeepAt(source: string): number | undefined {
  // Counting is far quicker than scanning, and clears nearly every file.
  if (source.length <= LONGEST_CHAIN && source.split(/[([{]/).length <= DEEPEST_BRACKETS) return undefined;
  let depth = 0;
  let chain = 0;
  for (const token of scan(source)) {
    depth = Math.max(0, depth + Number(opens(token)) - Number(closes(token)));
    chain = BREAKS_A_CHAIN.has(token.text) ? 0 : chain + 1;
    if (depth > DEEPEST_BRACKETS || chain > LONGEST_CHAIN) return token.offset;
  }
  return undefined;
}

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

/** Leaves out spaces and comments. The scanner guesses what a `/` means, so no mark may rest on one token. */
function* scan(source: string): Generator<Token> {
  let offset = 0;
  for (const { type, value } of jsTokens(source)) {
    if (type === 'LineTerminatorSequence') yield { text: '\n', offset };
    else if (type !== 'WhiteSpace' && !type.endsWith('Comment')) yield { text: value, offset };
    offset += value.length;
  }
}

function opens({ text }: Token): boolean {
  return text === '(' || text === '[' || text === '{';
}

function closes({ text }: Token): boolean {
  return text === ')' || text === ']' || text === '}';
}
