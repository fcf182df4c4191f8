import { expect, test } from 'vitest';
import { inMain, required } from './harness.ts';

test.each([
  ['if', 'function unused() { if (n) return 1 }'],
  ['if', 'if (false) { if (n) return 1 }'],
  ['if', 'if (true) return 1'],
  ['if', 'const debug = 1 > 2; if (debug) return 1'],
  ['if', 'if (n > 1) {}'],
  ['if', 'if (list.pop()) {}'],
  ['if', 'let unused = 0; if (n > 1) unused++'],
  ['if', 'return 1; if (n) return 2'],
  ['if', 'function nothing() {} if (n) nothing()'],
  ['if', 'function pick() { if (n) return 1; return 2 } pick()'],
  ['and', 'if (true && true || false) {}'],
  ['or', 'if (true && true || false) return 1'],
  ['and', 'return n > 1 && true'],
  ['and', 'n > 1 && n < 5'],
  ['and', 'void (n > 1 && list.includes(n))'],
  ['or', 'const a = n || list; const b = a'],
  ['switch', 'switch (n) { case 1: break; default: break }'],
  ['ternary', 'n ? 1 : 2'],
  ['loop', 'for (let i = 0; i < n; i++) {}'],
  ['loop', 'while (false) list.pop()'],
  ['loop', 'for (const x of list) { if (x) break }'],
  ['try', 'try {} catch {}'],
  ['array', 'const unused = [[1]]'],
  ['array', 'const junk = []; junk.push(n); junk.includes(n); junk.forEach((x) => x)'],
  ['array', 'function ignore(x) {} ignore([n])'],
  ['array-update', 'const junk = []; junk.push(n); junk.splice(0, 1); junk[0] = 1'],
  ['array-update', '{ const list = [1]; list.push(2) } return list'],
  ['array-update', 'list.filter((x) => x > n)'],
  ['nested-array', 'const grid = [[1]]; grid[0][0] = 2; grid[0].push(3)'],
  ['class', 'class Unused {}'],
  ['private-field', 'class A { #unused = 1 } return new A()'],
  ['assignment', 'let state = "on"; state = "won"'],
])('the decoy for %s earns nothing: %s', async (construct, body) => {
  expect((await required(construct, inMain(body))).met).toBe(false);
  if (!body.includes('return')) {
    expect((await required(construct, `const n = Number(2), list = Object.keys({ n });\n${body}`)).met).toBe(
      false,
    );
  }
});

test('a function that is exported and called for nothing while loading earns nothing', async () => {
  expect((await required('or', 'export function decoy(a, b) { return a || b }\ndecoy(1, 2);')).met).toBe(
    false,
  );
});

test.each([
  ['if', 'let done; if (n) done = true; if (done) return 1'],
  ['if', 'const say = (x) => list.push(x); if (n) say(1)'],
  ['if', 'const out = []; const fill = () => { if (n > 5) return; out.push(n) }; fill(); return out'],
  ['if', 'let total = 0; list.forEach((x) => { if (x) total += x }); return total'],
  ['if', 'if (n > 5) throw new Error()'],
  ['and', 'n > 1 && list.pop()'],
  ['or', 'const isEnd = (x) => x === 0 || x === 4; return list.filter(isEnd)'],
  ['loop', 'while (list.pop());'],
  ['loop', 'let i = 0; for (; i < n; i++); return i'],
  ['array-update', 'const same = list; same.push(n)'],
  ['array-update', 'const rows = [list]; rows[0].push(n)'],
  ['array-update', 'const rows = [[]]; rows.push(list); rows[1].push(n)'],
  ['array-update', 'const row = []; const grid = [row]; row.push(n); return grid'],
  ['array-update', 'const bag = []; const add = (to) => to.push(n); add(bag); return bag'],
  ['array-update', 'let bag = []; bag = [...bag, n]; return () => bag'],
  ['array-update', '[list[0], list[1]] = [list[1], list[0]]'],
  ['array-update', 'const bag = () => list; bag().push(n)'],
  ['array-update', 'class A { #bag = []; add() { this.#bag.push(n) } } new A().add()'],
  [
    'nested-array',
    'const a = [1], b = [2]; const game = { get board() { return [a, b] } }; return game.board[1][0]',
  ],
  ['if', 'const game = { find() { list.pop() } }; if (n) game.find()'],
])('honest use of %s counts: %s', async (construct, body) => {
  expect(await required(construct, inMain(body))).toMatchObject({ met: true });
});

test.each([
  'const rows = []; for (const x of "ab") rows.push(x); export const main = () => rows;',
  'const rows = []; export function fill() { for (const x of "ab") rows.push(x) } fill(); export { rows };',
  'export function make() { let s = ""; for (const x of "ab") s += x; return s } export const text = make();',
  'function main(n) { while (n < 5) n++; return n } module.exports = { main };',
  'export default (() => { let n = 0; while (n < 5) n++; return n })();',
])('a loop counts in %s', async (source) => {
  expect((await required('loop', source)).met).toBe(true);
});
