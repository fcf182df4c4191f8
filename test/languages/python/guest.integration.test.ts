import { describe, expect, test } from 'vitest';
import { failureOf, outcomes, useGrader } from '../../helpers/assignment.ts';

const STARTER = `
from dataclasses import dataclass
from typing import NamedTuple

class Size(NamedTuple):
    width: int
    full_height: int

@dataclass(frozen=True)
class Box:
    size: Size
    weight: float = 1.0

def types(pair: tuple[int, float], seen: set[tuple[int, int]], names: dict[int, str], plain): ...
def pack(box: Box) -> Box: ...
def total(): ...
`;

const SOLUTION = `
import os, random, sys, time
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

sys.path.append(os.path.join(os.path.dirname(__file__), "lib"))
from deep import ANSWER
from parts.tools import double

class Size(NamedTuple):
    width: int
    full_height: int

@dataclass(frozen=True)
class Box:
    size: Size
    weight: float = 1.0

def types(pair, seen, names, plain):
    return repr((pair, seen, names, plain))

def pack(box):
    return replace(box, size=Size(box.size.width + 1, box.size.full_height))

def total(*amounts):
    return sum(amounts)

def numbers():
    return [True, 4 / 2, -0.0, 2**53 - 1, 2**53, Decimal("0.5"), range(2), {"a": 1}.keys()]

def depth(n):
    return n and 1 + depth(n - 1)

def draw(seed=None):
    if seed is not None:
        random.seed(seed)
    return random.randint(1, 1000000)

def nap():
    start = time.time()
    time.sleep(3600)
    return round(time.time() - start, -2)

class Sold(Exception): ...

def sell():
    raise Sold

def imported():
    return double(ANSWER)

def ask():
    while True:
        try:
            return int(input())
        except Exception:
            pass
`;

const SUITE = `
import { describe, expect, test } from 'vitest';
import * as work from './solution/work.py';

describe('work', { tags: ['all'] }, () => {
  test('hints', () => {
    expect(work.types([1, 2], [[3, 4]], { 5: 'e' }, [[6], { someKey: null }])).toBe(
      "((1, 2.0), {(3, 4)}, {5: 'e'}, [[6], {'someKey': None}])",
    );
  });
  test('records', () => {
    const packed = work.pack({ size: [1, 2], weight: undefined });
    expect(packed).toStrictEqual({ size: [2, 2], weight: 1 });
    expect(packed.size.full_height).toBe(2);
  });
  test('parameters that only the reference has', () => expect(work.total(1, 2, 3)).toBe(6));
  test('numbers', () => expect(work.numbers()).toEqual([true, 2, 0, 2 ** 53 - 1, 2n ** 53n, 0.5, [0, 1], ['a']]));
  test('recursion', () => expect(work.depth(995)).toBe(995));
  test('a seed of its own', () => expect(work.draw(42)).toBe(670488));
  test('sleep', () => expect(work.nap()).toBe(3600));
  test('its own exception', () => expect(() => work.sell()).toThrow(work.Sold));
  test('imports', () => expect(work.imported()).toBe(84));
  test('nobody types', () => expect(() => work.ask()).toThrow('nobody types'));
});
`;

const OTHERS = { 'lib/deep.py': 'ANSWER = 42', 'parts/tools.py': 'def double(n):\n    return 2 * n' };

describe('an assignment for Python alone', () => {
  const grade = useGrader(
    {
      'work.test.ts': SUITE,
      'starter/work.py': STARTER,
      'solution/work.py': SOLUTION,
      ...Object.fromEntries(Object.entries(OTHERS).map(([path, text]) => [`solution/${path}`, text])),
    },
    { reference: undefined, files: undefined, python: { reference: 'solution', starter: 'starter' } },
  );
  const changed = (from: string, to: string) => grade({ ...OTHERS, 'work.py': SOLUTION.replace(from, to) });
  const failed = (result) =>
    Object.keys(outcomes(result)).filter((title) => outcomes(result)[title] !== 'passed');

  test('a list passes for a tuple, and a record may gain a method', async () => {
    const result = await changed(
      '    weight: float = 1.0\n',
      '    weight: float = 1.0\n    def heavy(self): ...\n',
    );
    expect(failed(result)).toEqual([]);
    expect(failed(await changed('range(2)', '(0, 1)'))).toEqual([]);
  });

  test('no other exception passes for a class that the work lacks', async () => {
    const result = await changed(
      'class Sold(Exception): ...\n\ndef sell():\n    raise Sold',
      'def sell():\n    raise KeyError',
    );
    expect(failed(result)).toEqual(['its own exception']);
    expect(failureOf(result, 'its own exception').message).toContain("cannot import name 'Sold'");
  });

  test('1 does not pass for True', async () => {
    expect(failed(await changed('[True,', '[1,'))).toEqual(['numbers']);
  });

  test("a call with too many arguments is placed at the function's own line", async () => {
    const result = await changed('def pack(box)', 'def pack()');
    expect(failed(result)).toEqual(['records']);
    expect(failureOf(result, 'records').location).toMatchObject({ file: 'work.py', code: 'def pack():' });
  });

  test('a name that only a newer Python may have gets no mark, and a plain mistake does', async () => {
    expect(await changed('import NamedTuple', 'import NamedTuple, Novelty')).toMatchObject({
      status: 'needs-attention',
      reason: expect.stringContaining('typing.Novelty'),
    });
    expect(await changed('import ANSWER', 'import QUESTION')).toMatchObject({ status: 'graded', score: 0 });
  });

  test('chance is the same on every run', async () => {
    const drawn = async () =>
      failureOf(await changed('random.seed(seed)', 'pass'), 'a seed of its own').actual;
    const first = await drawn();
    expect(first).toMatch(/^\d+$/);
    expect(await drawn()).toBe(first);
  });
});

describe('each suite file finds Python as new', () => {
  const suite = `import { expect, test } from 'vitest';
    import { visit } from './solution/work.py';
    test('first visit', { tags: ['all'] }, () => expect(visit()).toBe(1));`;
  const grade = useGrader(
    { 'one.test.ts': suite, 'two.test.ts': suite, 'solution/work.py': 'def visit(): return 1' },
    { reference: undefined, files: undefined, python: { reference: 'solution' } },
  );

  test.each(['globals()', 'vars(builtins)', 'vars(sys)', 'os.environ'])('in %s', async (store) => {
    const source = `import builtins, os, sys
def visit():
    ${store}['SEEN'] = ${store}.get('SEEN', '') + 'x'
    return len(${store}['SEEN'])`;
    expect((await grade({ 'work.py': source })).score).toBe(12);
  });
});
