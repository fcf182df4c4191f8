// What `adopt` reads from one of a project's files.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { type CallExpression, type Node, Visitor } from 'oxc-parser';
import type { DeclaredTest, ProjectFiles } from '../../../model/adoption.ts';
import { groupBy } from '../../../support/lists.ts';
import { decodeText } from '../../../support/text.ts';
import { applyAlias } from '../aliases.ts';
import { stringsIn } from '../authoring/passages.ts';
import { isCode, isMarkup } from '../files.ts';
import { importsIn, parseCode } from '../imports.ts';
import { importsOf, withoutComments } from '../patterns.ts';
import { resolveModule } from '../resolve.ts';

const DECLARES = /^([xf]?)(it|test|specify|describe|context|suite)((?:\.\w+)*)$/;
const IS_GROUP = /^(?:describe|context|suite)$/;
/** Only in code with one of these does a string stand for a file. */
const OPENS_FILES =
  /['"](?:(?:node:)?(?:fs(?:\/promises)?|child_process)|fs-extra|file-system|jsdom|execa|cross-spawn|rewire|proxyquire|esmock|@?babel[-/]core)['"]|\b(?:import|require)\(\s*(?:[^'"\s]|\S+\s*\+)/;

export interface Code {
  path: string;
  text: string;
  /** The project's files that it imports. */
  imports: string[];
  /** What else it imports, Node's own modules included, each with its line. */
  packages: Map<string, number>;
  /** Its strings, but for those of `import` declarations. */
  strings: string[];
  opensFiles: boolean;
  declared: DeclaredTest[];
  /** It declares a test, or a group whose tests a helper may declare. */
  hasTests?: true;
  /** The line of a test or group that switches the others off. */
  onlyLine?: number;
  syntaxError?: { line: number; message: string };
}

export interface Codebase {
  paths: string[];
  has(path: string): boolean;
  read(path: string): Code;
  /** The entries and all that they import, never through a file that `stopsAt` accepts. */
  reach(entries: Iterable<string>, stopsAt?: (path: string) => boolean): Set<string>;
  /** The files that some strings name, as they would be meant near the file `from`. */
  named(from: string, strings: string[]): string[];
}

/** The targets of `aliases` are paths from the project's top. */
export function openCodebase(files: ProjectFiles, aliases: Record<string, string> = {}): Codebase {
  const paths = [...files.keys()];
  const byName = groupBy(paths, (path) => [posix.basename(path), posix.parse(path).name]);
  const known = new Map<string, Code>();
  const resolve = (importer: string, specifier: string): string | undefined => {
    const target = applyAlias(aliases, specifier);
    return target === specifier
      ? resolveModule(paths, importer, specifier)
      : resolveModule(paths, '', `./${target}`);
  };
  const read = (path: string): Code => {
    const textIf = (isKind: typeof isCode): string =>
      isKind(path) ? decodeText(files.get(path) as Buffer) : '';
    const links = (): string[] =>
      importsOf(path, textIf(isMarkup)).flatMap((link) => resolve(path, link) ?? []);
    const code = known.get(path) ?? readCode(path, textIf(isCode), resolve);
    if (!known.has(path)) code.imports.push(...links());
    known.set(path, code);
    return code;
  };
  return {
    paths,
    has: (path) => files.has(path),
    read,
    reach(entries, stopsAt = () => false) {
      const reached = new Set(entries);
      for (const path of reached)
        for (const next of read(path).imports) if (!stopsAt(next)) reached.add(next);
      return reached;
    },
    named(from, strings) {
      const words = new Set(strings.flatMap((text) => text.split(/[\s/\\"'<>|]+/)));
      const addsExtension = strings.some((text) => /^\.\w+$/.test(text));
      const found = [...words].flatMap((word) => {
        const isPath = addsExtension || strings.some((text) => text.endsWith(`/${word}`));
        const namesakes = (byName.get(word) ?? []).filter(
          (path) => path !== from && (isPath || posix.basename(path) === word),
        );
        const costs = namesakes.map((path) => distance(from, path, words));
        return namesakes.filter((_, index) => costs[index] === Math.min(...costs));
      });
      return [...new Set(found)];
    },
  };
}

/** How far apart two files are. A folder on the way down costs nothing if it is named, and much if it is not. */
function distance(from: string, to: string, words: Set<string>): number {
  const steps = posix
    .relative(posix.dirname(`/${from}`), posix.dirname(`/${to}`))
    .split('/')
    .filter(Boolean);
  return steps.reduce((sum, step) => sum + (step === '..' ? 1 : words.has(step) ? 0 : 100), 0);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function readCode(
  path: string,
  text: string,
  resolve: (from: string, specifier: string) => string | undefined,
): Code {
  const opensFiles = OPENS_FILES.test(withoutComments(text));
  const code: Code = { path, text, imports: [], packages: new Map(), strings: [], opensFiles, declared: [] };
  if (text === '') return code;
  for (const { specifier, start, isType } of importsIn(path, text)) {
    const file = resolve(path, specifier.replace(/\?.*/s, ''));
    if (file) code.imports.push(file);
    else if (!isType && !/^[./#]/.test(specifier)) code.packages.set(specifier, lineAt(text, start));
  }
  code.strings = stringsIn(path, text).filter((one) => !code.packages.has(one) && !isBuiltin(one));
  const { program, errors } = parseCode(path, text);
  if (errors[0] && program.body.length === 0)
    code.syntaxError = { line: lineAt(text, errors[0].labels[0]?.start ?? 0), message: errors[0].message };
  let skippedUntil = 0;
  const noteDeclaration = ({ callee, arguments: args, start, end }: CallExpression): void => {
    const head =
      callee.type === 'CallExpression'
        ? callee.callee
        : callee.type === 'TaggedTemplateExpression'
          ? callee.tag
          : callee;
    const [, prefix, name, modifiers = ''] = DECLARES.exec(text.slice(head.start, head.end)) ?? [];
    if (!name || !args.some(({ type }) => type.endsWith('FunctionExpression'))) return;
    if (/\.(?:before|after|extend)/.test(modifiers)) return;
    const line = lineAt(text, start);
    code.hasTests = true;
    if (prefix === 'x' || /\.skip\b/.test(modifiers)) skippedUntil = Math.max(skippedUntil, end);
    if (prefix === 'f' || /\.only\b/.test(modifiers)) code.onlyLine ??= line;
    if (!IS_GROUP.test(name))
      code.declared.push({ title: fixedText(args[0]), line, isSkipped: start < skippedUntil });
  };
  new Visitor({ CallExpression: noteDeclaration }).visit(program);
  return code;
}

function fixedText(node: Node | undefined): string | undefined {
  if (node?.type === 'Literal') return String(node.value);
  return node?.type === 'TemplateLiteral' && node.expressions.length === 0
    ? (node.quasis[0]?.value.cooked ?? undefined)
    : undefined;
}
