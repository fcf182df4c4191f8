// Cuts an author's code into the passages that could give an answer away: functions, tests and tables.

import { type Node, visitorKeys } from 'oxc-parser';
import { type FunctionPassage, GIVEN_MARK, type Passage, UNNAMED } from '../../../model/passage.ts';
import { HIDDEN_TAG } from '../../../model/rubric.ts';
import { tokensOf } from '../../../support/tokens.ts';
import { parseCode } from '../imports.ts';

const CONTROL_FLOW = /^(?:For|ForIn|ForOf|While|DoWhile|If|Switch|Try)Statement$/;

export interface TestPassage extends Passage {
  isTaggedHidden: boolean;
}

export function functionsIn(path: string, text: string): FunctionPassage[] {
  const { program, passage, isMarked } = parse(path, text);
  const found: FunctionPassage[] = [];
  walk(program, (node, above) => {
    const body = isFunction(node) ? node.body : above.length === 1 && CONTROL_FLOW.test(node.type) && node;
    if (!body) return;
    const isNested = above.some(isFunction);
    // A function that is passed on, as in `const f = memo(() => ...)`, takes the name of what holds it.
    const holder = [...(isNested ? above.slice(-1) : above), node].findLast(nameOf);
    if (isNested && !holder) return;
    const statements: Node[] = body.type === 'BlockStatement' ? body.body : [];
    const { tokens, ...place } = passage((holder && nameOf(holder)) ?? UNNAMED, body);
    const { start } = holder && 'id' in holder && holder.id ? holder.id : (holder ?? node);
    found.push({
      ...place,
      tokens,
      declaration: passage('', { start, end: body.end }).tokens,
      isTopLevel: !isNested && !above.some(({ type }) => type === 'ClassBody'),
      isMarkedGiven: [...above.slice(1), node].some(isMarked),
      throws: statements
        .filter(({ type }) => type === 'ThrowStatement')
        .map((one) => passage('', one).tokens),
    });
  });
  return found;
}

/** What makes each test what it is, by its typed title: its table if it has one, or else its body. */
export function testPassagesIn(path: string, text: string): TestPassage[] {
  const { program, passage, comments } = parse(path, text);
  const isFileHidden = comments.some(({ value }) => /@module-tag\s+(\S+)/.exec(value)?.[1] === HIDDEN_TAG);
  const found: TestPassage[] = [];
  walk(program, (node, above) => {
    if (node.type !== 'CallExpression') return;
    const { callee } = node;
    const [title, ...rest] = node.arguments;
    const body = rest.find(isFunction)?.body;
    if (title?.type !== 'Literal' || typeof title.value !== 'string' || !body) return;
    if (/^[xf]?(?:describe|context|suite)\b/.test(text.slice(callee.start, callee.end))) return;
    const table = callee.type === 'CallExpression' ? callee.arguments[0] : undefined;
    found.push({
      ...passage(title.value, table ?? (callee.type === 'TaggedTemplateExpression' ? callee.quasi : body)),
      isTaggedHidden: isFileHidden || [...above, node].some(hasHiddenTag),
    });
  });
  return found;
}

/** The arrays and objects that a file names at its top, such as a table of cases. */
export function tablesIn(path: string, text: string): Passage[] {
  const { program, passage } = parse(path, text);
  const found: Passage[] = [];
  walk(program, (node, above) => {
    if (node.type !== 'ArrayExpression' && node.type !== 'ObjectExpression') return;
    const holder = above.findLast(({ type }) => !type.startsWith('TS'));
    if (holder?.type === 'VariableDeclarator' && !above.some(isFunction))
      found.push(passage(nameOf(holder) ?? UNNAMED, node));
  });
  return found;
}

/** The functions, classes and constants that a file declares at its top. */
export function declarationsIn(path: string, text: string): Passage[] {
  const { program, passage } = parse(path, text);
  const found: Passage[] = [];
  walk(program, (node, above) => {
    const isDeclaration = /^(?:FunctionDeclaration|ClassDeclaration|VariableDeclarator)$/.test(node.type);
    const name = isDeclaration && !above.some(isFunction) && nameOf(node);
    if (name) found.push(passage(name, node));
  });
  return found;
}

export function namesUsedIn(path: string, text: string): Set<string> {
  const names = new Set<string>();
  walk(parseCode(path, text).program, (node, above) => {
    if (node.type !== 'Identifier' && node.type !== 'JSXIdentifier') return;
    const outer = above.findLast(({ type }) => type !== 'Property' && type !== 'ObjectExpression');
    const isPassedOn =
      /^(?:Import|Export)/.test(outer?.type ?? '') ||
      (outer?.type === 'AssignmentExpression' &&
        /^(?:module\.)?exports\b/.test(text.slice(outer.start, outer.end)));
    if (!isPassedOn && !above.some((one) => nameOf(one) === node.name && !isPlainValue(one)))
      names.add(node.name);
  });
  return names;
}

