// Cuts an author's Python into the passages that could give an answer away. It goes by indentation and needs no
// interpreter, since a JavaScript kit is searched for the Python solution too.
import { type FunctionPassage, GIVEN_MARK, type PassageReader, UNNAMED } from '../../model/passage.ts';
import { tokensOf } from '../../support/tokens.ts';

const COMMENT_OR_STRING =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^\\"\n])*"|'(?:\\[\s\S]|[^\\'\n])*'/g;
const DEFINITION = /^(?:async\s+)?(def|class)\s+([\p{L}\p{N}_]+)/u;
const CONTROL_FLOW = /^(?:for|while|if|elif|else|try|with|match)\b/;
const ONLY_STRINGS = /^(?:[a-z]{0,2}"+\s*)+$/i;

/** A logical line, with the lines that are indented beneath it. */
interface Statement {
  line: number;
  indent: number;
  /** Without comments. */
  code: string;
  /** `code` with each character of a string turned to `"`. */
  masked: string;
  isMarked: boolean;
  body: Statement[];
}

export const pythonPassages: PassageReader = {
  functionsIn: (_path, text) => parse(text).flatMap((statement) => passagesOf(statement, [])),
  namesUsedIn: (_path, text) => new Set(parse(text).flatMap((statement) => namesOf(statement, []))),
  built: (path, text) => ({ path, text: parse(text).map(codeOf).join('\n') }),
  initialiser: '__init__',
};

function passagesOf(statement: Statement, above: Statement[]): FunctionPassage[] {
  const { line, code, masked, body } = statement;
  const inner = body.flatMap((one) => passagesOf(one, [...above, statement]));
  const [, kind, name = UNNAMED] = DEFINITION.exec(masked) ?? [];
  if (kind !== 'def' && !(above.length === 0 && CONTROL_FLOW.test(masked))) return inner;
  const whole = tokensOf(codeOf(statement));
  const passage: FunctionPassage = {
    name,
    line,
    tokens: kind ? whole.slice(tokensOf(code.slice(0, headerLength(masked))).length) : whole,
    declaration: kind ? whole.slice(whole.indexOf(name)) : whole,
    isTopLevel: !above.some((one) => DEFINITION.test(one.masked)),
    isMarkedGiven: [...above, statement].some(({ isMarked }) => isMarked),
    throws: body.filter((one) => /^raise\b/.test(one.masked)).map((one) => tokensOf(one.code)),
  };
  return [passage, ...inner];
}

function namesOf({ masked, body }: Statement, enclosing: string[]): string[] {
  const [, , declared] = DEFINITION.exec(masked) ?? [];
  const own = declared ? [...enclosing, declared] : enclosing;
  const words = /^(?:import|from)\b/.test(masked) ? [] : (masked.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []);
  return [...words.filter((word) => !own.includes(word)), ...body.flatMap((one) => namesOf(one, own))];
}

function codeOf({ indent, code, body }: Statement): string {
  return [' '.repeat(indent) + code, ...body.map(codeOf)].join('\n');
}

/** Up to the colon that lies outside all brackets. */
function headerLength(masked: string): number {
  const colons = [...masked.matchAll(/:/g)].map(({ index }) => index + 1);
  return colons.find((end) => depthOf(masked.slice(0, end)) === 0) ?? masked.length;
}

function depthOf(masked: string): number {
  return (masked.match(/[([{]/g)?.length ?? 0) - (masked.match(/[)\]}]/g)?.length ?? 0);
}

/** Leaves out comments and docstrings. */
function parse(written: string): Statement[] {
  const text = written.replace(/\r\n?/g, '\n');
  const blanked = (mask: (string: string) => string): string =>
    text.replace(COMMENT_OR_STRING, (found) =>
      found.startsWith('#') ? ' '.repeat(found.length) : mask(found),
    );
  const [bare, allMasked] = [blanked((string) => string), blanked((string) => '"'.repeat(string.length))];
  const top: Statement[] = [];
  const open: Statement[] = [];
  let [start, end, line, isMarked] = [0, -1, 1, false];
  for (const physical of allMasked.split('\n')) {
    end += physical.length + 1;
    const whole = allMasked.slice(start, end);
    if (end < text.length && (depthOf(whole) > 0 || whole.endsWith('\\'))) continue;
    const masked = whole.trim();
    const indent = whole.length - whole.trimStart().length;
    const source = text.slice(start, end);
    if (ONLY_STRINGS.test(masked)) {
      const documented = open.at(-1);
      if (documented?.body.length === 0 && GIVEN_MARK.test(source)) documented.isMarked = true;
    } else if (masked === '') {
      isMarked ||= GIVEN_MARK.test(source);
    } else {
      const statement = { line, indent, code: bare.slice(start, end).trim(), masked, isMarked, body: [] };
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      (open.at(-1)?.body ?? top).push(statement);
      open.push(statement);
      // A comment above a decorator is about the function beneath it.
      isMarked &&= masked.startsWith('@');
    }
    line += source.split('\n').length;
    start = end + 1;
  }
  return top;
}
