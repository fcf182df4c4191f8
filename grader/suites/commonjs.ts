/*
 * Vitest runs every file as a strict ES module. The other runners leave CommonJS to Node's `require`, and Jest
 * compiles ES modules and TypeScript to CommonJS first. This compiles what they would, once for a class.
 */
import { dirname, relative } from 'node:path';
import { transform } from 'esbuild';
import { type Node, Visitor } from 'oxc-parser';
import { isCode, syntaxOf } from '../languages/javascript/files.ts';
import { impliedFiles } from '../languages/javascript/implied-files.ts';
import { DISK, followImports, parseCode } from '../languages/javascript/imports.ts';
import type { Rubric } from '../model/rubric.ts';
import { AssignmentError, messageOf } from '../support/errors.ts';
import { displayPath } from '../support/paths.ts';
import { type CommonJsFile, HOOKS_KEY } from './messages.ts';

const IMPORT = `globalThis[Symbol.for('${HOOKS_KEY}')].importer(__filename)`;
const HOISTED = /^(?:\w+\.)?jest\.(?:mock|unmock)$/;

/** By absolute path: the suites, set-up files and helpers that load through `require`. */
export async function compileCommonJs(rubric: Rubric): Promise<Record<string, CommonJsFile>> {
  const { runner, suites, aliases } = rubric;
  const graph = followImports([...suites, ...impliedFiles(rubric)], { ...DISK, aliases });
  const compiled = await Promise.all(
    [...graph.files]
      .filter((path) => isCode(path) && !relative(dirname(rubric.path), path).includes('node_modules'))
      .map(async (path) => [path, await compile(path, runner === 'jest')] as const),
  );
  return Object.fromEntries(compiled.flatMap(([path, file]) => (file ? [[path, file]] : [])));
}

async function compile(path: string, isJest: boolean): Promise<CommonJsFile | undefined> {
  const text = DISK.read(path);
  const { module } = parseCode(path, text);
  if (syntaxOf(path) === 'js' && !module.hasModuleSyntax && !hasJsx(path, text)) {
    const code = module.dynamicImports.reduceRight(
      (whole, { start }) => whole.slice(0, start) + IMPORT + whole.slice(start + 'import'.length),
      text,
    );
    return { code: isJest ? hoistMocks(code) : code };
  }
  if (!isJest || module.importMetas.length > 0) return undefined;
  try {
    const loader = syntaxOf(path) === 'js' ? 'jsx' : syntaxOf(path);
    const options = {
      loader,
      format: 'cjs',
      target: 'node20',
      jsx: 'automatic',
      sourcemap: 'external',
    } as const;
    const { code, map } = await transform(text, {
      ...options,
      supported: { 'dynamic-import': false },
      logLevel: 'silent',
    });
    return { code: `'use strict';${hoistMocks(code)}`, map };
  } catch (error) {
    // Jest runs a file that awaits at its top level as an ES module, and so does Vitest.
    if (awaitsAtTopLevel(path, text)) return undefined;
    throw new AssignmentError(`${displayPath(path)} does not compile: ${messageOf(error)}`);
  }
}

function hasJsx(path: string, text: string): boolean {
  let isFound = false;
  const found = (): void => {
    isFound = true;
  };
  if (/<\/|\/>/.test(text))
    new Visitor({ JSXElement: found, JSXFragment: found }).visit(parseCode(path, text).program);
  return isFound;
}

function awaitsAtTopLevel(path: string, text: string): boolean {
  let [depth, awaits] = [0, false];
  const enter = (): void => void depth++;
  const leave = (): void => void depth--;
  const functions = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'];
  new Visitor({
    ...Object.fromEntries(
      functions.flatMap((type) => [
        [type, enter],
        [`${type}:exit`, leave],
      ]),
    ),
    AwaitExpression() {
      awaits ||= depth === 0;
    },
  }).visit(parseCode(path, text).program);
  return awaits;
}

/** Jest runs a file's `jest.mock` calls before its imports. Function declarations are hoisted, and no line moves. */
function hoistMocks(code: string): string {
  if (!code.includes('jest.')) return code;
  const calleeOf = (node: Node): Node | undefined =>
    node.type === 'ExpressionStatement' && node.expression.type === 'CallExpression'
      ? node.expression.callee
      : undefined;
  const calls = parseCode('suite.js', code).program.body.flatMap((statement) => {
    const callee = calleeOf(statement);
    return callee && HOISTED.test(code.slice(callee.start, callee.end)) ? [{ statement, callee }] : [];
  });
  let hoisted = code;
  for (const { statement, callee } of calls.toReversed()) {
    const call = code.slice(callee.start, statement.end).replace(/^(?:\w+\.)?jest/, 'globalThis.jest');
    hoisted = `${hoisted.slice(0, statement.start)};function __mock${statement.start}() { ${call} }${hoisted.slice(statement.end)}`;
  }
  return calls.map(({ statement }) => `__mock${statement.start}();`).join('') + hoisted.replace(/^#!/, '//');
}
