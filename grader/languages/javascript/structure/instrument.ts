import MagicString from 'magic-string';
import { SITE_COUNTER } from '../../../model/program.ts';
import type { Codebase, File } from './analysis/codebase.ts';
import { anchorOf, isStatement } from './anchor.ts';
import type { Probe } from './constructs/construct.ts';
import { keyName } from './syntax/names.ts';
import { append, CLASSES, closest, FOR_LOOPS, FUNCTIONS, is, type Node, unwrap } from './syntax/tree.ts';

/** A probe, and the number that it reports. */
export type Site = Probe & { id: number };

/** Each link of `a[0][0][0]...` copies those before it, so a long chain would swell the file. */
const LONGEST_COPIED_PATH = 60;

const STATEMENT_LISTS = ['Program', 'BlockStatement', 'StaticBlock', 'SwitchCase', 'TSModuleBlock'] as const;

const ENDED_BY_SEMICOLON = [
  'ExpressionStatement',
  'VariableDeclaration',
  'ReturnStatement',
  'ThrowStatement',
  'PropertyDefinition',
  'AccessorProperty',
  'ExportDefaultDeclaration',
  'TSExportAssignment',
] as const;

/** The file with a counter at each site. Nothing inserted has a line break, so line numbers hold. */
export function instrument(file: File, sites: Site[], code: Codebase): string {
  const text = new MagicString(file.source);
  const before = new Map<Node, string[]>();
  const checkedInPlace = new Map<Node, string[]>();

  const countOnEntry = (owner: Node, counter: string): void => {
    const body = is(owner, ...FUNCTIONS, 'CatchClause') ? owner.body : undefined;
    if (is(body, 'BlockStatement')) {
      const lastDirective = body.body.findLast((step) => 'directive' in step && step.directive);
      text.appendLeft(lastDirective?.end ?? body.start + 1, `;${counter};`);
    } else if (body) append(before, body, counter);
  };
  const countBefore = (node: Node, counter: string): void => {
    const anchor = anchorOf(node);
    // Parameters cannot be wrapped, so they are counted just inside the body.
    const isHeader = is(anchor.parent, ...FUNCTIONS, 'CatchClause') && anchor.parent.body !== anchor;
    if (isHeader && anchor.parent) countOnEntry(anchor.parent, counter);
    else append(before, anchor, counter);
  };

  for (const { kind, node, id } of sites) {
    const counter = `${SITE_COUNTER}(${id})`;
    if (kind === 'reach') countBefore(node, counter);
    else if (kind === 'call') countOnEntry(node, counter);
    else if (kind === 'create') {
      // A private field runs for every new object, and no test can see it.
      if (is(node, ...CLASSES)) text.appendLeft(node.body.start + 1, `#${SITE_COUNTER}${id} = ${counter};`);
    } else {
      const isArray = (value: string): string => `globalThis.Array.isArray(${value})`;
      const check = (value: string): string =>
        `${isArray(value)} && ${kind === 'array' ? '' : `${isArray(`${value}[0]`)} && `}${counter}`;
      const path = plainPath(node, code);
      if (path) countBefore(node, `(() => { try { ${check(path)}; } catch {} })()`);
      else if (mayBeSkipped(node)) countBefore(node, counter);
      else append(checkedInPlace, node, check('value'));
    }
  }

  const ended = new Set<Node>();
  const wrap = (node: Node, opening: string, closing: string): void => {
    text.appendRight(node.start, opening).prependLeft(node.end, closing);
  };
  // `x++` may end a line with no semicolon, but `(x++)` would join a next line that starts with a bracket.
  for (const node of [...before.keys(), ...checkedInPlace.keys()].filter((node) => !isStatement(node))) {
    const statement = closest(node, ...ENDED_BY_SEMICOLON);
    if (statement?.end === node.end && !isLoopHead(statement)) ended.add(statement);
  }
  // Parents come first, so inner insertions land inside outer ones.
  for (const node of file.nodes) {
    const counters = before.get(node)?.join(', ');
    if (counters && !isStatement(node)) wrap(node, `(${counters}, `, ')');
    else if (counters && is(node.parent, ...STATEMENT_LISTS))
      text.appendRight(startOf(node), `;${counters};`);
    else if (counters) wrap(node, `{${counters};`, '}');
    if (ended.has(node)) text.prependLeft(node.end, ';');
    const checks = checkedInPlace.get(node)?.join(', ');
    if (checks) wrap(node, `${startsStatement(node) ? '0, ' : ''}(((value) => (${checks}, value))((`, ')))');
  }
  return text.toString();
}

/** The source of an expression such as `game.board[lake]`, which is safe to read an extra time. */
function plainPath(expression: Node, code: Codebase): string | undefined {
  const node = unwrap(expression);
  if (node.end - node.start > LONGEST_COPIED_PATH) return undefined;
  if (is(node, 'Identifier')) return node.name;
  if (is(node, 'ThisExpression')) return 'this';
  if (is(node, 'Literal')) return typeof node.value === 'number' ? `(${node.value})` : undefined;
  if (!is(node, 'MemberExpression') || code.getters.has(keyName(node) ?? '')) return undefined;
  const object = plainPath(node.object, code);
  const key = is(node.property, 'PrivateIdentifier')
    ? `#${node.property.name}`
    : plainPath(node.property, code);
  return object && key && (node.computed ? `${object}?.[${key}]` : `${object}?.${key}`);
}

/** Wrapping the `a?.b()` of `a?.b().c` would stop the `?.` from skipping the rest. */
function mayBeSkipped(node: Node): boolean {
  if (is(node, 'TSNonNullExpression')) return mayBeSkipped(node.expression);
  if (is(node, 'MemberExpression')) return node.optional || mayBeSkipped(node.object);
  return is(node, 'CallExpression') && (node.optional || mayBeSkipped(node.callee));
}

/** Decorators may come before the `export` at which a statement is said to start. */
function startOf(statement: Node): number {
  const declaration = 'declaration' in statement ? statement.declaration : statement;
  return Math.min(
    statement.start,
    is(declaration, ...CLASSES) ? (declaration.decorators[0]?.start ?? Infinity) : Infinity,
  );
}

/** A bracket put there would join the line above. */
function startsStatement(node: Node): boolean {
  return closest(node, 'ExpressionStatement')?.start === node.start;
}

function isLoopHead(node: Node): boolean {
  return is(node.parent, ...FOR_LOOPS) && node.parent.body !== node;
}
