import { FULL_HEALTH, type Game, isInRange } from './game';
import { AVATAR, BARE, DOOR, ENEMY, HEART, KEY, neighbours, put, type Spot, spotsOf, tileAt } from './grid';

const DAMAGE = 2;
const ATTACK = 'K';
const STEPS: Record<string, Spot> = {
  W: { row: -1, column: 0 },
  A: { row: 0, column: -1 },
  S: { row: 1, column: 0 },
  D: { row: 0, column: 1 },
};

/** Plays one turn, if this capital letter is an action and the game is still on. */
export function takeTurn(game: Game, key: string): void {
  const step = STEPS[key];
  if (!step && key !== ATTACK) return;
  if (game.status !== 'playing') return;

  const before = enemiesInRange(game);
  let entered: string | undefined;
  if (step) entered = move(game, step);
  else attack(game);

  const strikers = before.filter(
    (enemy) => tileAt(game.grid, enemy) === ENEMY && isInRange(enemy, avatarOf(game)),
  );
  for (const enemy of strikers) strike(game, enemy);

  if (game.health === 0) finish(game, 'lost', 'You collapse in the dark.');
  else if (entered === DOOR) finish(game, 'won', 'The key turns. You are free!');
  else if (!game.frozen) moveEnemies(game);
}

/** Returns the tile that the avatar stepped onto, unless it was blocked. */
function move(game: Game, step: Spot): string | undefined {
  const from = avatarOf(game);
  const to = { row: from.row + step.row, column: from.column + step.column };
  const tile = tileAt(game.grid, to);
  if (![BARE, HEART, KEY, DOOR].includes(tile)) return undefined;
  if (tile === DOOR && !game.hasKey) {
    game.messages.push('The door is locked.');
    return undefined;
  }
  if (tile === HEART) {
    game.health = Math.min(FULL_HEALTH, game.health + 1);
    game.messages.push(`You take a heart. Your health is ${game.health}.`);
  }
  if (tile === KEY) {
    game.hasKey = true;
    game.messages.push('You have the key. Now find the door.');
  }
  put(game.grid, from, BARE);
  put(game.grid, to, AVATAR);
  return tile;
}

function attack(game: Game): void {
  const targets = enemiesInRange(game);
  for (const enemy of targets) put(game.grid, enemy, BARE);
  const beaten = targets.length === 1 ? 'an enemy' : `${targets.length} enemies`;
  game.messages.push(targets.length === 0 ? 'You swing at thin air.' : `You defeat ${beaten}.`);
}

function strike(game: Game, enemy: Spot): void {
  put(game.grid, enemy, BARE);
  game.health = Math.max(0, game.health - DAMAGE);
  game.messages.push(`An enemy strikes and vanishes. Your health is ${game.health}.`);
}

function finish(game: Game, status: 'won' | 'lost', message: string): void {
  game.status = status;
  game.messages.push(message);
}

function moveEnemies({ grid, random }: Game): void {
  for (const from of spotsOf(grid, ENEMY)) {
    const choices = neighbours(from).filter((spot) => tileAt(grid, spot) === BARE);
    if (choices.length === 0) continue;
    put(grid, random.pick(choices), ENEMY);
    put(grid, from, BARE);
  }
}

function enemiesInRange(game: Game): Spot[] {
  const avatar = avatarOf(game);
  return spotsOf(game.grid, ENEMY).filter((enemy) => isInRange(enemy, avatar));
}

function avatarOf({ grid }: Game): Spot {
  const [avatar] = spotsOf(grid, AVATAR);
  if (!avatar) throw new Error(`The map has no avatar. Put one ${AVATAR} on it.`);
  return avatar;
}
