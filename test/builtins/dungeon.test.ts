import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DUNGEONS, REPLAYS } from '../../reference/dungeon/src/examples.ts';
import { play, replay } from '../../reference/dungeon/src/index.ts';
import { run } from '../../reference/dungeon/src/terminal.ts';
import { THEMES } from '../../reference/dungeon/src/themes.ts';
import { anyLayout, anyMoves, forCases, roundTrip } from '../../rubrics/dungeon/support/cases.ts';
import { after, outcomeOf, textOf } from '../../rubrics/dungeon/support/rules.ts';
import { replay as starterReplay } from '../../starter/dungeon/src/index.ts';
import { LABELS, typing, watch } from '../../starter/dungeon/test/helpers.ts';

const anyGame = fc
  .tuple(anyLayout('GGPW'), anyMoves('NNEESWX'), fc.boolean())
  .map(([layout, moves, returns]) => ({
    layout,
    moves: returns ? roundTrip(layout.size, moves.replaceAll('X', '')) + moves : moves,
  }));
const untidy = (text) =>
  `\uFEFF${text.toLowerCase().replaceAll(' ', ' \t').replaceAll('\n', ' \r\n\r\n')}\r\n`;
const atTerminal = (args, moves = '', seed = '0') =>
  watch(() => run({ args, seed, ask: typing(moves).ask })).printed;

test('play agrees with the oracle, however the file was saved', () => {
  forCases(
    anyGame,
    ({ layout, moves }) => {
      const { said, score } = outcomeOf(layout, moves, 'play');
      for (const text of [textOf(layout), untidy(textOf(layout))]) {
        expect(watch(() => play(text, typing(moves).ask, LABELS))).toMatchObject({ said, score });
      }
    },
    2000,
  );
});

test.each([
  ['reference', replay],
  ['starter', starterReplay],
])("the %s's replay agrees with the oracle, however the file was saved", (_, replayer) => {
  forCases(
    anyGame,
    ({ layout, moves }) => {
      const { said, score } = outcomeOf(layout, moves, 'replay');
      const clean = `${textOf(layout)}\n${moves}`;
      for (const text of [clean, untidy(clean)]) {
        expect(watch(() => replayer(text, LABELS))).toMatchObject({ said, score });
      }
    },
    1000,
  );
});

test('a replay with no moves keeps its last thing, and checks it', () => {
  expect(watch(() => replay('3\nP 1 0\n\n', LABELS))).toMatchObject({ score: 0, rooms: ['nearPit'] });
  expect(() => replay('3\nP 9 0\n')).toThrow('Line 2');
});

test.each(Object.entries(DUNGEONS))('%s can be won, for more than any walk without the prize', (_, text) => {
  const scoreOf = (moves) => watch(() => play(text, typing(moves).ask, LABELS));
  const size = Number.parseInt(text, 10);
  const routes = new Map([['0,0', '']]);
  let best = -1000;
  for (const [room, route] of routes) {
    for (const letter of 'NSEW') {
      const next = String(after(room.split(',').map(Number), letter));
      const { said } = scoreOf(route + letter);
      if (routes.has(next) || ['wall', 'pit', 'monster'].some((name) => said.includes(name))) continue;
      routes.set(next, route + letter);
      const back = [...(route + letter)].reverse().map((step) => 'SNWE'['NSEW'.indexOf(step)]);
      best = Math.max(best, scoreOf([...route, letter, ...back]).score);
    }
  }
  expect(best).toBeGreaterThan(Math.max(900, size ** 4 / 4));
});

test.each([
  ['triumph', 'won', 1000],
  ['retreat', 'escaped', 0],
  ['tumble', 'pit', -1000],
  ['dinner', 'monster', -1000],
  ['stranded', 'prize', -1000],
])('the replay %s shows "%s" and scores %i', (name, line, score) => {
  const printed = atTerminal([name]);
  expect(printed).toContain(THEMES.cave[line]);
  expect(printed).toContain(`Score: ${score}`);
});

test('the runner takes a dungeon and a theme in any order and case', () => {
  const printed = atTerminal(['Station', 'CELLAR'], 'NEEWWS');
  expect(printed).toContain(THEMES.station.won);
  expect(printed).toContain('Score: 994');
});

test('the seed picks the dungeon when none is named', () => {
  expect(atTerminal([], '', '0')).toContain('cellar');
  expect(atTerminal([], '', '9223372036854775807')).toContain('quarry');
});

test.each([['attic'], ['constructor'], ['crypt', 'cellar']])(
  'the runner lists its choices for %s',
  (...args) => {
    const printed = run({ args, seed: '0', ask: () => null });
    for (const name of Object.keys({ ...DUNGEONS, ...REPLAYS, ...THEMES })) expect(printed).toContain(name);
    expect(printed).not.toContain('Score');
  },
);
