// Finds a file's statements, and what they declare, from brackets and line breaks alone.
import type { Lexicon } from '../../languages/lexicon.ts';
import type { Token } from './tokens.ts';

/** Positions are in the file's tokens. Each end is the position after the last token. */
export interface Statement {
  from: number;
  /** It includes any block that the statement opens. */
  to: number;
  parent?: Statement;
  /** An update changes a variable that was declared before. */
  kind: 'import' | 'variable' | 'update' | 'function' | 'class' | 'unreachable' | 'other';
  /** The position of the name that it declares or updates. */
  name: number;
}

const OPENING = new Set('([{');
const CLOSING = new Set(')]}');
const CAN_END = new Set([
  ...')]}',
  '++',
  '--',
  'true',
  'false',
  'null',
  'undefined',
  'this',
  'break',
  'continue',
]);
const IN_A_TYPE = new Set('<>[],.?');
const LONGEST_TYPE = 24;
const UPDATES = new Set(['=', '+=', '-=', '*=', '/=', '%=', '++', '--']);
const NEVER_RUNS = /^(if|while) (\( (false|0) \)|(false|0) :)/i;

const markOf = (token?: Token): string => (token?.kind === 'mark' ? token.text : '');

/** The statements of code without comments, in the order that they begin. */
export function outline(tokens: Token[], lexicon: Lexicon): Statement[] {
  const statements =
    lexicon.blocks === 'braces' ? splitByBraces(tokens, lexicon) : splitByIndentation(tokens);
  for (const statement of statements) classify(statement, tokens, lexicon);
  return statements;
}

function splitByBraces(tokens: Token[], lexicon: Lexicon): Statement[] {
  const statements: Statement[] = [];
  const open: { mark: string; owner: Statement }[] = [];
  let current: Statement | undefined;
  for (const [at, token] of tokens.entries()) {
    const mark = markOf(token);
    const inside = open.at(-1);
    const isInBlock = !inside || inside.mark === '{';
    if (inside && CLOSING.has(mark)) current = open.pop()?.owner;
    else if (isInBlock && breaksBefore(token, tokens[at - 1], lexicon)) current = undefined;
    if (!current) {
      current = { from: at, to: at, parent: inside?.owner, kind: 'other', name: -1 };
      statements.push(current);
    }
    current.to = at + 1;
    if (OPENING.has(mark)) open.push({ mark, owner: current });
    if (mark === '{' || (mark === ';' && isInBlock)) current = undefined;
  }
  for (const { owner } of open) owner.to = tokens.length;
  return statements;
}

function breaksBefore(token: Token, previous: Token | undefined, lexicon: Lexicon): boolean {
  if (!previous || token.kind === 'mark' || token.text === 'from') return false;
  if (markOf(previous) === '}') return true;
  if (!lexicon.endsAtLine || token.indent < 0) return false;
  return CAN_END.has(previous.text) || (previous.kind !== 'mark' && previous.kind !== 'keyword');
}

function splitByIndentation(tokens: Token[]): Statement[] {
  const statements: Statement[] = [];
  const open: { indent: number; owner: Statement }[] = [];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    // A definition is never inside brackets, so a bracket that was left open spoils one function only.
    if (token.kind === 'keyword' && (token.text === 'def' || token.text === 'class')) depth = 0;
    if (token.indent >= 0 && depth === 0 && markOf(tokens[at - 1]) !== '\\') {
      for (let last = open.at(-1); last && last.indent >= token.indent; last = open.at(-1)) {
        last.owner.to = at;
        open.pop();
      }
      const owner: Statement = {
        from: at,
        to: tokens.length,
        parent: open.at(-1)?.owner,
        kind: 'other',
        name: -1,
      };
      statements.push(owner);
      open.push({ indent: token.indent, owner });
    }
    if (OPENING.has(markOf(token))) depth++;
    else if (CLOSING.has(markOf(token)) && depth > 0) depth--;
  }
  return statements;
}

function classify(statement: Statement, tokens: Token[], lexicon: Lexicon): void {
  let at = statement.from;
  while (lexicon.modifiers.has(tokens[at]?.text ?? '') || tokens[at]?.text === 'async') at++;
  const first = tokens[at];
  if (!first || at >= statement.to || (first.kind !== 'name' && first.kind !== 'keyword')) return;
  if (lexicon.imports.has(first.text) && !statement.parent) statement.kind = 'import';
  else if (first.text === 'class') statement.kind = 'class';
  else if (neverRuns(at, tokens)) statement.kind = 'unreachable';
  else {
    const name = nameAfter(at, statement, tokens, lexicon);
    if (tokens[name]?.kind !== 'name' || name >= statement.to) return;
    const next = markOf(tokens[name + 1]);
    if (next === '(') {
      if (name === at && (statement.parent?.kind !== 'class' || lexicon.variables !== 'keyword')) return;
      statement.kind = 'function';
    } else if (name === at ? lexicon.variables === 'assignment' && next === '=' : next !== ',') {
      statement.kind = 'variable';
    } else if (name === at && UPDATES.has(next)) statement.kind = 'update';
    else return;
    statement.name = name;
  }
}

function neverRuns(at: number, tokens: Token[]): boolean {
  if (tokens[at]?.kind !== 'keyword') return false;
  const opening = tokens.slice(at, at + 4).map(({ text }) => text);
  return NEVER_RUNS.test(opening.join(' '));
}

/** Skips the keyword or type that begins a declaration, if there is one. */
function nameAfter(start: number, statement: Statement, tokens: Token[], lexicon: Lexicon): number {
  const isDeclarer = lexicon.declarers.has(tokens[start]?.text ?? '');
  if (lexicon.variables !== 'type') return isDeclarer ? start + 1 : start;
  if (!isDeclarer && tokens[start]?.kind !== 'name') return start;
  for (let at = start + 1; at < Math.min(statement.to, start + LONGEST_TYPE); at++) {
    const before = markOf(tokens[at - 1]);
    if (tokens[at]?.kind !== 'name') {
      if (!IN_A_TYPE.has(markOf(tokens[at]))) break;
    } else if (before === '' || before === '>' || before === ']') return at;
  }
  return start;
}