/** The functions whose answer a test asserts with nothing else at work, as in `expect(total([1, 2]))`. */
export function namesAssertedIn(path: string, text: string): Set<string> {
  const names = new Set<string>();
  const isAssertion = ({ start, end }: Node): boolean => /^(?:await )?expect\(/.test(text.slice(start, end));
  walk(parseCode(path, text).program, (node, above) => {
    if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier' || node.callee.name !== 'expect')
      return;
    const [first] = node.arguments;
    const subject = first?.type === 'AwaitExpression' ? first.argument : first;
    if (subject?.type !== 'CallExpression' || !subject.arguments.every(isWrittenOut)) return;
    const body = above.findLast(isFunction)?.body;
    const earlier: Node[] =
      body?.type === 'BlockStatement' ? body.body.filter(({ start }) => start <= node.start) : [];
    const callee = subject.callee.type === 'MemberExpression' ? subject.callee.property : subject.callee;
    if (callee.type === 'Identifier' && earlier.every(isAssertion)) names.add(callee.name);
  });
  return names;
}

/** The text of each string, each fixed part of a template, and each regular expression without its escapes. */
export function stringsIn(path: string, text: string): string[] {
  const strings: string[] = [];
  walk(parseCode(path, text).program, (node, above) => {
    if (/^(?:Import|ExportAll|ExportNamed)Declaration$/.test(above.at(-1)?.type ?? '')) return;
    if (node.type === 'TemplateElement') strings.push(node.value.cooked ?? '');
    if (node.type !== 'Literal') return;
    if ('regex' in node) strings.push(node.regex.pattern.replace(/[\\^$]/g, ''));
    else if (typeof node.value === 'string') strings.push(node.value);
  });
  return strings;
}

/** Visits every node, with the nodes that hold it, outermost first. */
export function walk(
  node: Node,
  visit: (node: Node, above: readonly Node[]) => void,
  above: Node[] = [],
): void {
  visit(node, above);
  above.push(node);
  for (const key of visitorKeys[node.type] ?? []) {
    for (const child of [Reflect.get(node, key) as Node | (Node | null)[] | null].flat())
      if (child) walk(child, visit, above);
  }
  above.pop();
}

export function isFunction<T extends Node>(node: T): node is T & { body: Node | null } {
  return /^(?:FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node.type);
}

/** The name that a node declares or assigns to. */
function nameOf(node: Node): string | undefined {
  const assigned = node.type === 'AssignmentExpression' ? node.left : undefined;
  const target = assigned?.type === 'MemberExpression' ? assigned.property : assigned;
  const name = target ?? ('key' in node ? node.key : 'id' in node ? node.id : undefined);
  return name && 'name' in name && typeof name.name === 'string' ? name.name : undefined;
}

/** A property such as `{ random }`, which uses a name and declares no function. */
function isPlainValue(node: Node): boolean {
  return node.type === 'Property' && !isFunction(node.value);
}

function isWrittenOut(node: Node): boolean {
  let isFixed = true;
  walk(node, (inner, above) => {
    const holder = above.at(-1);
    const isKey = holder?.type === 'Property' && holder.key === inner && !holder.shorthand;
    if (inner.type === 'Identifier' && !isKey) isFixed = false;
  });
  return isFixed;
}

function hasHiddenTag(node: Node): boolean {
  const options = node.type === 'CallExpression' ? node.arguments[1] : undefined;
  const tags =
    options?.type === 'ObjectExpression'
      ? options.properties.find((one) => nameOf(one) === 'tags')
      : undefined;
  if (tags?.type !== 'Property') return false;
  const listed = tags.value.type === 'ArrayExpression' ? tags.value.elements : [tags.value];
  return listed.some((tag) => tag?.type === 'Literal' && tag.value === HIDDEN_TAG);
}

function parse(path: string, text: string) {
  const { program, comments } = parseCode(path, text);
  let bare = text;
  for (const { start, end } of comments)
    bare = bare.slice(0, start) + ' '.repeat(end - start) + bare.slice(end);
  const passage = (name: string, { start, end }: Pick<Node, 'start' | 'end'>): Passage => ({
    name,
    line: text.slice(0, start).split('\n').length,
    tokens: tokensOf(bare.slice(start, end)),
  });
  const marked = comments
    .filter(({ value }) => GIVEN_MARK.test(value))
    .map(({ end }) => end + bare.slice(end).search(/\S/));
  return { program, comments, passage, isMarked: ({ start }: Node): boolean => marked.includes(start) };
}
