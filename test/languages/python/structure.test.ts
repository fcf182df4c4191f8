import { describe, expect, test } from 'vitest';
import { VOCABULARY } from '../../../grader/languages/python/structure/vocabulary.ts';
import { banned, build, filesOf, inMain, required, runMain, toolchainFor } from './harness.ts';

const PARENT = 'class A:\n  def go(self): return n\n';
const method = (lines: string, use = 'go()') => `${PARENT}class B(A):\n${lines}\nreturn B().${use}`;
const field = (name: string) =>
  `class A:\n  def __init__(self): self.${name} = n\n  def go(self): return self.${name}\nreturn A().go()`;

/** By construct: a use of it, a near miss, and the rule's name. */
const EXAMPLES = {
  loop: ['while n: n -= 1\nreturn n', 'return n'],
  for: ['for x in items: n += x\nreturn n', 'while n: n -= 1\nreturn n'],
  'counting-for': ['for x in range(n): n += x\nreturn n', 'for x in items: n += x\nreturn n'],
  'for-of': ['for x in items: n += x\nreturn n', 'for x in range(n): n += x\nreturn n'],
  while: ['while n: n -= 1\nreturn n', 'for x in items: n += x\nreturn n'],
  comprehension: ['return {x: n for x in items}', 'return list(items)'],
  break: ['for x in items:\n  n += x\n  break\nreturn n', 'for x in items: n += x\nreturn n'],
  continue: ['for x in items:\n  if x == 1: continue\n  n += x\nreturn n', 'return n'],
  if: ['if n: return 1', 'return 1 if n else 2'],
  else: ['if n > 5: return 1\nelif n: return 2', 'if n: return 1'],
  switch: ['match n:\n  case 2: return 1', 'if n: return 1'],
  ternary: ['return 1 if n else 2', 'if n: return 1'],
  and: ['return n and items', 'return n or items'],
  or: ['return n or items', 'return n and items'],
  try: ['try: int("x")\nexcept ValueError: return n', 'return n'],
  throw: ['try: raise KeyError\nexcept KeyError: return n', 'assert n'],
  await: ['import asyncio\nasync def f(): await asyncio.sleep(0)\nreturn f().send(None)', 'return n'],
  yield: ['def f(): yield n\nreturn list(f())', 'return n'],
  with: ['with memoryview(b"a") as view: return view[0]', 'return n'],
  function: [
    'def add_one(): return n + 1\nreturn add_one()',
    'def other(): return n\nreturn other()',
    'addOne',
  ],
  'arrow-function': ['return max(items, key=lambda x: -x)', 'return max(items)'],
  'doc-comment': ['"""Doubles."""\nreturn n * 2', '"""TODO: say what."""\nreturn n'],
  'undocumented-function': ['return n', '"""Doubles."""\nreturn n * 2'],
  recursion: ['return n and main(n - 1, items)', 'def f(): return n\nreturn f()'],
  call: ['return sorted(items)', 'return list(items)', 'toSorted'],
  new: ['class A: pass\nreturn A()', 'return list(items)'],
  name: ['import math\nreturn math.pi', 'return "math.pi"', 'math.pi'],
  import: ['from os.path import join\nreturn join("a")', 'import math\nreturn math.pi', 'os'],
  global: ['global total\ntotal = n\nreturn total', 'total = n\nreturn total'],
  class: ['class A: pass\nreturn A()', 'return n'],
  extends: [method('  pass'), `${PARENT}class B(object): pass\nreturn B()`, 'A'],
  enum: ['import enum\nclass A(enum.Enum): UP = 1\nreturn A.UP', 'class A: UP = 1\nreturn A.UP'],
  method: [`${PARENT}return A().go()`, 'def go(): return n\nreturn go()'],
  getter: [method('  @property\n  def size(self): return n', 'size'), `${PARENT}return A().go()`],
  setter: [
    'class A:\n  @property\n  def x(self): return 1\n  @x.setter\n  def x(self, v): items.append(v)\nA().x = n',
    'return n',
  ],
  override: [method('  def go(self): return 1'), method('  def stop(self): return 1', 'stop()')],
  'override-with-super': [method('  def go(self): return super().go()'), method('  def go(self): return 1')],
  'override-without-super': [method('  def go(self): return 1'), method('  def go(self): return A.go(self)')],
  'private-field': [field('__score'), field('score'), 'score'],
  'public-field': [field('score'), field('_score')],
  array: ['return [n]', 'return {n}'],
  'array-read': ['return n in items', 'return "a" in str(n)'],
  'array-update': ['items.append(n)', 'return items[0]', 'push'],
  'nested-array': ['return [items][0]', 'return items[0]', '[]'],
  object: ['return {"n": n}', 'return {n}'],
  dict: ['return dict(n=n)', 'return {n}'],
  set: ['return {n}', 'return {}'],
  tuple: ['return n, items', 'n, items = items, n\nreturn n'],
  regex: ['from re import match\nreturn match("a", "a")', 'return "a".find("a")'],
  template: ['return f"{n:>{n}}"', 'return "{n}"'],
  value: ['return "won"', 'return n in ("won", "lost")', 'won'],
  spread: ['return [*items, n]', 'return [items, n]'],
  destructuring: ['a, *b = items\nreturn b', 'return n, items'],
  operator: ['return n == 2', 'return n != 2', '==='],
  assignment: ['n += 1\nreturn n', 'm = n\nreturn m'],
};
const NEEDS_A_RUN = ['array-read', 'array-update', 'nested-array'];

