import type { DataKind } from './data-kinds.ts';
import { type DataState, hasChanged } from './data-state.ts';

/** A piece of data that exists on both sides. */
export interface SharedData {
  id: number;
  object: object;
  kind: DataKind;
  /** What the other side believes it holds. */
  state: DataState;
  /** The round in which it was last mentioned or changed. */
  touchedIn: number;
  /** The round in which it was last known to match `state`. */
  checkedIn: number;
}

/** The ids of data to compare before every message, however old it is. */
export type Pinned = readonly number[] | 'all';

/** How much recent data is compared before every message, in slots. An object itself counts as 32. */
const RECENT_WEIGHT = 4096;
/** Once a test has sent this many messages, less is compared, since each message must be cheap. */
const BUSY_ROUNDS = 2000;
const BUSY_WEIGHT = 256;
const MOST_MISSES_LISTED = 1000;

/**
 * Finds the shared data that this side has changed.
 *
 * Comparing everything before every message would make long tests quadratic. So a round compares only
 * what the last two messages can reach, and a little recent data. That is a bet, and it is checked: if
 * anything left out turns out to have changed, `missedChanges` lists it, and the suite is run again with
 * that data pinned.
 */
export class ChangeTracker {
  readonly #all = new Map<unknown, SharedData>();
  #recent = new Set<SharedData>();
  #round = 1;
  #testStart = 0;
  readonly #missed = new Set<number>();
  readonly #pinned: ReadonlySet<number> | 'all';

  constructor(pinned: Pinned) {
    this.#pinned = pinned === 'all' ? pinned : new Set(pinned);
  }

  beginTest(): void {
    this.#testStart = this.#round;
  }

  find(object: unknown): SharedData | undefined {
    return this.#all.get(object);
  }

  /** Call it whenever both sides agree on the data's state. */
  agree(id: number, object: object, kind: DataKind, state: DataState): void {
    const data = this.#all.get(object) ?? { id, object, kind, state, touchedIn: 0, checkedIn: 0 };
    data.state = state;
    data.checkedIn = this.#round - 1;
    this.#all.set(object, data);
    this.#recent.add(data);
  }

  /** Touches values that have just arrived. Whatever happens to them from here on is in good time. */
  receive(values: readonly unknown[]): void {
    this.touch(values, (data) => {
      if (hasChanged(data.object, data.kind, data.state)) this.#missed.add(data.id);
      data.checkedIn = this.#round - 1;
    });
  }

  /** Touches the arguments of the call being answered, which it was free to change until now. */
  answer(values: readonly unknown[]): void {
    this.touch(values, (data) => {
      data.checkedIn = this.#round - 1;
    });
  }

  /** Brings all data that can be reached from these values into the next round. */
  touch(values: readonly unknown[], onUnchecked?: (data: SharedData) => void): void {
    const waiting = [values];
    for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
      for (let index = 0; index < batch.length; index++) {
        const value = batch[index];
        const data = typeof value === 'object' ? this.#all.get(value) : undefined;
        if (!data || data.touchedIn === this.#round) continue;
        data.touchedIn = this.#round;
        if (data.checkedIn < this.#round - 1) onUnchecked?.(data);
        this.#recent.add(data);
        waiting.push(data.state.items, data.state.properties);
      }
    }
  }

  /** Ends a round, and returns what changed in it. */
  collect(): SharedData[] {
    const changed: SharedData[] = [];
    let weight = 0;
    for (const data of this.#recent) {
      if (hasChanged(data.object, data.kind, data.state)) {
        if (data.checkedIn < this.#round - 1) this.#missed.add(data.id);
        data.touchedIn = this.#round;
        changed.push(data);
      }
      data.checkedIn = this.#round;
      weight += weightOf(data);
    }
    const budget = this.#round - this.#testStart > BUSY_ROUNDS ? BUSY_WEIGHT : RECENT_WEIGHT;
    if (weight > budget && this.#pinned !== 'all') this.#forgetOldest(budget / 2, this.#pinned);
    this.#round++;
    return changed;
  }

  missedChanges(): number[] {
    for (const { id, object, kind, state, checkedIn } of this.#all.values()) {
      if (checkedIn < this.#round - 1 && hasChanged(object, kind, state)) this.#missed.add(id);
    }
    return [...this.#missed].slice(0, MOST_MISSES_LISTED);
  }

  #forgetOldest(budget: number, pinned: ReadonlySet<number>): void {
    const newestFirst = [...this.#recent].sort((a, b) => b.touchedIn - a.touchedIn);
    let weight = 0;
    this.#recent = new Set(
      newestFirst.filter((data) => {
        weight += weightOf(data);
        return weight <= budget || data.touchedIn === this.#round || pinned.has(data.id);
      }),
    );
  }
}

function weightOf({ state }: SharedData): number {
  const [first] = state.items;
  // Binary data is one long string.
  const bytes = state.items.length === 1 && typeof first === 'string' ? first.length : 0;
  return 32 + state.items.length + state.properties.length + bytes / 16;
}
