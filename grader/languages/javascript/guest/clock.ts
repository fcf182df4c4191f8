import { hrtimeFrom, replaceDate } from '../../../protocol/clock.ts';
import { realBuiltin, standIns } from './guards/builtins.ts';
import { callHost } from './link.ts';
import { watchObject } from './realm.ts';

/** The host is asked at most this often, so that reading the time in a loop stays cheap. */
const FRESH_NANOSECONDS = 1_000_000n;
/** No two precise readings are equal. */
const TICK_MILLISECONDS = 1e-6;

const { bigint: machineTime } = process.hrtime;
const readings = new Map<string, { time: number; askedAt: bigint }>();
let lastPrecise = 0;

/** The submission's clock is the host's, on which a busy or suspended machine takes no time. */
export function installClock(): void {
  const dateNow = (): number => read('Date.now');
  Date.now = dateNow;
  replaceDate(dateNow);
  process.hrtime = hrtimeFrom(preciseNow);

  // Node's `performance` takes long to load, and few submissions use it.
  let performance: object | undefined;
  const perfHooks = (): typeof import('node:perf_hooks') => {
    const module = realBuiltin('node:perf_hooks');
    if (!performance) {
      performance = module.performance;
      Object.getPrototypeOf(performance).now = preciseNow;
      watchObject(performance);
    }
    return module;
  };
  standIns.set('perf_hooks', perfHooks);
  Object.defineProperty(globalThis, 'performance', {
    get: () => perfHooks().performance,
    set: (value) => Object.defineProperty(globalThis, 'performance', { value, writable: true }),
  });
}

/** Any message from the host may mean that time has passed. */
export function forgetTime(): void {
  if (readings.size > 0) readings.clear();
}

function preciseNow(): number {
  const time = read('performance.now');
  // A step back is a fake clock that has been put in place.
  lastPrecise = time <= lastPrecise && lastPrecise - time < 1 ? lastPrecise + TICK_MILLISECONDS : time;
  return lastPrecise;
}

function read(name: 'Date.now' | 'performance.now'): number {
  const last = readings.get(name);
  if (last && machineTime() - last.askedAt < FRESH_NANOSECONDS) return last.time;
  const time = callHost('ambient', [name]) as number;
  readings.set(name, { time, askedAt: machineTime() });
  return time;
}
