// A lexer that accepts any text, so that code which does not parse is still compared.
import { java } from '../../languages/java/lexicon.ts';
import { javascript } from '../../languages/javascript/lexicon.ts';
import type { Lexicon, Quoting } from '../../languages/lexicon.ts';
import { python } from '../../languages/python/lexicon.ts';

export interface Token {
  kind: 'name' | 'keyword' | 'number' | 'text' | 'mark' | 'comment';
  /** A string or comment is without its delimiters. */
  text: string;
  file: string;
  line: number;
  /** How far its line is indented, if it is the first on it, and otherwise -1. */
  indent: number;
  /** It is in a passage of the starter. */
  isGiven: boolean;
  /** It is in a function that nothing calls. */
  isUncalled: boolean;
}

const LEXICONS = [javascript, python, java];
const NOT_WRITTEN_BY_HAND = /(^|\/)(node_modules|__pycache__|__MACOSX|\.?venv|site-packages)\/|\.min\.\w+$/;
const CODE = /([\p{L}_$][\p{L}\p{N}_$]*)|(\d[\w.]*)|[=!]==?|=>|->|\+\+|--|&&|\|\||[-+*/%<>]=|\S/u;
/** Nobody writes a longer file by hand, and the rest of it is not read. */
const MOST_CHARACTERS = 500_000;
const KINDS_AFTER_QUOTINGS = ['name', 'number'] as const;
const patterns = new Map<Lexicon | Quoting, RegExp>();

export function lexiconOf(path: string): Lexicon | undefined {
  if (NOT_WRITTEN_BY_HAND.test(path)) return undefined;
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
  return LEXICONS.find(({ extensions }) => extensions.includes(extension));
}

/** Whether a file is source code in a language that can be compared. */
export function isComparable(path: string): boolean {
  return lexiconOf(path) !== undefined;
}

export function tokenize(file: string, source: string, lexicon: Lexicon): Token[] {
  const text = source
    .slice(0, MOST_CHARACTERS)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');
  const { quotings, keywords } = lexicon;
  const pattern = new RegExp(patternOf(lexicon));
  const tokens: Token[] = [];
  // Without this, a text of nothing but openings would be searched to its end for each one.
  const unclosedUntil = new Map<Quoting, number>();
  let [line, lineStart, lineEnd, end] = [1, 0, text.indexOf('\n'), -1];

  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    for (; lineEnd >= 0 && lineEnd < match.index; lineEnd = text.indexOf('\n', lineStart)) {
      line++;
      lineStart = lineEnd + 1;
    }
    const indent = end <= lineStart ? match.index - lineStart : -1;
    const token: Token = {
      kind: 'mark',
      text: match[0],
      file,
      line,
      indent,
      isGiven: false,
      isUncalled: false,
    };
    tokens.push(token);
    let group = 0;
    while (group + 1 < match.length && match[group + 1] === undefined) group++;
    const quoting = quotings[group];
    if (!quoting) {
      token.kind = keywords.has(token.text)
        ? 'keyword'
        : (KINDS_AFTER_QUOTINGS[group - quotings.length] ?? 'mark');
    } else if (match.index >= (unclosedUntil.get(quoting) ?? 0)) {
      const { at, after } = findClose(text, pattern.lastIndex, quoting);
      if (after === undefined) unclosedUntil.set(quoting, at);
      else {
        token.kind = quoting.kind;
        token.text = text.slice(pattern.lastIndex, at);
        pattern.lastIndex = after;
        if (quoting.holes) openHoles(token, quoting.holes, lexicon, tokens);
      }
    }
    end = pattern.lastIndex;
  }
  return tokens;
}

function patternOf(lexicon: Lexicon): RegExp {
  const openings = lexicon.quotings.map(({ open }) => `(${open.source})|`).join('');
  const pattern = patterns.get(lexicon) ?? new RegExp(openings + CODE.source, 'gu');
  patterns.set(lexicon, pattern);
  return pattern;
}

/** Where the search stopped, and where the code goes on if it stopped at the closing delimiter. */
function findClose(text: string, from: number, quoting: Quoting): { at: number; after?: number } {
  const escaped = quoting.kind === 'text' ? '|(\\\\[^])' : '';
  const pattern =
    patterns.get(quoting) ??
    new RegExp(`(${quoting.close.source})${escaped}${quoting.multiline ? '' : '|\\n'}`, 'gm');
  patterns.set(quoting, pattern);
  pattern.lastIndex = from;
  let match = pattern.exec(text);
  while (match?.[2]) match = pattern.exec(text);
  if (!match) return { at: text.length };
  return match[1] === undefined ? { at: match.index } : { at: match.index, after: pattern.lastIndex };
}

/** Moves the code inside a string out of it, to follow it. */
function openHoles(string: Token, holes: RegExp, lexicon: Lexicon, tokens: Token[]): void {
  string.text = string.text.replace(holes, (_, code: string) => {
    for (const token of tokenize(string.file, code, lexicon))
      tokens.push({ ...token, line: string.line, indent: -1 });
    return '';
  });
}
