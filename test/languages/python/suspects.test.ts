import { expect, test } from 'vitest';
import { findSuspects } from '../../../grader/grade/suspects.ts';
import { build, filesOf, inMain, runMain, toolchainFor } from './harness.ts';

const outline = (source) => toolchainFor().outline(filesOf(source));
const game = (lines: string) =>
  `class Game:\n  def __init__(self):\n    self._score = 25\n  def get_score(self):\n    return self._score\n${lines}`;

test.each([
  ['def area(r) -> float:\n  print(r * r)', 2, 'area', /`return` it/],
  ['def area(r):\n  result = r * r', 2, 'area', /no `return`/],
  ['def area(r):\n  r * r', 2, 'area', /throws it away/],
  [game('  def shoot(row):\n    return self._score'), 6, 'Game.shoot', /must be `self`/],
  [game('  def shoot(self):\n    _score = 1'), 7, 'Game.shoot', /`self._score`/],
  [game('  def shoot(self):\n    self._socre = 1'), 7, 'Game.shoot', /Did you mean `_score`/],
  [game('  def shoot(self):\n    self._score == 1'), 7, 'Game.shoot', /one `=`/],
  [game('  def won(self):\n    return self.get_score > 0'), 7, 'Game.won', /Put `\(\)`/],
  [game('    def shoot(self):\n      pass'), 6, 'shoot', /indented inside `get_score`/],
  [game('def shoot(self):\n  pass'), 6, 'shoot', /outside its class/],
  [game('  rays = []\n  def shoot(self):\n    self.rays.append(1)'), 6, 'Game', /shares this one `rays`/],
  [game('').replace('__init__', '__int__'), 2, 'Game.__int__', /`__init__`/],
  ['def a():\n  return b()\n  def b():\n    return 1', 3, 'b', /indented inside `a`/],
  ['def add(x, to=[]):\n  to.append(x)', 1, 'add', /Every call shares/],
  ['def total(xs):\n  for x in xs:\n    return x', 3, 'total', /first turn/],
  ['def yes(x):\n  return x == "y" or "Y"', 2, 'yes', /always true/],
  ['def grid():\n  return [[0] * 3] * 3', 2, 'grid', /same inner list/],
  ['def order(xs):\n  return xs.sort()', 2, 'order', /gives back `None`/],
])('the slip in %j is found', async (source, line, name, advice) => {
  const { slips } = await outline(source);
  expect(slips.map(({ suspect }) => [suspect.location.line, suspect.name])).toEqual([[line, name]]);
  expect(slips[0].suspect.advice).toMatch(advice);
});

test.each([
  game('  def __int__(self):\n    return 1\n  def show(self):\n    print(self._score)'),
  game(
    '  @property\n  def size(self):\n    return 1\n  def best(self, xs):\n    return max(xs, key=self.get_score), self.size',
  ),
  game('  @staticmethod\n  def make(n):\n    return n\n  def other(me):\n    return me._score'),
  'def outer():\n  def inner():\n    return 1\n  return inner',
  'def find(xs) -> int | None:\n  for x in xs:\n    if x:\n      return x',
])('%j has no slip', async (source) => {
  expect((await outline(source)).slips).toEqual([]);
});

test('each statement of a function reports that it ran', async () => {
  const source = inMain('"""Doc."""\nif n > 5:\n  return 1\nreturn n + 1');
  const { traced, sites } = await outline(source);
  expect(sites.map(({ owner }) => owner.name)).toEqual(['main', 'main', 'main']);
  expect(await runMain(await build(source, undefined, traced))).toMatchObject({
    value: '3',
    ranSites: [0, 2],
  });
});

test.each([
  ['return "n is " + n', /`str\(...\)`/],
  ['return itmes', /Did you mean `items`/],
  ['return true', /as `True`/],
  ['items.apend(n)', /Did you mean `append`/],
  ['return items[3]', /past the end/],
  ['return items[n / 2]', /Use `\/\/`/],
])('the error of %j gets a next step', async (body, advice) => {
  const { error, line } = await runMain(await build(inMain(body)));
  const suspect = (await outline(inMain(body))).explain({
    message: error,
    location: { file: 'main.py', line },
  });
  expect(suspect).toMatchObject({ kind: 'error', name: 'main', advice: expect.stringMatching(advice) });
});

test('a method that is misspelt where it is defined is blamed, and not its caller', async () => {
  const { explain } = await outline(game('  def shoot_rya(self):\n    pass'));
  const location = { file: 'main.py', line: 5 };
  const inCode = { message: "AttributeError: 'Game' object has no attribute 'shoot_ray'", location };
  for (const failure of [inCode, { message: 'game.shootRay is not a function' }])
    expect(explain(failure)).toMatchObject({ kind: 'slip', name: 'Game.shoot_rya' });
});

test('a game that starts on import is named by the line that starts it', async () => {
  const { explain } = await outline(
    'def ask():\n  return input()\ndef play():\n  ask()\nprint("Hi")\nplay()',
  );
  const failure = {
    message: 'EOFError: Your code asked for keyboard input',
    location: { file: 'main.py', line: 2 },
  };
  expect(explain({ ...failure, whileLoading: true })).toMatchObject({
    location: { line: 6, code: 'play()' },
    advice: expect.stringContaining('if __name__ == "__main__":'),
  });
  expect(explain(failure)).toMatchObject({ kind: 'error', name: 'ask' });
});

test('neither a long constructor nor a missing method draws the guess from the method at fault', async () => {
  const fields = [...'abcdef'].map((name) => `    self.${name} = 0`).join('\n');
  const sketch = await outline(
    `class Game:\n  def __init__(self):\n${fields}\n  def move(self):\n    return self.a + 1 > 2`,
  );
  const ran = (...names) =>
    new Set(sketch.sites.flatMap(({ owner }, site) => (names.includes(owner.name) ? site : [])));
  const failed = (id, failure, sites) => ({
    id,
    title: id,
    tags: [],
    hasPassed: false,
    seen: { failure, ran: sites },
  });
  const suspects = findSuspects(
    [
      failed('wrong', { message: 'Wrong' }, ran('Game.__init__', 'Game.move')),
      failed('lacking', { message: 'No such method', lacks: 'status' }, ran('Game.__init__')),
    ],
    sketch,
  );
  expect([...suspects].map(([id, { name }]) => [id, name])).toEqual([['wrong', 'Game.move']]);
});

test('a function that is only a docstring can be the suspect', async () => {
  const { sites } = await outline('def extend(world):\n  """Add things."""');
  expect(sites.map(({ owner }) => owner.name)).toEqual(['extend']);
});
