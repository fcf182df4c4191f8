import { distance, Grid, neighbours, type Point } from './grid';
import { Random } from './random';
import type { Result, Status } from './types';

export const IN_RANGE = 3;
export const FULL_HEALTH = 5;
const DAMAGE = 2;
const STEPS: Record<string, Point> = {
  W: { x: 0, y: -1 },
  A: { x: -1, y: 0 },
  S: { x: 0, y: 1 },
  D: { x: 1, y: 0 },
};

/** A whole game, in a form that JSON can hold. */
export interface Snapshot {
  rows: readonly string[];
  health: number;
  hasKey: boolean;
  frozen: boolean;
  status: Status;
  messages: string[];
  randomState: string;
}

/** The rules of a turn. */
export class Game {
  readonly #grid: Grid;
  readonly #random: Random;
  readonly #state: Omit<Snapshot, 'rows' | 'randomState'>;
  #avatar: Point;

  constructor({ rows, randomState, ...state }: Snapshot) {
    this.#grid = new Grid(rows);
    this.#random = new Random(BigInt(randomState));
    this.#state = state;
    const [avatar] = this.#grid.find('@');
    if (!avatar) throw new Error('The map has no avatar.');
    this.#avatar = avatar;
  }

  /** Plays a turn, if the upper-case key is one that takes a turn. */
  press(key: string): void {
    const step = STEPS[key];
    if (this.#state.status !== 'playing' || (!step && key !== 'K')) return;
    const threats = this.#grid.find('E').filter((enemy) => this.#inRange(enemy));
    let escaped = false;
    if (step) {
      escaped = this.#walk(step) === 'D';
      this.#suffer(threats.filter((enemy) => this.#inRange(enemy)));
    } else this.#attack(threats);

    if (this.#state.health === 0) this.#end('lost', 'You collapse.');
    else if (escaped) this.#end('won', 'The door swings open. You are free!');
    else if (!this.#state.frozen) this.#moveEnemies();
  }

  result(): Result {
    const { health, status, messages } = this.#state;
    return { rows: this.#grid.rows(), health, status, messages };
  }

  snapshot(): Snapshot {
    return { ...this.#state, rows: this.#grid.rows(), randomState: String(this.#random.state) };
  }

  #inRange(enemy: Point): boolean {
    return distance(enemy, this.#avatar) <= IN_RANGE;
  }

  /** Gives the tile that was stepped on, or null if the way was blocked. */
  #walk(step: Point): string | null {
    const ahead = { x: this.#avatar.x + step.x, y: this.#avatar.y + step.y };
    const tile = this.#grid.get(ahead);
    if ('# E'.includes(tile)) return null;
    if (tile === 'D' && !this.#state.hasKey) {
      this.#tell('The door is locked.');
      return null;
    }
    if (tile === 'h') {
      this.#state.health = Math.min(FULL_HEALTH, this.#state.health + 1);
      this.#tell('You take a heart.');
    } else if (tile === 'k') {
      this.#state.hasKey = true;
      this.#tell('You pocket the key.');
    }
    this.#grid.set(this.#avatar, '.');
    this.#grid.set(ahead, '@');
    this.#avatar = ahead;
    return tile;
  }

  #attack(enemies: Point[]): void {
    for (const enemy of enemies) {
      this.#grid.set(enemy, '.');
      this.#tell('You defeat an enemy.');
    }
  }

  #suffer(enemies: Point[]): void {
    for (const enemy of enemies) {
      this.#grid.set(enemy, '.');
      this.#state.health = Math.max(0, this.#state.health - DAMAGE);
      this.#tell('An enemy strikes you and vanishes.');
    }
  }

  #moveEnemies(): void {
    for (const enemy of this.#grid.find('E')) {
      const free = neighbours(enemy).filter((point) => this.#grid.get(point) === '.');
      if (free.length === 0) continue;
      this.#grid.set(enemy, '.');
      this.#grid.set(this.#random.pick(free), 'E');
    }
  }

  #end(status: Status, message: string): void {
    this.#state.status = status;
    this.#tell(message);
  }

  #tell(message: string): void {
    this.#state.messages.push(message);
  }
}
