import {
  AMBIENT,
  type AmbientName,
  LONGEST_SLEEP,
  locateAmbient,
  TIMERS,
  type TimerName,
} from '../protocol/ambient.ts';
import { expectNumber } from '../protocol/data-kinds.ts';
import { ProtocolError } from '../protocol/messages.ts';
import { isSpy } from './host-objects.ts';

/** More timers than this, all waiting at once, are the work of a runaway loop. */
const MAX_TIMERS = 100_000;

/** The host's half of the globals that the guest shares: mocks that a suite has set, and timers. */
export class Ambient {
  #places = findPlaces();
  readonly #cancels = new Map<number, () => void>();
  #timerCount = 0;

  constructor(private readonly onSleep: (milliseconds: number) => void) {}

  /** Takes the globals as they are now for the real ones. */
  forgetMocks(): void {
    this.#places = findPlaces();
  }

  /** One bit for each global that has been replaced. */
  mocked(): number {
    const { console, Date: date, performance } = globalThis;
    let bits = 0;
    let bit = 1;
    for (const { owner, key, global, original } of this.#places) {
      const holder = !global
        ? owner
        : global === 'console'
          ? console
          : global === 'Date'
            ? date
            : performance;
      if ((holder as Record<string, unknown>)[key] !== original) bits |= bit;
      bit *= 2;
    }
    return bits;
  }

  call(name: unknown, args: unknown[]): unknown {
    if (name === 'clearTimer') return this.#cancel(args[0] as number);
    if (name === 'slept') return this.onSleep(Math.min(expectNumber(args[0]), LONGEST_SLEEP));
    if (TIMERS.includes(name as TimerName)) return this.#startTimer(name as TimerName, args);
    const bit = AMBIENT.indexOf(name as AmbientName);
    if (bit < 0) throw new ProtocolError('the guest asked for an unknown global');
    // The real `fetch` and `process.exit` are never the guest's to call.
    if ((this.mocked() & (1 << bit)) === 0) return unmocked(name as AmbientName);
    if (name === 'Date') return Date.now();
    const [owner, key] = locateAmbient(name as AmbientName);
    return Reflect.apply(owner[key] as () => unknown, owner, args);
  }

  cancelTimers(): void {
    for (const id of [...this.#cancels.keys()]) this.#cancel(id);
  }

  #startTimer(name: TimerName, [task, delay]: unknown[]): number {
    if (typeof task !== 'function' || typeof delay !== 'number')
      throw new ProtocolError('a timer is malformed');
    if (this.#cancels.size >= MAX_TIMERS) throw new RangeError(`More than ${MAX_TIMERS} timers are waiting.`);
    const id = ++this.#timerCount;
    const fire = (): void => {
      if (name !== 'setInterval') this.#cancels.delete(id);
      task();
    };
    if (name === 'setImmediate') {
      this.#cancels.set(id, clearImmediate.bind(undefined, setImmediate(fire)));
    } else {
      const clear = name === 'setTimeout' ? clearTimeout : clearInterval;
      const given: unknown = isSpy(globalThis[name], () => false) && Reflect.get(task, 'callback');
      const callback = typeof given === 'function' ? (given as () => void) : fire;
      this.#cancels.set(id, clear.bind(undefined, globalThis[name](callback, Math.min(delay, 2 ** 31 - 1))));
    }
    return id;
  }

  #cancel(id: number): void {
    this.#cancels.get(id)?.();
    this.#cancels.delete(id);
  }
}

function findPlaces(): { owner: Record<string, unknown>; key: string; global?: string; original: unknown }[] {
  return AMBIENT.map((name) => {
    const [owner, key] = locateAmbient(name);
    // Fake timers and `vi.stubGlobal` replace these owners whole.
    const global = /^(console|Date|performance)\./.exec(name)?.[1];
    return { owner, key, global, original: owner[key] };
  });
}

/** The clock is always the host's. The student's code may also keep a function from a time when it was mocked. */
function unmocked(name: AmbientName): number | undefined {
  if (name === 'Math.random') return Math.random();
  if (name === 'performance.now') return performance.now();
  return name.startsWith('Date') ? Date.now() : undefined;
}
