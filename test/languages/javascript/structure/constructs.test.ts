import { describe, expect, test } from 'vitest';
import { VOCABULARY } from '../../../../grader/languages/javascript/structure/constructs/vocabulary.ts';
import { VOCABULARY as PYTHON } from '../../../../grader/languages/python/structure/vocabulary.ts';
import { AssignmentError } from '../../../../grader/support/errors.ts';
import schema from '../../../../schema/structure.schema.json';
import { EXAMPLES } from './examples.ts';
import { banned, inMain, required } from './harness.ts';

const { requiredConstruct, bannedConstruct } = schema.definitions;

test('the schema, the vocabulary and the examples list the same constructs', () => {
  const words = [...VOCABULARY.keys()].sort();
  expect(new Set(requiredConstruct.enum)).toEqual(new Set([...words, ...PYTHON.keys()]));
  expect([...Object.keys(EXAMPLES), 'undocumented-function'].sort()).toEqual(words);
});

describe.each(Object.entries(EXAMPLES))('%s', (construct, [use, nearMiss, name]) => {
  const rule = { construct, name };
  const starter = { starter: inMain('') };
  // `main` is itself a function, so rules about functions ask for a second.
  const [need, allow] = construct === 'function' ? [{ atLeast: 2 }, { atMost: 1 }] : [{}, {}];

  test('is found where it is used, and not in a near miss, a comment or a string', async () => {
    const quoted = `// ${use}\nlist.push(${JSON.stringify(use)})`;
    expect((await required({ ...rule, ...need }, inMain(use), starter)).met).toBe(true);
    expect((await required({ ...rule, ...need }, inMain(nearMiss), starter)).met).toBe(false);
    if (!['call', 'array-update'].includes(construct)) {
      expect((await required({ ...rule, ...need }, inMain(quoted), starter)).met).toBe(false);
    }
  });

  test('earns nothing if it came with the starter', async () => {
    const finding = await required(rule, `\n\n${inMain(use.replaceAll('"', "'"))}`, { starter: inMain(use) });
    expect(finding.met).toBe(false);
  });

  if (!bannedConstruct.enum.includes(construct)) return;
  test('can be banned', async () => {
    expect((await banned({ ...rule, ...allow }, inMain(use), starter)).met).toBe(false);
    expect((await banned({ ...rule, ...allow }, inMain(nearMiss), starter)).met).toBe(true);
    expect((await banned(rule, inMain(use), { starter: inMain(use) })).met).toBe(true);
  });
});

test.each([
  ['sort', 'list["sort"]()'],
  ['sort', 'list?.sort?.()'],
  ['sort', 'Array.prototype.sort.call(list)'],
  ['sort', '(list as number[]).sort!()'],
  ['Math.max', 'const biggest = Math.max; biggest(n)'],
  ['Math.max', 'globalThis.Math.max.apply(null, list)'],
])('a ban on calling %s sees %s', async (name, body) => {
  expect((await banned({ construct: 'call', name }, inMain(body))).met).toBe(false);
});

describe('recursion', () => {
  test.each([
    'const even = (x) => x === 0 || odd(x - 1); const odd = (x) => x !== 0 && even(x - 1); return even(n)',
    'const flat = (x) => (Array.isArray(x) ? x.flatMap(flat) : x); return flat(list)',
    'const sum = (x) => (x.map ? x.reduce((a, b) => a + sum(b), 0) : x); return sum(list)',
    'return (function down(x) { return x && down(x - 1) })(n)',
    'class A { down(x) { return x && this.down(x - 1) } } return new A().down(n)',
    'class L { constructor(next) { this.next = next } has(x) { return this.next?.has(x) } } return new L().has(n)',
  ])('is found in %s', async (body) => {
    expect((await required('recursion', inMain(body))).met).toBe(true);
  });

  test.each([
    'class S { items = []; push(x) { this.items.push(x) } } new S().push(n)',
    'function sort(x) { return x.sort() } return sort(list)',
    'class A { go() { return 1 } } class B extends A { go() { return super.go() } } return new B().go()',
  ])('is not found in %s', async (body) => {
    expect((await required('recursion', inMain(body))).met).toBe(false);
    expect((await banned('recursion', inMain(body))).met).toBe(true);
  });
});

describe('doc comments', () => {
  const rule = { construct: 'undocumented-function', includeStarter: true };
  const starter = 'export function main() { return 1 }';

  test("are asked of the starter's functions, and count once a student adds one", async () => {
    const documented = `/** Gives one. */\n// A note.\n${starter}`;
    expect((await banned(rule, starter, { starter })).met).toBe(false);
    expect((await banned(rule, documented, { starter })).met).toBe(true);
    expect((await required('doc-comment', documented, { starter })).met).toBe(true);
  });

  test.each(['/** */', '/** TODO: describe */', '// Gives one.', '/** The file. */ let x;'])(
    '%s is none',
    async (text) => {
      expect((await banned(rule, `${text}\n${starter}`)).met).toBe(false);
    },
  );

  test('are not asked of callbacks, inner helpers, constructors or overloads', async () => {
    const source = `/** A. */ export const a = () => [1].map(function b() {});
      class C { constructor() {} /** D. */ static d() { const e = () => 1; } }
      /** F. */ export function f(x: 1): 1; export function f(x) { return x }`;
    expect((await banned(rule, source)).met).toBe(true);
  });
});

test("an override of a provided class's method counts, and the provided file itself does not", async () => {
  const base = 'export class Person { tick() { for (;;) return 1 } }';
  const index = `import { Person } from './base';
    class Dean extends Person { tick() { return 2 } }
    export const main = () => [new Dean().tick(), new Person().tick()];`;
  const args = [{ 'index.ts': index, 'base.ts': base }, { provided: ['base.ts'] }];
  expect((await required({ construct: 'override', name: 'tick' }, ...args)).met).toBe(true);
  expect((await required('loop', ...args)).met).toBe(false);
  expect((await banned('loop', ...args)).met).toBe(true);
});

test.each([{ construct: 'goto' }, { construct: 'if', name: 'shoot' }])(
  '%j is a fault of the assignment',
  async (rule) => {
    await expect(required(rule, '')).rejects.toThrow(AssignmentError);
  },
);
