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

/** How much recent data is compared before every message, in slots. An object itself counts as 32. */
const RECENT_WEIGHT = 4096;

/**
 * Finds the shared data that this side has changed.
 *
 * Comparing everything before every message would make long tests quadratic. So a round compares only
 * what the last two messages can reach, and a little recent data. That is a bet, and it is checked: if
 * anything left out turns out to have changed, `missedChange` says so, and the suite is run again with
 * `exact` set, which leaves nothing out.
 */
export class ChangeTracker {
  readonly #all = new Map<unknown, SharedData>();
  #recent = new Set<SharedData>();
  #round = 1;
  #missed = false;

  constructor(readonly exact: boolean) {}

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
      this.#missed ||= hasChanged(data.object, data.kind, data.state);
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
        if (data.checkedIn < this.#round - 1) this.#missed = true;
        data.touchedIn = this.#round;
        changed.push(data);
      }
      data.checkedIn = this.#round;
      weight += weightOf(data);
    }
    if (!this.exact && weight > RECENT_WEIGHT) this.#forgetOldest();
    this.#round++;
    return changed;
  }

  missedChange(): boolean {
    for (const data of this.#all.values()) {
      this.#missed ||= data.checkedIn < this.#round - 1 && hasChanged(data.object, data.kind, data.state);
    }
    return this.#missed;
  }

  #forgetOldest(): void {
    const newestFirst = [...this.#recent].sort((a, b) => b.touchedIn - a.touchedIn);
    let weight = 0;
    this.#recent = new Set(
      newestFirst.filter((data) => {
        weight += weightOf(data);
        return weight <= RECENT_WEIGHT / 2 || data.touchedIn === this.#round;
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
