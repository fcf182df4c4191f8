// A program's timers and clock. They are its own, since a suite that waits in `spawnSync` can run no timer.
import { createTimers, realImmediate } from '../../../../protocol/timers.ts';
import { standIns } from '../guards/builtins.ts';
import { answerAmbient } from '../link.ts';

interface Timer {
  id: number;
  task(): void;
  deadline: number;
  repeatsAfter: number | undefined;
  handle: { hasRef(): boolean };
}

const LONGEST_DELAY = 2 ** 31 - 1;
const { cpuUsage } = process;
const timers = new Map<number, Timer>();
const immediates = new Set<number>();
let now = 0;
let count = 0;

export function installProgramTimers(epoch: number): void {
  const { globals, promises } = createTimers({
    start(name, task, delay, handle) {
      const id = ++count;
      if (name === 'setImmediate') {
        immediates.add(id);
        realImmediate(() => immediates.delete(id) && task());
        return id;
      }
      const wait = delay >= 1 && delay <= LONGEST_DELAY ? Math.trunc(delay) : 1;
      const repeatsAfter = name === 'setInterval' ? wait : undefined;
      timers.set(id, { id, task, deadline: now + wait, repeatsAfter, handle });
      return id;
    },
    cancel: (id) => void (timers.delete(id) || immediates.delete(id)),
  });
  Object.assign(globalThis, globals);
  standIns.set('timers', () => ({ ...globals, promises }));
  standIns.set('timers/promises', () => promises);

  // Computing moves the clock too, so that a loop which waits for it ends.
  const atStart = cpuUsage();
  let slept = 0;
  answerAmbient(([name, milliseconds]) => {
    if (name === 'slept') slept += milliseconds as number;
    const { user, system } = cpuUsage(atStart);
    const time = now + slept + (user + system) / 1000;
    return name === 'Date.now' ? Math.floor(epoch + time) : time;
  });
}

export function advanceTo(time: number): void {
  now = Math.max(now, time);
}

/** When the next timer is due, if there is any. */
export function nextDeadline(): number | undefined {
  return earliest()?.deadline;
}

export function hasHeldTimer(): boolean {
  return [...timers.values()].some(({ handle }) => handle.hasRef());
}

/** The task of the earliest timer that is due. */
export function takeDueTask(): (() => void) | undefined {
  const timer = earliest();
  if (!timer || timer.deadline > now) return undefined;
  timers.delete(timer.id);
  if (timer.repeatsAfter) timers.set(timer.id, { ...timer, deadline: now + timer.repeatsAfter });
  return timer.task;
}

function earliest(): Timer | undefined {
  let first: Timer | undefined;
  for (const timer of timers.values()) if (!first || timer.deadline < first.deadline) first = timer;
  return first;
}
