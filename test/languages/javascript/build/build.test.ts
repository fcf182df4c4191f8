import { runInThisContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { build, exportsOf, load, syntaxErrorOf, thrownAt } from './support.ts';

test('a type error, a missing export or a bad assignment blocks nothing until it runs', async () => {
  const main = await exportsOf({
    'main.ts': `
      import { absent, one } from './other.js';
      import { Unused } from './nowhere';
      const fixed: string = 1;
      export const works = () => one;
      export const callsAbsent = () => absent();
      export const assigns = () => { fixed = 2; };
      export const importsLater = () => import('./nowhere');`,
    'other.js': 'export const one = 1; export { neverDeclared };',
  });
  expect(main.works()).toBe(1);
  expect(main.callsAbsent).toThrow(TypeError);
  expect(main.assigns).toThrow(/constant/);
  await expect(main.importsLater()).rejects.toThrow();
});

test.each([
  ['a class field', 'class A { x?: number }; export default Object.keys(new A());', ['x']],
  ['a declared field', 'class A { declare x: number }; export default Object.keys(new A());', []],
  ['an enum', 'enum E { A, B }; export default [E.B, E[0]];', [1, 'A']],
  ['a namespace', 'namespace N { export const x = 1; }; export default N.x;', 1],
  ['strict mode', 'export default (function () { return this; })() === undefined;', true],
  ['import.meta', 'export default import.meta.url;', 'main.ts'],
  ['leading zeros', "export default ['é', 01, 09, 010];", ['é', 1, 9, 8]],
  ['a #! line', '#!/usr/bin/env node\nexport default 1;', 1],
  [
    "the loader's names",
    'const exports = 1, module = 2, require = 3; export default exports + module + require;',
    6,
  ],
  ['a long string', `export default '${'é '.repeat(500)}'.length;`, 1000],
  ['a long template', `export default String.raw\`${'a '.repeat(500)}\`.length;`, 1000],
  ['brackets in a string', `export default '${'('.repeat(5000)}'.length;`, 5000],
  ['a shadowing class', 'class A {}; export default (() => { class A {}; return A.name; })();', 'A'],
  ['a shadowing arrow', 'const f = 1; export default (() => { const f = () => 1; return f.name; })();', 'f'],
])('runs %s', async (_name, text, expected) => {
  expect((await exportsOf({ 'main.ts': text })).default).toEqual(expected);
});

test.each([
  ['export default class Board { static empty = new Board(); }', 'Board'],
  ['export default function leap() {}', 'leap'],
  ['export default () => 1;', 'default'],
])('%s keeps its name', async (text, name) => {
  expect((await exportsOf({ 'main.ts': text })).default.name).toBe(name);
});

test('links JSON, CommonJS, cycles and dynamic imports', async () => {
  const main = await exportsOf({
    'main.mts': `
      import words from './words.json' with { type: 'json' };
      import double, { half } from './old.cjs';
      import back from './cycle';
      export function one() { return 1; }
      export const values = [words, double(2), half(2), back];
      export const later = async () => (await import('./words.json', { with: { type: 'json' } })).default;`,
    'words.json': '["a"]',
    'old.cjs': 'module.exports = (x) => x * 2; module.exports.half = (x) => x / 2;',
    'cycle.ts': "import { one } from './main.mts'; export default one();",
  });
  expect(main.values).toEqual([['a'], 4, 1, 1]);
  expect(await main.later()).toEqual(['a']);
});

test('leaves out what is not code, and inlines nothing from the disk', async () => {
  const { program } = await build({
    'main.ts': `export { default } from ${JSON.stringify(import.meta.filename)} with { type: 'text' };`,
    'types.d.ts': 'export const x: number;',
    'ANSWERS.md': '# Mine',
  });
  expect(Object.keys(program.modules)).toEqual(['main.ts']);
  expect(program.modules['main.ts'].code).not.toContain('inlines nothing');
});

describe('locate', () => {
  const THROWS = "type T = 1;\n\nexport function f() {\n  const é = '🐉'; throw new Error(é);\n}\n";
  const PLACE = { file: 'main.ts', line: 4, code: "  const é = '🐉'; throw new Error(é);" };
  const whereItThrows = (built) => thrownAt(built, () => load(built.program, 'main.ts').f());

  test('finds the line and column of a throw', async () => {
    expect(await whereItThrows(await build({ 'main.ts': THROWS }))).toEqual({ ...PLACE, column: 25 });
  });

  test('shows the original of an instrumented line, with no column', async () => {
    const built = await build({ 'main.ts': THROWS.replace('throw', 'void 0; throw') }, { 'main.ts': THROWS });
    expect(await whereItThrows(built)).toEqual(PLACE);
  });

  test("ignores the file's own source map", async () => {
    const map = { version: 3, sources: ['x'], names: [], mappings: 'AAgBA;AACA;AACA;AACA;AACA' };
    const text = `${THROWS}//# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))}`;
    expect(await whereItThrows(await build({ 'main.ts': text }))).toMatchObject(PLACE);
  });

  test('gives nothing for a position that is not in the source', async () => {
    const { locate } = await build({ 'main.ts': THROWS });
    const lines = [0, 1, -1, 1.5, Number.NaN, 1e9].map((line) => locate('main.ts', line, 1));
    expect([...lines, locate('constructor', 1, 1)].filter(Boolean)).toEqual([]);
  });

  test('follows a module that awaits at its top level', async () => {
    const built = await build({ 'main.ts': `${THROWS}await 0;\nf();` });
    const wrapped = `async (__vite_ssr_exportName__) => {${built.program.modules['main.ts'].code}}`;
    const run = runInThisContext(wrapped, { filename: 'main.ts' });
    expect(await thrownAt(built, () => run(() => {}))).toEqual({ ...PLACE, column: 25 });
  });
});

test('one top-level await makes every ES module async, and nothing else', async () => {
  const { program } = await build({
    'main.ts': "import { x } from './plain'; export const y = await x;",
    'plain.ts': 'export const x = 1;',
    'old.js': 'module.exports = 1;',
    'words.json': '[]',
  });
  const formats = Object.values(program.modules).map((module) => module.format);
  expect(formats).toEqual(['async', 'async', 'commonjs', 'commonjs']);
});

test("a mistake in the instrumented copy is thrown, as it is not the student's", async () => {
  await expect(build({ 'main.ts': 'count(;' }, { 'main.ts': 'let a;' })).rejects.toThrow("grader's copy");
});

test.each([
  ['brackets', `export const x = ${'['.repeat(100_000)}${']'.repeat(100_000)};`],
  ['operators', `export const x = ${'!'.repeat(20_000)}a;`],
  ['templates', `export const x = ${'`${'.repeat(100_000)}1${'}`'.repeat(100_000)};`],
  ['calls that only V8 objects to', `export const x = ${'new\n'.repeat(10_000)}A;`],
])('deeply nested %s fail alone', async (_name, hostile) => {
  const [error, honest] = await Promise.all([
    syntaxErrorOf(hostile),
    exportsOf({ 'main.ts': `export default ${hostile.length};` }),
  ]);
  expect(error.message).toContain('too deeply nested');
  expect(error.location.code.length).toBeLessThan(250);
  expect(honest.default).toBe(hostile.length);
});

test('long flat code is not mistaken for deep code', async () => {
  const words = Array.from({ length: 12_000 }, (_, index) => `'w${index}'`);
  const main = await exportsOf({
    'main.ts': `type Word = ${words.join(' | ')}\nexport const list = [${words}]\n${'list.pop()\n'.repeat(5000)}`,
  });
  expect(main.list).toHaveLength(7000);
});
