import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { AssignmentError } from '../../support/errors.ts';
import type { FieldPath, Mistake } from './mistakes.ts';

export interface JsonDocument {
  value: unknown;
  /** Fields that were given twice. `JSON.parse` keeps the last without a word. */
  repeats: Mistake[];
  /** The line of a field, or of its nearest parent where the field is absent. */
  lineOf(field: FieldPath): number;
}

const MAX_DEPTH = 50;
const MAX_TOKEN = 40;

const SYNTAX_ADVICE: Record<string, string> = {
  CommaExpected: 'a comma is missing before it',
  ColonExpected: 'a colon is missing before it',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  PropertyNameExpected: 'a field name in double quotes belongs there (the last field takes no comma)',
  ValueExpected: 'a value belongs there (the last item of a list takes no comma)',
  EndOfFileExpected: 'the JSON has already ended',
  InvalidCommentToken: 'JSON has no comments',
  InvalidEscapeCharacter: 'a backslash must be doubled (paths can use /)',
  UnexpectedEndOfString: 'its closing quote is missing',
  InvalidCharacter: 'a tab or line break inside quotes must be written as \\t or \\n',
  InvalidSymbol: 'JSON allows only digits, true, false and null outside straight double quotes',
};

/** Parses strict JSON and keeps the positions. `name` is what a syntax error calls the file. */
export function parseJson(source: string, name: string): JsonDocument {
  const text = source.replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw new AssignmentError(`${name}: the file is empty, but it must hold JSON.`);
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const errors: ParseError[] = [];
  const tree = parseNodes(text, errors, name);
  // Errors after the first are mostly its echoes.
  const [error] = errors;
  if (error || !tree) {
    const { offset = 0, length = 0 } = error ?? {};
    const token = text.slice(offset, offset + Math.min(length, MAX_TOKEN)).replace(/\p{Cc}/gu, ' ');
    const found = length > 0 ? `\`${token}\`` : 'the end of the file';
    const advice = (error && SYNTAX_ADVICE[printParseErrorCode(error.error)]) ?? 'it is not a JSON value';
    throw new AssignmentError(`${name}:${lineAt(offset)}: the JSON breaks at ${found}: ${advice}.`);
  }
  const lineOf = (field: FieldPath): number => {
    const node = field.length === 0 ? tree : findNodeAtLocation(tree, field);
    return node ? lineAt(node.offset) : lineOf(field.slice(0, -1));
  };
  return { value: JSON.parse(text), repeats: findRepeats(tree, []), lineOf };
}

function parseNodes(text: string, errors: ParseError[], name: string): Node | undefined {
  try {
    return parseTree(text, errors, { disallowComments: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new AssignmentError(`${name}: the JSON is nested too deeply.`);
  }
}

function findRepeats(node: Node, field: FieldPath): Mistake[] {
  const children = field.length < MAX_DEPTH ? (node.children ?? []) : [];
  if (node.type === 'array') return children.flatMap((item, index) => findRepeats(item, [...field, index]));
  const seen = new Set<string>();
  return children.flatMap(({ children: [key, value] = [] }) => {
    const inner = [...field, key?.value];
    if (seen.has(key?.value))
      return [{ field: inner, problem: 'is given twice, but it may appear only once' }];
    seen.add(key?.value);
    return value ? findRepeats(value, inner) : [];
  });
}
