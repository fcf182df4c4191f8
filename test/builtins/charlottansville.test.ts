import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import {
  extend,
  OwnableObject,
  Person,
  playGameAsAPH,
  Student,
  setupCville,
} from '../../reference/charlottansville/src/index.ts';
import { run } from '../../reference/charlottansville/src/terminal.ts';
import rubric from '../../rubrics/charlottansville/rubric.json';
import { printedBy, randomFrom } from '../../starter/charlottansville/test/helpers.ts';

const handout = readFileSync(new URL('../../starter/charlottansville/README.md', import.meta.url), 'utf8');
const { log } = console;
const typing = (lines) => () => lines.shift() ?? null;

beforeEach(() => {
  console.log = () => {};
});
afterEach(() => {
  console.log = log;
});

test('the handout lists each line of the rubric with its points, and they total 100', () => {
  const rows = handout.split('\n').filter((line) => line.startsWith('| Question '));
  expect(rows).toHaveLength(rubric.criteria.length);
  rubric.criteria.forEach(({ id, title, points, kind }, index) => {
    const cells = rows[index].split('|').map((cell) => cell.trim());
    expect(cells[1]).toContain(title);
    expect(cells.slice(2, 4)).toEqual([kind === 'manual' ? 'marked by a person' : `\`${id}\``, `${points}`]);
  });
  expect(rubric.criteria.reduce((total, { points }) => total + points, 0)).toBe(100);
});

test('every path leads both ways but the one into the Lambda Dome, and Jail has none', () => {
  const world = setupCville();
  const neighbors = (place) => place.getExits().map((exit) => place.neighborTowards(exit));
  const oneWay = world
    .getPlaces()
    .flatMap((from) => neighbors(from).map((to) => [from, to]))
    .filter(([from, to]) => !neighbors(to).includes(from));
  expect(oneWay.map((ends) => ends.map(({ name }) => name))).toEqual([['The Recursa', 'Lambda Dome']]);
  expect(neighbors(world.getPlace('Lambda Dome'))).toEqual(Array(4).fill(world.getPlace('Lambda Dome')));

  const reached = new Set([world.getPlace('The Green')]);
  for (const place of reached) for (const next of neighbors(place)) reached.add(next);
  expect(world.getPlaces().filter((place) => !reached.has(place))).toEqual([world.getPlace('Jail')]);
  expect(reached.size).toBe(19);
});

test('a possession travels with its owner, and stays where it is lost', () => {
  const world = setupCville();
  const [owner, hat] = [new Person('Owner'), new OwnableObject('hat')];
  for (const thing of [owner, hat]) world.installThing(thing, 'The Green');
  owner.take(hat);
  owner.go('north');
  expect(hat.location.name).toBe('The Recursa');
  owner.lose(hat);
  owner.go('south');
  expect(world.getPlace('The Recursa').getThings()).toEqual([hat]);
});

test.each([
  ['  LOOK ', 1],
  ['go up', 1],
  ['dance', 0],
  ['', 0],
  ['quit', 0],
])('typing "%s" ticks the clock %i times', (line, ticks) => {
  const lines = printedBy(() => playGameAsAPH(typing([line]), () => 0.9));
  expect(lines.filter((printed) => printed.includes('donuts'))).toHaveLength(ticks);
});

test('the quest can be won', () => {
  const toTruck = ['go west', 'go west', 'go south', 'take dumpling'];
  const toSquirrel = ['go south', 'feed', 'take diploma'];
  const toRecursa = ['go north', 'go north', 'go east', 'go east', 'go north'];
  // The squirrel flees to Sture G. Hall, and nobody else is restless enough to move.
  const lines = [...toTruck, ...toSquirrel, ...toRecursa, 'graduate', 'look'];
  const printed = printedBy(() => playGameAsAPH(typing(lines), () => 0.9, extend));
  expect(printed.at(-1)).toBe('Alyssa P. Hacker graduates. You win!');
  expect(lines).toEqual(['look']);
});

test('random play never throws, and never floods the town', () => {
  for (let seed = 1; seed <= 100; seed++) {
    const random = randomFrom(seed);
    const world = setupCville(random);
    const player = new Student('Player');
    world.installThing(player, 'Dumplings Truck');
    extend(world, player);
    let turns = 200;
    world.playInteractively(player, () => {
      const walks = player.location.getExits().map((exit) => `go ${exit}`);
      const lines = [...walks, ...world.getCommands(), 'take dumpling', 'drop dumpling', 'take diploma'];
      return turns-- > 0 ? lines[Math.floor(random() * lines.length)] : null;
    });
    expect(world.getThings().length).toBeLessThanOrEqual(8);
  }
});

test('the runner repeats a game for a seed, and "classic" leaves the extension out', () => {
  const game = (seed, args = []) =>
    printedBy(() => run({ seed, args, ask: typing(Array(10).fill('look')) })).join('\n');
  expect(game('7')).toBe(game('7'));
  expect(game('7')).not.toBe(game('8'));
  expect(game('7')).toContain('Squirrel');
  expect(game('7', ['classic'])).not.toContain('Squirrel');
});
