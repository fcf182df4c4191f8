/*
 * Vitest's timeouts go by the wall clock, so a busy machine could fail a correct solution. The defaults are
 * set to 0, but a suite may name its own, as in `test(title, body, 100)`, and Vitest has no switch for
 * those. It checks them in two ways, with a timer and with a clock, and both are disarmed here.
 */
import { promisify } from 'node:util';

const { setTimeout: realTimeout, setInterval: realInterval, clearTimeout: realClear } = globalThis;
let started: NodeJS.Timeout[] = [];
let isNextTimerVitests = false;

export { realClear, realInterval, realTimeout };

/** Vitest keeps the `performance.now` that it finds as it loads. */
export async function withStoppedClock<T>(load: () => Promise<T>): Promise<T> {
  performance.now = () => 0;
  try {
    return await load();
  } finally {
    Reflect.deleteProperty(performance, 'now');
  }
}

export function skipNextTimer(): void {
  isNextTimerVitests = true;
}

/** Notes every timer, so that none that a suite leaves behind can fire in another student's run. */
export function installTimers(): void {
  const noting =
    (start: typeof realInterval) =>
    (task: () => void, delay?: number, ...args: []): NodeJS.Timeout => {
      const timer = isNextTimerVitests ? realTimeout(() => {}, 0) : start(task, delay, ...args);
      isNextTimerVitests = false;
      if (started.length >= 200_000) started = started.slice(100_000);
      started.push(timer);
      return timer;
    };
  const setTimeout = Object.assign(noting(realTimeout), { [promisify.custom]: promisify(realTimeout) });
  Object.assign(globalThis, { setTimeout, setInterval: noting(realInterval) });
}

export function clearSuiteTimers(): void {
  for (const timer of started.splice(0)) realClear(timer);
}
