import { LONGEST_SLEEP } from '../../../protocol/ambient.ts';
import { createTimers } from '../../../protocol/timers.ts';
import { standIns } from './guards/builtins.ts';
import { callHost } from './link.ts';

/** Every timer is the host's, so that the suite's timers and the submission's keep one order. */
export function installTimers(): void {
  const { globals, promises } = createTimers({
    start: (name, task, delay) => callHost('ambient', [name, task, delay]) as number,
    cancel: (id) => void callHost('ambient', ['clearTimer', id]),
  });
  Object.assign(globalThis, globals);
  standIns.set('timers', () => ({ ...globals, promises }));
  standIns.set('timers/promises', () => promises);

  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    setTimeout(() => controller.abort(reason), delay);
    return controller.signal;
  };

  const { wait } = Atomics;
  Atomics.wait = ((array: Int32Array, index: number, value: number, timeout = Number.POSITIVE_INFINITY) => {
    // No other thread could end such a wait, and it uses no CPU time, so only the slow backstop would.
    if (!(timeout <= LONGEST_SLEEP) && array[index] === value)
      throw new Error('Atomics.wait would never end here.');
    const outcome = wait(array, index, value, timeout);
    if (outcome === 'timed-out') callHost('ambient', ['slept', Number(timeout)]);
    return outcome;
  }) as typeof wait;
}
