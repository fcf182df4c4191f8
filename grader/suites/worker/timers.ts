// Puts a suite's timers and clocks on the timeline, where the submission's are.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { hrtimeFrom, replaceDate } from '../../protocol/clock.ts';
import { createTimers } from '../../protocol/timers.ts';
import { isTimeoutTimer } from '../vitest/timeouts.ts';
import { timeline } from './timeline.ts';

/** Call it before Vitest loads, which keeps what it finds as the real ones for `vi.useRealTimers()`. */
export function putTimersOnTimeline(): void {
  const { globals, promises } = createTimers({
    start: (name, task, delay) => (isTimeoutTimer() ? 0 : timeline.add(task, delay, name === 'setInterval')),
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

/** Call it after Vitest has loaded, so that Vitest's own readings do not move the timeline. */
export function putClocksOnTimeline(): void {
  Object.getPrototypeOf(performance).now = () => timeline.preciseNow();
  Date.now = () => timeline.dateNow();
  process.hrtime = hrtimeFrom(() => timeline.preciseNow());
}
