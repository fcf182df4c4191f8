import { expect, test } from 'vitest';
import { outlineSource } from '../../../grader/languages/javascript/suspects/outline.ts';

const outline = (files, starter = {}) =>
  outlineSource(new Map(Object.entries(files)), [], new Map(Object.entries(starter)));
const adviceOn = async (source) =>
  (await outline({ 'a.ts': source })).slips.map(({ suspect }) => suspect.advice).join();

test.each([
  ['const f = (list) => list.lenght;', 'Did you mean `length`?'],
  ['const f = (text) => text.trim === "";', 'Put `()` after it'],
  ['function f(a) { if (a = 1) return 2; }', 'write `===`'],
  ['function f(a) { for (let i = 0; i <= a.length; i++) a[i].go(); }', 'one step too far'],
  ['const b = a.map((n) => { n * 2; });', 'gave back nothing'],
])('%s is a slip', async (source, words) => {
  expect(await adviceOn(source)).toContain(words);
});

test.each([
  'const f = (match, group) => match.groups[group];',
  'const f = (input, event) => input.value + event.repeat;',
  'async function g() { return 1; } const f = () => g().then(String);',
  'function f(a): number { if (a) return 1; else return 2; }',
])('%s is none', async (source) => {
  expect(await adviceOn(source)).toBe('');
});

test("work beside the starter's own file is to be moved there", async () => {
  const starter = { 'index.ts': "export function play() {\n  throw new Error('TODO');\n}" };
  const { explain } = await outline({ ...starter, 'game.ts': 'export function play() {}' }, starter);
  expect(explain({ message: 'Error: TODO', location: { file: 'index.ts', line: 2 } })).toMatchObject({
    location: { file: 'game.ts', line: 1 },
    advice: expect.stringContaining('the tests use index.ts, which holds none. Move the work there.'),
  });
});
