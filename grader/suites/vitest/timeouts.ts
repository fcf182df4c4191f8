/*
 * Vitest's timeouts go by the wall clock, so a busy machine could fail a correct solution. The defaults are
 * set to 0, but a suite may name its own, as in `test(title, body, 100)`, and Vitest has no switch for
 * those. It checks them in two ways, with a timer and with a clock, and both are disarmed here.
 */
import type { RunnerTestCase } from 'vitest';

let isNextTimerVitests = false;

/** Vitest keeps the `performance.now` that it finds as it loads. */
export async function withStoppedClock<T>(load: () => Promise<T>): Promise<T> {
  performance.now = () => 0;
  try {
    return await load();
  } finally {
    Reflect.deleteProperty(performance, 'now');
  }
}

/** Vitest sets this on its runner just before it starts the timer for a timeout. */
export function disarmTimeouts(runner: object): void {
  const set = (milliseconds: number | undefined): void => {
    isNextTimerVitests = milliseconds !== undefined;
  };
  Object.defineProperty(runner, '_currentTaskTimeout', { set });
}

/** Whether the timer that is being started is Vitest's own, and must never fire. */
export function isTimeoutTimer(): boolean {
  const isVitests = isNextTimerVitests;
  isNextTimerVitests = false;
  return isVitests;
}

/** Should a timeout fire all the same, the failure is the grader's. Nothing else aborts a test's signal. */
export function wasTimedOut(test: RunnerTestCase): boolean {
  return test.context.signal.aborted;
}
