/*
 * Vitest's timeouts go by the wall clock, so a busy machine could fail a correct solution. The defaults are
 * set to 0, but a suite may name its own, as in `test(title, body, 100)`, and Vitest has no switch for
 * those. It checks them in two ways, with a timer and with a clock, and both are disarmed here.
 */
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { hrtimeFrom, replaceDate } from '../../protocol/clock.ts';
import { createTimers } from '../../protocol/timers.ts';
import { timeline } from './timeline.ts';

let isNextTimerVitests = false;

/** Vitest keeps the `performance.now` that it finds as it loads. Suites then get the timeline's clock. */
export async function withStoppedClock<T>(load: () => Promise<T>): Promise<T> {
  performance.now = () => 0;
  try {
    return await load();
  } finally {
    Reflect.deleteProperty(performance, 'now');
    Object.getPrototypeOf(performance).now = () => timeline.preciseNow();
    Date.now = () => timeline.dateNow();
    process.hrtime = hrtimeFrom(() => timeline.preciseNow());
  }
}

export function skipNextTimer(): void {
  isNextTimerVitests = true;
}

/** Puts every timer of a suite's on the timeline, where the submission's are. */
export function installTimers(): void {
  const { globals, promises } = createTimers({
    start(name, task, delay) {
      const id = isNextTimerVitests ? 0 : timeline.add(task, delay, name === 'setInterval');
      isNextTimerVitests = false;
      return id;
    },
    cancel: (id) => timeline.cancel(id),
  });
  const { setTimeout, setInterval, clearTimeout, clearInterval } = globals;
  for (const owner of [globalThis, timers])
    Object.assign(owner, { setTimeout, setInterval, clearTimeout, clearInterval });
  Object.assign(timerPromises, { setTimeout: promises.setTimeout, setInterval: promises.setInterval });
  Object.assign(timerPromises.scheduler, { wait: promises.scheduler.wait });
  syncBuiltinESMExports();
  replaceDate(() => timeline.dateNow());
}
