import { promisify } from 'node:util';
import type { TimerName } from '../protocol/ambient.ts';
import { callHost } from './link.ts';

const LONGEST_SLEEP = 60_000;

type Task = (...args: unknown[]) => void;

/** What `setTimeout` returns. The timer itself is the host's. */
class Timeout {
  #id = 0;
  #hasRef = true;
  readonly #start: () => number;

  constructor(start: () => number) {
    this.#start = start;
    this.refresh();
  }

  refresh(): this {
    if (this.#id !== 0) this.close();
    this.#id = this.#start();
    return this;
  }

  close(): this {
    clearTimer(this.#id);
    return this;
  }

  ref(): this {
    this.#hasRef = true;
    return this;
  }

  unref(): this {
    this.#hasRef = false;
    return this;
  }

  hasRef(): boolean {
    return this.#hasRef;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}

const promises = {
  setTimeout: (delay: unknown, value: unknown, { signal }: { signal?: AbortSignal } = {}) =>
    new Promise((resolve, reject) => {
      const timer = startTimer('setTimeout', resolve, delay, [value]);
      const abort = (): void => {
        timer.close();
        const error = new Error('The operation was aborted', { cause: signal?.reason });
        reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
      };
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort, { once: true });
    }),
  setImmediate: (value: unknown) => new Promise((resolve) => startTimer('setImmediate', resolve, 0, [value])),
};

const timers = {
  setTimeout: (task: Task, delay: unknown, ...args: unknown[]) => startTimer('setTimeout', task, delay, args),
  setInterval: (task: Task, delay: unknown, ...args: unknown[]) =>
    startTimer('setInterval', task, delay, args),
  setImmediate: (task: Task, ...args: unknown[]) => startTimer('setImmediate', task, 0, args),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  clearImmediate: clearTimer,
};

export function installTimers(): void {
  Object.assign(timers.setTimeout, { [promisify.custom]: promises.setTimeout });
  Object.assign(timers.setImmediate, { [promisify.custom]: promises.setImmediate });
  Object.assign(globalThis, timers);
  // No other thread could end such a wait, and it uses no CPU time, so only the slow backstop would.
  const { wait } = Atomics;
  Atomics.wait = ((array: Int32Array, index: number, value: number, timeout = Number.POSITIVE_INFINITY) => {
    if (!(timeout <= LONGEST_SLEEP) && array[index] === value)
      throw new Error('Atomics.wait would never end here.');
    return wait(array, index, value, timeout);
  }) as typeof wait;
}

/** Stands in for Node's two timer modules. */
export function timerModule(specifier: string): object | undefined {
  const name = specifier.replace(/^node:/, '');
  if (name === 'timers') return { ...timers, promises };
  return name === 'timers/promises' ? promises : undefined;
}

function startTimer(name: TimerName, task: Task, delay: unknown, args: unknown[]): Timeout {
  if (typeof task !== 'function') throw new TypeError(`${name} needs a function as its first argument.`);
  const fire = (): void => void task(...args);
  return new Timeout(() => callHost('ambient', [name, fire, Number(delay) || 0]) as number);
}

function clearTimer(timer: unknown): void {
  if (timer) callHost('ambient', ['clearTimer', Number(timer)]);
}
