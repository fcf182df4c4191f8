import { ChangeTracker, type Pinned } from './changes.ts';
import type { Side } from './side.ts';

interface Settlers {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

/** One side's record of everything that has crossed. `encode` and `decode` keep it up to date. */
export class Heap {
  readonly ids = new Map<unknown, number>();
  readonly objects = new Map<number, unknown>();
  readonly changes: ChangeTracker;
  /** Data that the other side may read but not change. */
  readonly readOnly = new Set<unknown>();
  /** This side's functions that the other side may call. */
  readonly callbacks = new Set<unknown>();
  /** The other side's promises that have yet to settle. */
  readonly pending = new Map<number, Settlers>();
  /** This side's promises that have settled since the last message. */
  readonly settled: [id: number, fulfilled: boolean, value: unknown][] = [];
  /** How much the other side has made this one hold. */
  slots = 0;
  #nextId: number;

  constructor(
    readonly side: Side,
    pinned: Pinned,
  ) {
    this.changes = new ChangeTracker(pinned);
    this.#nextId = side.firstId;
  }

  /** Gives one of this side's objects its id. */
  addOwn(value: unknown): number {
    const id = this.#nextId;
    this.#nextId += 2;
    this.add(id, value);
    return id;
  }

  add(id: number, value: unknown): void {
    this.ids.set(value, id);
    this.objects.set(id, value);
  }

  isOwnId(id: number): boolean {
    return id % 2 === this.side.firstId % 2;
  }

  /** Whether the other side made this value. */
  isForeign(value: unknown): boolean {
    const id = this.ids.get(value);
    return id !== undefined && !this.isOwnId(id);
  }
}
