// Takes the hidden tests out of a suite that students receive. It cuts only whole statements whose titles are
// typed out, and says so where anything of a hidden test might stay behind.

import type { Node } from 'oxc-parser';
import type { PlannedTest } from '../../../model/run.ts';
import { fitsPattern } from '../../../support/words.ts';
import { importsIn, parseCode } from '../imports.ts';
import { isFunction, namesUsedIn, walk } from './passages.ts';

const DECLARES_TEST = /^(?:\w+\.)?(?:[xf]?(?:it|test|describe|context|specify)|suite)\b/;
/** What a table's row is put in place of. */
const PLACEHOLDER = /%[sdifjoOcp#$]|\$[\w#][\w.]*/;

type Test = Pick<PlannedTest, 'titles' | 'hidden'>;

export interface Cut {
  text: string;
  /** Each completes a sentence that opens with the file's name. With any, `text` is not safe to hand out. */
  leftovers: string[];
}

export interface Secrets {
  /** The suite's tests that run. */
  tests: Test[];
  /** Whether the rubric hides a test or group with these titles, even if it does not run. */
  hides(titles: string[]): boolean;
  /** Whether an import leads to a file that students get only if a public test uses it. */
  isSecret(specifier: string): boolean;
}

export function withoutHiddenTests(path: string, text: string, { tests, hides, isSecret }: Secrets): Cut {
  const uncut = new Set(tests.filter(({ hidden }) => hidden));
  const spans: [start: number, end: number][] = [];
  const visit = (statements: Node[], opening: number, among: Test[], above: string[]): void =>
    statements.forEach((statement, index) => {
      const declared = declarationOf(statement, text);
      if (!declared) return;
      const [depth, typed] = [above.length, [...above, declared.parts.join('…')]];
      const own = among.filter(
        ({ titles }) => depth < titles.length && fitsPattern(titles[depth] as string, declared.parts),
      );
      if (own.length > 0 ? own.every(({ hidden }) => hidden) : hides(typed)) {
        // The comments above a test, and after it on its last line, go with it.
        const previous = statements[index - 1];
        spans.push([previous ? endOfLine(text, previous) : opening, endOfLine(text, statement)]);
        for (const test of own) uncut.delete(test);
      } else if (declared.body?.type === 'BlockStatement') {
        visit(declared.body.body, declared.body.start + 1, own, typed);
      }
    });
  visit(parseCode(path, text).program.body, 0, tests, []);
  const kept = spans.reduceRight((rest, [start, end]) => rest.slice(0, start) + rest.slice(end), text);
  const [first] = uncut;
  const leftovers = first
    ? [`holds the hidden test "${first.titles.join(' > ')}", which cannot be cut out from among the others`]
    : orphansIn(path, text, kept, isSecret).map((name) => `holds ${name}, which only hidden tests use`);
  return { text: kept, leftovers };
}

/** The typed parts of the title, and the body, of a statement such as `it('adds', () => {})`. */
function declarationOf(statement: Node, text: string): { parts: string[]; body?: Node | null } | undefined {
  if (statement.type !== 'ExpressionStatement') return undefined;
  const { expression } = statement;
  const call = expression.type === 'AwaitExpression' ? expression.argument : expression;
  if (call.type !== 'CallExpression' || !DECLARES_TEST.test(text.slice(call.start, call.callee.end)))
    return undefined;
  const [title] = call.arguments;
  const hasTable = call.callee.type === 'CallExpression' || call.callee.type === 'TaggedTemplateExpression';
  const typed =
    title?.type === 'TemplateLiteral'
      ? title.quasis.map(({ value }) => value.cooked ?? '')
      : title?.type === 'Literal'
        ? [String(title.value)]
        : undefined;
  const parts = hasTable ? typed?.flatMap((part) => part.split(PLACEHOLDER)) : typed;
  return parts && { parts, body: call.arguments.find(isFunction)?.body };
}

function endOfLine(text: string, { end }: Node): number {
  return end + (/^[ \t]*\/\/.*/.exec(text.slice(end))?.[0].length ?? 0);
}

/** The tables, helpers and imports that nothing uses once the hidden tests are gone. */
function orphansIn(
  path: string,
  whole: string,
  kept: string,
  isSecret: (specifier: string) => boolean,
): string[] {
  const before = namesUsedIn(path, whole);
  const [names, used] = [new Set<string>(), new Set<string>()];
  walk(parseCode(path, kept).program, (node, above) => {
    if (node.type !== 'Identifier' && node.type !== 'JSXIdentifier') return;
    const binder = above.findLast((one) => binds(one, node));
    const parent = above.at(-1);
    const isMember = parent?.type === 'MemberExpression' && parent.property === node && !parent.computed;
    if (!binder) return void (isMember || used.add(node.name));
    const imports = importsIn(path, kept).filter(({ start }) => binder.start < start && start < binder.end);
    const isEmpty = binder.type === 'VariableDeclarator' && !binder.init;
    if (!isEmpty && (imports.length === 0 || imports.some(({ specifier }) => isSecret(specifier))))
      names.add(node.name);
  });
  return [...names].filter((name) => before.has(name) && !used.has(name));
}

/** Whether a node gives the name its value. */
function binds(node: Node, { start, end }: Node): boolean {
  if (node.type === 'ImportDeclaration') return true;
  const target = node.type === 'AssignmentExpression' ? node.left : 'id' in node ? node.id : undefined;
  return Boolean(target && target.type !== 'MemberExpression' && target.start <= start && end <= target.end);
}