test('every construct has an example', () => {
  expect(Object.keys(EXAMPLES).sort()).toEqual([...VOCABULARY.keys()].sort());
});

test.each(Object.entries(EXAMPLES))(
  '%s is found, but not in a near miss or the starter',
  async (construct, [use, nearMiss, name]) => {
    const rule = { construct, name };
    expect(await required(rule, inMain(use))).toMatchObject({ met: true });
    expect(await required(rule, inMain(nearMiss))).toMatchObject({ met: false });
    const reformatted = `# Mine\n\n${inMain(use.replaceAll('"', "'")).replace('n, items', 'n: int, items')}`;
    expect(await required(rule, reformatted, { starter: inMain(use) })).toMatchObject({ met: false });
    if (NEEDS_A_RUN.includes(construct)) return;
    expect(await banned(rule, inMain(use))).toMatchObject({ met: false });
    expect(await banned(rule, inMain(nearMiss))).toMatchObject({ met: true });
  },
);

test('counters change neither what the code does nor its lines', async () => {
  const everything = [...VOCABULARY.keys()].map((construct) => ({ construct }));
  const toolchain = toolchainFor([{ id: 'all', structure: { required: everything } }]);
  const bodies = [
    ...Object.values(EXAMPLES).map(([use]) => use),
    'match items:\n  case [3, *rest] if n: return rest, -1\n  case {"a": 1} | str(): pass',
    '"""Doc."""\nitems[1:] += [n]\ndel items[0]\nreturn main.__doc__, items, [y for x in items if (y := x)]',
    'n += 1\nreturn [\n  n,\n  items[9],\n]',
    `return ${'n + '.repeat(380)}n`,
  ];
  for (const source of bodies.map(inMain)) {
    const { instrumented } = await toolchain.inspect(filesOf(source));
    const outcome = async (copy?) => {
      const { value, error, line } = await runMain(await build(source, toolchain, copy));
      return { value: value?.replace(/0x\w+/, ''), error, line };
    };
    expect(await outcome(instrumented)).toEqual(await outcome());
  }
});

