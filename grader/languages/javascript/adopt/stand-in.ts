/*
 * Stand-ins for a course's helpers, which lie in a folder of their own.
 *
 * A helper that reads a script and evaluates it keeps its own code, and gets other text to evaluate: a line that
 * makes the script's names global, as the script itself would have. The names lead into the sandbox. They are the
 * ones that the reference declares, so a student cannot add an `expect` of their own.
 */
import { posix } from 'node:path';
import MagicString from 'magic-string';
import { type Node, Visitor } from 'oxc-parser';
import { importsIn, parseCode } from '../imports.ts';
import { withoutComments } from '../patterns.ts';
import type { Code } from './code.ts';
import { DOM_PACKAGE } from './environment.ts';

const READS = /(?:^|\.)(readFile|transformFile)(Sync)?$/;
const EVALUATES = /\beval\b|\bFunction\(|\.runIn\w+Context\(|['"](?:node:)?vm['"]|\b_compile\(/;
const NAMES_DATA = /\.(?:html?|css|json|txt|csv)['"`]/;
const COMPILER_PACKAGE = /^@?babel[-/]core$/;

export function evaluatesText({ text, packages }: Code): boolean {
  const isEvaluated =
    EVALUATES.test(withoutComments(text)) || [...packages.keys()].some((name) => DOM_PACKAGE.test(name));
  return isEvaluated && /\b(?:readFile|transformFile)(?:Sync)?\(/.test(text);
}

export function needsOldTools({ packages, text }: Code): boolean {
  return (
    /\bjsdom\.(?:env|jsdom)\(/.test(text) ||
    [...packages.keys()].some((name) => name === 'mocha-jsdom' || COMPILER_PACKAGE.test(name))
  );
}

/** `pages` is the HTML that the tests look at. `toProject` leads from the top of the stand-ins to the project's. */
export function writeStandIn(helper: Code, scripts: Code[], pages: string[], toProject: string): string {
  const { path, text } = helper;
  const folder = posix.dirname(path);
  const way = (target: string): string => posix.join(posix.relative(`/${folder}`, '/'), toProject, target);
  const edited = new MagicString(text);
  const { program } = parseCode(path, text);
  const dropped = scripts.length > 0 ? statementsUsing(program.body, helper, DOM_PACKAGE) : [];
  const hasPage = dropped.length > 0;
  if (scripts.length > 0)
    dropped.push(
      ...program.body.filter(
        (node) => importsAny(node, helper, COMPILER_PACKAGE) && !/\.transform(?:Sync)?\(/.test(text),
      ),
    );
  const isKept = ({ start }: { start: number }): boolean =>
    !dropped.some((node) => node.start <= start && start < node.end);

  for (const { specifier, start } of importsIn(path, text).filter(isKept)) {
    if (specifier.startsWith('.'))
      edited.update(start, start + specifier.length, way(posix.join(folder, specifier)));
  }
  for (const match of text.matchAll(
    /(?<!(?:const|let|var)\s+)\b__dirname\b|\bimport\.meta\.(?:url|dirname)\b/g,
  )) {
    const isOwn = match[0] === '__dirname' && /(?:const|let|var)\s+__dirname\b/.test(text);
    if (isOwn || !isKept({ start: match.index })) continue;
    const moved = match[0].endsWith('url')
      ? `new URL(${JSON.stringify(way(path))}, import.meta.url).href`
      : `require('node:path').join(${match[0]}, ${JSON.stringify(way(folder))})`;
    edited.update(match.index, match.index + match[0].length, moved);
  }
  new Visitor({
    CallExpression(call) {
      const [, verb] = READS.exec(text.slice(call.callee.start, call.callee.end)) ?? [];
      const [file] = call.arguments;
      if (!verb || !file || scripts.length === 0 || !isKept(call)) return;
      const given = edited.slice(file.start, file.end);
      if (NAMES_DATA.test(given)) return;
      const instead =
        verb === 'readFile'
          ? `standInText(${given}) ?? ${edited.slice(call.start, call.end)}`
          : `{ code: standInText(${given}) }`;
      edited.overwrite(call.start, call.end, `(${instead})`);
    },
  }).visit(program);
  for (const { start, end } of dropped) edited.remove(start, end);

  const heading = `// Loaded in place of ${path} when grading. If you change that file, change this one too.\n`;
  if (scripts.length === 0) return heading + edited.toString();
  // The helper's page would have evaluated the scripts.
  const [html] = pages.filter((one) => /\.html?$/i.test(one));
  const lines = [
    html
      ? `document.documentElement.innerHTML = require('node:fs').readFileSync(require('node:path').join(__dirname, ${JSON.stringify(way(html))}), 'utf8');`
      : 'globalThis.window ??= globalThis;',
    ...scripts.map((script) => `standInText(${JSON.stringify(script.path)});\nstandIns.at(-1)(globalThis);`),
    ...(html
      ? [
          "document.dispatchEvent(new Event('DOMContentLoaded', { bubbles: true }));",
          "window.dispatchEvent(new Event('load'));",
        ]
      : []),
  ];
  const page = hasPage ? `\n${lines.join('\n')}\n` : '';
  return `${heading}${edited.toString().trim()};\n${page}\n${standInFunction(scripts, way)}`.replace(
    /;;\n/,
    ';\n',
  );
}

function standInFunction(scripts: Code[], way: (target: string) => string): string {
  const rows = scripts
    .toSorted((a, b) => b.path.length - a.path.length)
    .map(
      (script) =>
        `    [${JSON.stringify(`/${script.path}`)}, require.resolve(${JSON.stringify(way(script.path))}), ${JSON.stringify(globalNames(script))}],`,
    );
  return `/** Gives text that, wherever it is evaluated, runs a student's script in the sandbox and makes its names global. */
function standInText(path) {
  // Each script, with the names that the tests may use.
  const scripts = [
${rows.join('\n')}
  ];
  const [, file, names] = scripts.find(([ending]) => \`/\${decodeURI(path)}\`.replaceAll('\\\\', '/').endsWith(ending)) ?? [];
  if (!file) return undefined;
  const bind = (scope) => {
    delete require.cache[file];
    const script = require(file);
    for (const name of names.filter((one) => one in script)) {
      const [get, set] = [() => script[name], (value) => void (script[name] = value)];
      Object.defineProperty(scope, name, { get, set, enumerable: true, configurable: true });
    }
  };
  globalThis.standIns = [...(globalThis.standIns ?? []), bind];
  return \`;globalThis.constructor.constructor('return standIns')()[\${standIns.length - 1}](globalThis);\\n\`;
}
`;
}

/** The names that a script declares at its top level, or assigns to without declaring. */
function globalNames({ path, text }: Code): string[] {
  const { program } = parseCode(path, text);
  const assigned = Array.from(text.matchAll(/^\s*([\w$]+)\s*=[^=>]/gm), ([, name = '']) => name).filter(
    (name) => !new RegExp(`\\b(?:const|let|var)\\s+${name.replaceAll('$', '\\$')}\\b`).test(text),
  );
  return [...new Set([...program.body.flatMap((node) => declaredBy(node)), ...assigned])];
}

/** The statements that import a package of some kind, and those that use what these declare. */
function statementsUsing(statements: Node[], code: Code, kind: RegExp): Node[] {
  const names = new Set<string>();
  return statements.filter((node) => {
    const words = code.text.slice(node.start, node.end).match(/[\w$]+/g) ?? [];
    if (!importsAny(node, code, kind) && !words.some((word) => names.has(word))) return false;
    for (const name of declaredBy(node)) names.add(name);
    return true;
  });
}

function importsAny({ start, end }: Node, { path, text }: Code, kind: RegExp): boolean {
  return importsIn(path, text).some(
    (one) => start <= one.start && one.start < end && kind.test(one.specifier),
  );
}

function declaredBy(node: Node | null): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'VariableDeclarator':
      return declaredBy(node.id);
    case 'VariableDeclaration':
      return node.declarations.flatMap(declaredBy);
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => local.name);
    case 'ObjectPattern':
      return node.properties.flatMap((one) => declaredBy(one.type === 'Property' ? one.value : one.argument));
    case 'ArrayPattern':
      return node.elements.flatMap(declaredBy);
    default:
      return [];
  }
}
