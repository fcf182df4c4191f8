// The tests' clock. It moves only when all else is waiting, or when a test with fake timers moves it.
import { standIns } from '../../languages/javascript/guest/guards/builtins.ts';
import { hrtimeFrom, replaceDate } from '../../protocol/clock.ts';
import { createTimers } from '../../protocol/timers.ts';

interface Timer {
  id: number;
  task(): void;
  deadline: number;
  repeatsAfter?: number;
}

const MOST_FIRINGS = 100_000;
/** Reading the time takes some, so that a loop which waits for the clock ends. */
const READING_MILLISECONDS = 1 / 64;

const timers = new Map<number, Timer>();
const awaitingQuiet: (() => void)[] = [];
let [now, epoch, count] = [0, 0, 0];
/** The date that a test has set, less the clock's own. */
let offset = 0;
let mode: 'real' | 'fixed-date' | 'fake' = 'real';

export function installClock(startDate: number): void {
  epoch = startDate;
  const read = (): number => {
    if (mode === 'real') now += READING_MILLISECONDS;
    return now;
  };
  Date.now = () => Math.floor(epoch + offset + read());
  replaceDate(() => Date.now());
  performance.now = read;
  process.hrtime = hrtimeFrom(read);
  const { globals, promises } = createTimers({
    start(name, task, delay) {
      const wait = name === 'setImmediate' || !(delay > 0) ? 0 : Math.trunc(delay);
      const repeatsAfter = name === 'setInterval' ? Math.max(wait, 1) : undefined;
      timers.set(++count, { id: count, task, deadline: now + wait, repeatsAfter });
      return count;
    },
    cancel: (id) => void timers.delete(id),
  });
  Object.assign(globalThis, globals);
  standIns.set('timers', () => ({ ...globals, promises }));
  standIns.set('timers/promises', () => promises);
}

export const elapsed = (): number => now;

/** Call it when neither sandbox has anything left to do. Returns whether that has changed. */
export function wake(): boolean {
  const resume = awaitingQuiet.shift();
  resume?.();
  return resume !== undefined || (mode !== 'fake' && !firings(Number.POSITIVE_INFINITY).next().done);
}

/** Fires the timers that are due by `until`, and pauses after each. */
function* firings(until: number): Generator<void> {
  for (let fired = 0; ; fired++) {
    let next: Timer | undefined;
    for (const timer of timers.values()) if (!next || timer.deadline < next.deadline) next = timer;
    if (!next || next.deadline > until) break;
    if (fired === MOST_FIRINGS) throw new Error(`${MOST_FIRINGS} timers have run, and they seem endless.`);
    now = Math.max(now, next.deadline);
    if (next.repeatsAfter) next.deadline = now + next.repeatsAfter;
    else timers.delete(next.id);
    next.task();
    yield;
  }
  if (Number.isFinite(until)) now = Math.max(now, until);
}

const deadlines = (): number[] => [...timers.values()].map(({ deadline }) => deadline);
const quiet = (): Promise<void> => new Promise((resolve) => awaitingQuiet.push(resolve));

const ADVANCES: Record<string, (milliseconds: number) => number> = {
  advanceTimersByTime: (milliseconds) => now + milliseconds,
  advanceTimersToNextTimer: () => (timers.size > 0 ? Math.min(...deadlines()) : now),
  runOnlyPendingTimers: () => Math.max(now, ...deadlines()),
  runAllTimers: () => Number.POSITIVE_INFINITY,
};

function setSystemTime(date: number | string | Date): void {
  offset = Number(new Date(date)) - epoch - now;
  if (mode === 'real') mode = 'fixed-date';
}

/** The members of `vi` that are about time. */
export const fakeTimers = {
  ...Object.fromEntries(
    Object.entries(ADVANCES).flatMap(([name, until]) => [
      [name, (milliseconds: number): void => void Array.from(firings(until(milliseconds)))],
      [
        `${name}Async`,
        async (milliseconds: number) => {
          await quiet();
          for (const _ of firings(until(milliseconds))) await quiet();
        },
      ],
    ]),
  ),
  useFakeTimers(options?: { now?: number | Date; shouldAdvanceTime?: boolean }): void {
    if (options?.now !== undefined) setSystemTime(options.now);
    mode = options?.shouldAdvanceTime ? 'fixed-date' : 'fake';
  },
  useRealTimers(): void {
    if (mode === 'fake') timers.clear();
    [mode, offset] = ['real', 0];
  },
  setSystemTime,
  isFakeTimers: (): boolean => mode === 'fake',
  getRealSystemTime: (): number => Math.floor(epoch + now),
  getTimerCount: (): number => timers.size,
  clearAllTimers: (): void => timers.clear(),
  runAllTicks(): void {},
};