describe('a required construct', () => {
  test.each([
    ['if', 'if n: pass'],
    ['if', 'if True: return n'],
    ['if', 'on = True\nif on: return n'],
    ['if', 'if n: unused = 1'],
    ['for', 'for x in items: pass'],
    ['for', 'total = 0\nfor x in items: total += x'],
    ['array', 'kept = []\nkept.append(n)'],
    ['array', 'len([n])'],
    ['and', 'return n and True'],
    ['comprehension', '[x for x in items]'],
    ['class', 'class A: pass\nA()'],
    ['private-field', 'class A:\n  def __init__(self): self._x = 1\nreturn A()'],
  ])('earns nothing as a decoy: %s in %j', async (construct, body) => {
    expect(await required(construct, inMain(body))).toMatchObject({ met: false, code: 'no-effect' });
  });

  test('earns nothing at the top of a file, unless something uses it', async () => {
    const helper = 'def helper(n):\n    return [n]\n';
    expect((await required('array', `UNUSED = [1]\n${inMain('return n')}`)).code).toBe('no-effect');
    expect((await required('array', helper + inMain('helper(n)'))).code).toBe('no-effect');
    expect((await required('array', `USED = [1]\n${inMain('return USED')}`)).met).toBe(true);
    const imported = { 'main.py': `import data\n${inMain('return data.BOARD')}`, 'data.py': 'BOARD = [1]' };
    expect((await required('array', imported)).met).toBe(true);
    expect((await required('array', `BOARD = [1]\n${inMain('pass')}`, { reference: 'BOARD = []' })).met).toBe(
      true,
    );
  });

  test.each([
    ['loop', 'return [x * n for x in items]'],
    ['if', 'return [x for x in items if x > n]'],
    ['array', 'return (n, n)'],
    ['array-read', 'a, b, c = items\nreturn a'],
    ['array-read', 'return max(tuple(items))'],
    ['array-update', 'items += [n]'],
    ['array-update', 'return [x for x in items if x != n]'],
    ['array-update', 'del items[0]'],
    ['array-update', 'same = items\nsame.remove(n)'],
    ['array-update', 'rows = [items]\nrows[0].append(n)'],
    ['for', 'for last in items: pass\nreturn last'],
    ['comprehension', '[print(x) for x in items]'],
    ['if', 'def note():\n  nonlocal n\n  if items: n = 5\nnote()\nreturn n'],
    ['class', 'from dataclasses import dataclass\n@dataclass(slots=True)\nclass A:\n  x: int\nreturn A(n)'],
  ])('counts in honest idiom: %s in %j', async (construct, body) => {
    expect(await required(construct, inMain(body))).toMatchObject({ met: true });
  });

  test('says why it does not count, and where', async () => {
    expect(await required('for', inMain('é = 1\nif n > 5:\n  for x in items: return x'))).toEqual({
      kind: 'required',
      description: 'a `for` loop',
      met: false,
      code: 'never-ran',
      reason: 'it never ran in a test',
      places: [{ file: 'main.py', line: 4, column: 7, code: '      for x in items: return x' }],
    });
    const guard = `${inMain('return n')}if __name__ == "__main__":\n    main(1, [])\n`;
    expect((await required('if', guard)).met).toBe(false);
    expect((await required('if', { 'main.py': inMain('pass'), 'b.py': 'if' })).code).toBe('broken');
  });

  test("is looked for inside a function, by the suite's name for it, and through its calls", async () => {
    const source = `class Game:\n  def __init__(self): self.rays = []\n  def shoot_ray(self, n): return self._trace(n)\n  def _trace(self, n):\n    while n: n -= 1\n    return n\n${inMain('return Game().shoot_ray(n)')}`;
    const rule = { construct: 'loop', inside: 'Game.shootRay' };
    expect(await required(rule, source)).toMatchObject({
      description: 'a loop inside `Game.shoot_ray`',
      reason: 'it is not inside `Game.shoot_ray`',
    });
    expect((await required({ ...rule, throughCalls: true }, source)).met).toBe(true);
    expect((await banned({ ...rule, throughCalls: true }, source)).met).toBe(false);
    expect((await required({ construct: 'array', inside: 'constructor' }, source)).met).toBe(true);
    const names = { follow: '_trace' };
    expect((await required({ construct: 'loop', inside: 'follow' }, source, { names })).met).toBe(true);
  });

  test('knows the methods of a provided parent, which earn nothing themselves', async () => {
    const sources = {
      'base.py': 'class Thing:\n  def tick(self):\n    if self: return 1\n',
      'main.py': `from base import Thing\nclass Mine(Thing):\n  def tick(self): return Thing.tick(self)\n${inMain('return Mine().tick()')}`,
    };
    const options = { provided: ['base.py'] };
    expect((await required({ construct: 'override', name: 'tick' }, sources, options)).met).toBe(true);
    expect((await required({ construct: 'call', name: 'super.tick' }, sources, options)).met).toBe(true);
    expect((await required('if', sources, options)).met).toBe(false);
  });
});

describe('a ban', () => {
  test.each([
    [{ construct: 'call', name: 'sort' }, 'return sorted(items)'],
    [{ construct: 'call', name: 'Math.max' }, 'biggest = max\nreturn biggest(items)'],
    [{ construct: 'call', name: 'math.floor' }, 'from math import floor as down\nreturn down(n)'],
    [{ construct: 'import', name: 'os' }, 'return __import__("os.path")'],
  ])('of %j sees %j', async (rule, body) => {
    expect((await banned(rule, inMain(body))).met).toBe(false);
  });

  test.each([
    ['loop', 'return [x for x in items]'],
    ['for-in', 'for x in items: return x'],
    [{ construct: 'operator', name: '==' }, 'return n == 2'],
    ['public-field', 'class A:\n  SIZE = 10'],
    ['public-field', 'class A:\n  def __init__(self): self.x = 1\n  @property\n  def x(self): return 1'],
    ['public-field', 'from dataclasses import dataclass\n@dataclass(frozen=True)\nclass A:\n  x: int'],
    ['undocumented-function', '"""Makes."""\nclass A:\n  def __init__(self): pass'],
    ['recursion', 'class A:\n  def __init__(self): self.all = []\n  def append(self, x): self.all.append(x)'],
  ])('of %j spares %j', async (rule, body) => {
    expect((await banned(rule, inMain(body))).met).toBe(true);
  });

  test('fails on a file that is too deep to check', async () => {
    expect((await banned('while', inMain(`return ${'n + '.repeat(450)}n`))).code).toBe('unreadable');
  });
});

test.each([
  [
    { kind: 'structure', structure: { required: [{ construct: 'do-while' }] } },
    /"do-while", which Python does not have.*"criteria"/,
  ],
  [
    { kind: 'structure', structure: { required: [{ construct: 'call', name: 'flatMap' }] } },
    /`flat_map`, which the Python reference does not have/,
  ],
  [{ kind: 'typecheck' }, /"typecheck", which cannot judge Python. Make it a "manual"/],
  [{ kind: 'lint' }, /cannot judge Python/],
  [{ kind: 'student-tests' }, /cannot judge Python/],
])('an assignment is refused if no Python could earn %j', async (criterion, message) => {
  await expect(toolchainFor([{ id: 'x', ...criterion }]).prove(filesOf(inMain('pass')))).rejects.toThrow(
    message,
  );
});
