import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { newGame } from '../../reference/ogopogo/src/index.ts';
import { run } from '../../reference/ogopogo/src/terminal.ts';
import rubric from '../../rubrics/ogopogo/rubric.json';
import { EVERY_PLACE } from '../../rubrics/ogopogo/support/cases.ts';
import { DEFAULT_BOARD, LAKES } from '../../rubrics/ogopogo/support/rules.ts';
import { printedBy, typing } from '../../starter/ogopogo/test/helpers.ts';

const handout = readFileSync(new URL('../../starter/ogopogo/README.md', import.meta.url), 'utf8');
const { log } = console;

// A spy would keep every line that the search prints.
beforeEach(() => {
  console.log = () => {};
});
afterEach(() => {
  console.log = log;
});

test.each([
  ['on its usual shore', [undefined]],
  ['on any random shore', [0, 1, 2, 3, 4, 5, 6].map((step) => () => (step + 0.5) / 7)],
])(
  'the default board can be won from every state with at most one camera wasted, with the parent %s',
  (_, randoms) => {
    const states = explore(randoms);
    const winnable = new Set(['won']);
    for (const key of winnable) for (const earlier of states.get(key).from) winnable.add(earlier);
    const stuck = [...states].filter(([key]) => !winnable.has(key));
    expect(states.size).toBeGreaterThan(1000);
    expect(stuck.filter(([, { setup }]) => camerasWasted(setup) <= 1)).toEqual([]);
    expect(stuck.length, 'states that wasted more').toBeGreaterThan(0);
  },
);

test("the handout's table is the default board", () => {
  const rows = handout.match(/^\| [0-7] [a-z]+ +\|.*/gm).map((row) => row.split('|').slice(2, 5));
  const columns = LAKES.map((lake, column) => [lake, rows.map((row) => row[column].trim() || 'nothing')]);
  expect(Object.fromEntries(columns)).toEqual(DEFAULT_BOARD);
});

test("the handout gives the rubric's points, which total 100", () => {
  const points = rubric.criteria.filter(({ extraCredit }) => !extraCredit).map(({ points }) => points);
  expect([...handout.matchAll(/\| (\d+) +\|$/gm)].map(([, figure]) => Number(figure))).toEqual(points);
  expect(points.reduce((sum, each) => sum + each)).toBe(100);
});

test('the runner plays a whole game to a win', () => {
  const vaseux = 'right grab right right grab right right right shoot left left portage';
  const skaha = 'left grab left shoot left grab left left left shoot right right portage';
  const okanagan = 'left left grab right right right right grab';
  const { ask } = typing(...`${vaseux} ${skaha} ${okanagan}${' shoot right'.repeat(8)}`.split(' '));
  const printed = printedBy(() => run({ ask, seed: '9223372036854775807' }));
  expect(printed).toContain('you win');
});

/** Every state that play can reach without losing, each with the states that lead to it. */
function explore(randoms) {
  const start = setupOf(newGame(), undefined);
  const states = new Map([[JSON.stringify(start), { setup: start, from: [] }]]);
  for (const [key, { setup }] of states) {
    if (key === 'won') continue;
    for (const command of ['left', 'right', 'portage', 'grab', 'shoot']) {
      for (const random of command === 'shoot' && setup.startled === 2 ? randoms : [undefined]) {
        const game = newGame({ ...setup, random });
        game.command(command);
        if (game.status() === 'lost') continue;
        const next = setupOf(game, ['left', 'right'].includes(command) ? command : setup.arrivedBy);
        const nextKey = game.status() === 'won' ? 'won' : JSON.stringify(next);
        if (!states.has(nextKey)) states.set(nextKey, { setup: next, from: [] });
        states.get(nextKey).from.push(key);
      }
    }
  }
  return states;
}

function setupOf(game, arrivedBy) {
  const shores = EVERY_PLACE.map(({ lake, shore }) => ({ lake, shore, thing: game.thingAt(lake, shore) }));
  const placements = shores.filter(({ thing }) => thing !== 'nothing');
  const startled = 3 - placements.filter(({ thing }) => thing === 'juvenile').length;
  return {
    placements,
    lake: game.lake(),
    shore: game.shore(),
    inventory: game.inventory().sort(),
    arrivedBy,
    startled,
  };
}

function camerasWasted({ placements, inventory, startled }) {
  const left = [...placements.map(({ thing }) => thing), ...inventory].filter((thing) => thing === 'camera');
  return 5 - startled - left.length;
}
