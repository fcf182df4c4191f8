// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source text
import { expect, test } from 'vitest';
import { VOCABULARY } from '../../../../grader/languages/javascript/structure/constructs/vocabulary.ts';
import { EXAMPLES } from './examples.ts';
import { filesOf, inMain, load, prepare } from './harness.ts';

const EVERYTHING = { required: [...VOCABULARY.keys()].map((construct) => ({ construct })) };

const HAZARDS = [
  'let a = n\nlist.pop()\nconst get = () => list\nget().push(a)\nreturn list',
  'const f = () => () => {}\n(list).pop()\nreturn [typeof f(), list]',
  'const f = () => 1, g = function () {}, C = class extends Object() {}; return [f.name, g.name, C.name]',
  'const { f = () => 1, C = class { static x = 1 } } = {}; return [f.name, C.name]',
  'const o = { n, self() { return this.n } }; return [o.self(), (o.self)(), o["self"](), (n, o).self()]',
  'function f() { "use strict"\n return this } return f()',
  'const none = list.nothing; return [none?.a().b[0], none?.[0].includes(1), none?.a!.b.length]',
  'outer: for (const x of list) for (;;) { n += x; continue outer } return n',
  'if (n > 5) n++\nelse if (n > 1) for (const x of list) if (x > 1) n += x\nelse n--\nreturn n',
  'do n++\nwhile (n < 5) return n',
  'class A { x = () => () => {}\n *g() { yield list[0] } } return [{ ...new A() }, Reflect.ownKeys(new A()), [...new A().g()]]',
  'class A { constructor(public a) {} } class B extends A { constructor(private b = [1]) { super(b[0]) } } return new B()',
  'const o = { get kinds() { n++; return [Map] } }; return [new o.kinds[0]().size, o.kinds.length, n]',
  'const f = ({ [list[0]]: a = list[1] }, ...[b]) => ({ a, b }); return f({}, 1)',
  'try { throw list } catch ([a, b = list[2]]) { return a + b }',
  'const a = [[1]], b = a[0], c = b[0]; for (let i = 0, j = b[i]; i < j; i++) n += c; return n',
  'switch (n) { case list[2]: n++; default: n *= 2 } return n',
  'enum E { A = "a", B = `${A}b` } const enum F { A = 1 << 2 } return [E, F.A]',
  'delete list[0]; list[1]++; list[2] ||= 5; for (list[3] of [7]); return [list, typeof missing]',
  'const value = [[n]]; return [(n, value).length, (() => value)()[0][0], String.raw`${value[0]}\\n`]',
  'const Array = 1; return list[Array]',
  'const game = { bag: "text" }; game.bag.push(list[0])',
  'const game = { board: [[]] }; return game.board[0].remove(n)',
  'const game = { bag: [1] }; for (const x of game.bag[0]) n += x; return n',
  'const { lake } = list[9]; return lake',
];

test.each([...HAZARDS, ...Object.values(EXAMPLES).map(([use]) => use)])(
  'counters change nothing in %j',
  async (body) => {
    const source = inMain(body);
    const { instrumented } = await prepare(EVERYTHING, source);
    const countLines = (text) => text.split('\n').length;
    expect(instrumented.get('index.ts')).not.toBe(source);
    expect(countLines(instrumented.get('index.ts'))).toBe(countLines(source));
    expect(outcomeOf(instrumented)).toBe(outcomeOf(filesOf(source)));
  },
);

test('a long chain of indexes grows in step with its length', async () => {
  const source = inMain(`return list${'[0]'.repeat(400)}`);
  expect((await prepare(EVERYTHING, source)).instrumented.get('index.ts').length).toBeLessThan(400 * 400);
});

function outcomeOf(files) {
  const { main } = load(files);
  try {
    return JSON.stringify(main(2, [3, 1, 2]));
  } catch (error) {
    return String(error);
  }
}
