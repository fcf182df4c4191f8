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
  /** How often it has been an argument, unchanged, during the call that is under way. */
  passes: number;
}

/** The ids of data to compare before every message, however old it is. */
export type Pinned = readonly number[] | 'all';

/**
 * Why data is touched. Whatever happens to data after `receiving` it is in good time, and the arguments of
 * a call are free to change until `answering` it.
 */
type Occasion = 'sending' | 'receiving' | 'answering';

/** How much older data is compared before every message, in slots. An object itself counts as 32. */
const USUAL_WEIGHT = 256;
/** After a missed change more is compared, until a test has sent so many messages that each must be cheap. */
const WARY_WEIGHT = 4096;
const WARY_ROUNDS = 2000;
const MOST_MISSES_LISTED = 1000;
/** Data this heavy that is passed this often in one call, as `filter` passes its array, waits for the call's end. */
const DEFERRED = { passes: 16, weight: 4096 };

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
  /** What the next round must compare. */
  #due: SharedData[] = [];
  /** What the last round compared, newest first. */
  #recent: SharedData[] = [];
  /** The arguments of the call that is under way and of its callbacks, and those of them that wait for its end. */
  #passed: SharedData[] = [];
  readonly #deferred = new Set<unknown>();
  #round = 1;
  #testStart = 0;
  readonly #missed = new Set<number>();
  readonly #pinned: ReadonlySet<number> | 'all';
  readonly #isWary: boolean;

  constructor(pinned: Pinned) {
    this.#pinned = pinned === 'all' ? pinned : new Set(pinned);
    this.#isWary = pinned.length > 0;
  }

  beginTest(): void {
    this.#testStart = this.#round;
  }

  find(object: unknown): SharedData | undefined {
    return this.#all.get(object);
  }

  /** Call it whenever both sides agree on the data's state. */
  agree(id: number, object: object, kind: DataKind, state: DataState): void {
    let data = this.#all.get(object);
    if (!data) {
      data = { id, object, kind, state, touchedIn: 0, checkedIn: 0, passes: 0 };
      this.#all.set(object, data);
    }
    data.state = state;
    if (data.passes > 1) data.passes = 1;
    data.checkedIn = this.#round - 1;
    this.#due.push(data);
  }

  /** Brings all data that can be reached from these values into the next round. */
  touch(values: readonly unknown[], occasion: Occasion): void {
    const due = this.#due;
    let next = due.length;
    this.#touchEach(values, occasion);
    // The list grows as it is read, so data of any depth needs no recursion.
    for (; next < due.length; next++) {
      const { state } = due[next] as SharedData;
      this.#touchEach(state.items, occasion);
      this.#touchEach(state.properties, occasion);
    }
  }

  /** Touches the values of a message, but for heavy data that keeps coming back unchanged. */
  touchArguments(values: readonly unknown[], occasion: Occasion): void {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      const data = typeof value === 'object' ? this.#all.get(value) : undefined;
      if (!data || this.#deferred.has(value)) continue;
      const from = this.#due.length;
      this.touch([value], occasion);
      if (this.#due.length === from) continue;
      if (data.passes++ === 0) this.#passed.push(data);
      if (data.passes === DEFERRED.passes && this.#isWorthDeferring(this.#due.slice(from)))
        this.#deferred.add(value);
    }
  }

  /** Call it as the suite's own call returns. A change to deferred data has come too late, and counts as missed. */
  endCall(): void {
    if (this.#passed.length === 0) return;
    for (const data of this.#passed) data.passes = 0;
    this.#passed = [];
    if (this.#deferred.size === 0) return;
    this.touch([...this.#deferred], 'receiving');
    this.#deferred.clear();
  }

  /** Ends a round, and returns what changed in it. */
  collect(): SharedData[] {
    const round = this.#round++;
    const due = this.#due;
    const dueCount = due.length;
    const recent = this.#recent;
    const compared: SharedData[] = [];
    const changed: SharedData[] = [];
    let room = this.#isWary && round - this.#testStart < WARY_ROUNDS ? WARY_WEIGHT : USUAL_WEIGHT;
    for (let index = 0; index < dueCount + recent.length; index++) {
      const data = (index < dueCount ? due[index] : recent[index - dueCount]) as SharedData;
      if (data.checkedIn === round) continue;
      if (index >= dueCount && !(this.#isWary && this.#isPinned(data))) {
        const weight = weightOf(data);
        if (weight > room) continue;
        room -= weight;
      }
      if (hasChanged(data.object, data.kind, data.state)) {
        if (data.checkedIn < round - 1) this.#missed.add(data.id);
        changed.push(data);
      }
      data.checkedIn = round;
      compared.push(data);
    }
    this.#due = [];
    this.#recent = compared;
    return changed;
  }

  missedChanges(): number[] {
    for (const { id, object, kind, state, checkedIn } of this.#all.values()) {
      if (checkedIn < this.#round - 1 && hasChanged(object, kind, state)) this.#missed.add(id);
    }
    return [...this.#missed].slice(0, MOST_MISSES_LISTED);
  }

  #touchEach(values: readonly unknown[], occasion: Occasion): void {
    const round = this.#round;
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (typeof value !== 'object' || value === null) continue;
      const data = this.#all.get(value);
      if (!data || data.touchedIn === round) continue;
      data.touchedIn = round;
      this.#due.push(data);
      if (occasion === 'sending' || data.checkedIn >= round - 1) continue;
      if (occasion === 'receiving' && hasChanged(data.object, data.kind, data.state))
        this.#missed.add(data.id);
      data.checkedIn = round - 1;
    }
  }

  #isWorthDeferring(reached: SharedData[]): boolean {
    const weight = reached.reduce((sum, data) => sum + weightOf(data), 0);
    return weight > DEFERRED.weight && !reached.some((data) => this.#isPinned(data));
  }

  #isPinned({ id }: SharedData): boolean {
    return this.#pinned === 'all' || this.#pinned.has(id);
  }
}

function weightOf({ state }: SharedData): number {
  const first = state.items[0];
  // Binary data is one long string.
  const bytes = state.items.length === 1 && typeof first === 'string' ? first.length : 0;
  return 32 + state.items.length + state.properties.length + bytes / 16;
}
