import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { globSync } from 'tinyglobby';
import { afterAll, expect, test } from 'vitest';
import { openToolchain } from '../../../grader/languages/javascript/toolchain.ts';
import { checkTypes } from '../../../grader/languages/javascript/typecheck/tsc.ts';
import { PACKAGE_ROOT } from '../../../grader/support/paths.ts';
import { exportsOf } from './build/support.ts';
import { required } from './structure/harness.ts';

const folder = mkdtempSync(join(tmpdir(), 'rubricon-jsx-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('JSX needs no import of React, and brings its runtime only where react is allowed', async () => {
  mkdirSync(join(folder, 'node_modules/react'), { recursive: true });
  for (const name of ['index.js', 'jsx-runtime.js'])
    writeFileSync(join(folder, 'node_modules/react', name), 'exports.jsx = (tag) => tag;');
  const files = new Map([['a.tsx', 'export const a = <b />;']]);
  const build = (packages: string[]) =>
    openToolchain({ path: join(folder, 'rubric.json'), criteria: [], suites: [], packages }, new Map()).build(
      {
        files,
        readable: new Map(),
      },
    );
  const { program } = await build(['react']);
  expect(program.modules['a.tsx'].code).toContain('require("react/jsx-runtime")');
  expect(program.packages.code).toContain('"react/jsx-runtime"()');
  expect((await build([])).program.packages).toBeUndefined();
});

test('a file may name its own JSX factory', async () => {
  const main = await exportsOf({ 'a.jsx': '/** @jsx h */ const h = (tag) => tag; export default <b />;' });
  expect(main.default).toBe('b');
});

test('structure rules see into a .tsx file', async () => {
  const files = { 'a.ts': '', 'b.tsx': 'export const b = (n) => <p>{n ? "it\'s" : 1n}</p>;' };
  expect(await required('ternary', files)).toMatchObject({ code: 'never-ran', places: [{ file: 'b.tsx' }] });
});

test("a .tsx file's own type errors count, and those for lack of React's types do not", async () => {
  const text = `import React, { type FC, useState } from 'react';
    const Box = ({ children }: { children: React.ReactNode }) => <>{children}</>;
    export const Counter: FC<{ start: number }> = ({ start }) => {
      const [count, setCount] = useState<number>(start);
      return <Box key="a"><input value={count} onChange={(event) => setCount((n) => n + event.detail)} /></Box>;
    };
    export const wrong: number = 'text';`;
  const errors = await checkTypes(new Map([['a.tsx', text]]), ['react']);
  expect(errors.map(({ location }) => location.line)).toEqual([7]);
});

test('the command ends although it started the parser process', async () => {
  const work = join(folder, 'work');
  cpSync(join(PACKAGE_ROOT, 'templates/function/reference'), work, { recursive: true });
  appendFileSync(join(work, globSync('**/*.ts', { cwd: work })[0]), '\nawait 0;\n');
  const command = ['grade', join(PACKAGE_ROOT, 'templates/function'), work, '--out', join(folder, 'out')];
  const { stdout } = await execaNode(join(PACKAGE_ROOT, 'bin/rubricon.js'), command, { timeout: 60_000 });
  expect(stdout).toContain('✓');
  expect(stdout).not.toContain('✗');
});
