import { describe, expect, test } from 'vitest';
import { structureChecker } from '../../../../grader/languages/javascript/structure/structure.ts';
import { banned, filesOf, inMain, prepare, required } from './harness.ts';

test('with no structure criteria the files are handed back as they are', async () => {
  const files = filesOf('if (');
  const { instrumented, judge } = await structureChecker({ criteria: [{ id: 'a' }] }, new Map())(files);
  expect(instrumented).toBe(files);
  expect(judge({ verdicts: new Map(), loadSites: [] }, []).size).toBe(0);
});

test('only required constructs get counters', async () => {
  const source = inMain('if (n) return 1');
  const structure = { required: [{ construct: 'loop' }], banned: [{ construct: 'if' }] };
  expect((await prepare(structure, source)).instrumented.get('index.ts')).toBe(source);
});

test('a finding gives the rule in words and its place, past accents, a BOM and CRLF', async () => {
  const source = '\uFEFF// é😀\r\nexport function main(n) {\r\n  "é"; if (n) return 1\r\n}\r\n';
  expect(
    await required({ anyOf: [{ construct: 'if' }, { construct: 'switch' }], inside: 'main' }, source),
  ).toEqual({
    kind: 'required',
    description: 'an `if` statement or a `switch` statement inside `main`',
    met: true,
    places: [{ file: 'index.ts', line: 3, column: 8, code: '  "é"; if (n) return 1' }],
  });
});

test('code that ran only in a hidden test counts, but its place is not told', async () => {
  expect(await required('if', inMain('if (n) return 1'), { hidden: true })).toMatchObject({
    met: true,
    places: [],
  });
});

test.each([
  ['it never ran in a test', {}, 'export function other(n) { if (n) return 1 }'],
  ['it makes no difference to what the program does', {}, inMain('if (n) {}')],
  ['it is not inside `other`', { inside: 'other' }, inMain('if (n) return 1')],
  ['only 1 of them ran and made a difference', { atLeast: 2 }, inMain('if (n) return 1; if (list) return 2')],
  ['it came with the starter', {}, inMain('if (n > 99) { return "filled in" }')],
])('says why: %s', async (reason, options, source) => {
  const starter = inMain('if (n > 99) { /* TODO */ }');
  expect(await required({ construct: 'if', ...options }, source, { starter })).toMatchObject({
    met: false,
    reason,
  });
});

describe('inside', () => {
  const source = `class Game { shoot = () => [1].map((x) => helper(x)); move() { var m } }
    function helper(x) { var h } const api = { shoot() { let s } };`;

  test.each([
    ['var', { inside: 'Game' }, false],
    ['var', { inside: 'Game.move' }, false],
    ['var', { inside: 'shoot' }, true],
    ['var', { inside: 'shoot', throughCalls: true }, false],
    ['let', { inside: 'shoot' }, false],
    ['let', { inside: 'Game.shoot' }, true],
    ['var', { atMost: 2 }, true],
    ['var', { atMost: 1 }, false],
  ])('a ban on %s with %j is met: %s', async (construct, options, met) => {
    expect((await banned({ construct, ...options }, source)).met).toBe(met);
  });
});

describe('the starter', () => {
  const starter = 'export function total(list) { var sum = 0; for (var x of list) sum += x; return sum }';

  test('is still known when it is reformatted, typed, renamed or moved to another file', async () => {
    const moved =
      'export function sumOf(list: number[]) {\n var sum: number = 0\n for (var x of list) { sum += x }\n}';
    expect((await banned('var', { 'other.ts': moved }, { starter })).met).toBe(true);
    expect((await banned('loop', { 'other.ts': moved }, { starter })).met).toBe(true);
  });

  test("does not excuse the student's own copy of a construct", async () => {
    const source = `${inMain('let sum = 0; for (var x of list) sum += x; return sum')}\n${starter}`;
    expect((await banned('loop', source, { starter })).places).toMatchObject([{ line: 2 }]);
    expect((await required('loop', source, { starter })).met).toBe(true);
  });
});

describe('a file with errors', () => {
  test.each(['if (n) { var x', 'export const x; if (x) f()'])(
    'is left untouched, and breaks no ban: %s',
    async (source) => {
      expect((await prepare({ required: [{ construct: 'if' }] }, source)).instrumented.get('index.ts')).toBe(
        source,
      );
      expect((await banned('var', source)).met).toBe(true);
    },
  );

  test('is judged as usual if only TypeScript objects', async () => {
    expect(
      (await required('if', 'export function main(n?: number, list: number[]) { if (n) return 1 }')).met,
    ).toBe(true);
  });
});
