// Node's timer functions, for a process whose timers are kept by something other than Node. Both sides use them.
import { promisify } from 'node:util';
import type { TimerName } from './ambient.ts';

/** Node's own, for the grader's work. Taken before anything can replace them. */
export const {
  setTimeout: realTimeout,
  setInterval: realInterval,
  setImmediate: realImmediate,
  clearTimeout: realClear,
} = globalThis;

type Task = (...args: unknown[]) => void;
type Options = { signal?: AbortSignal };

export interface TimerKeeper {
  /** Returns the timer's id. */
  start(name: TimerName, task: () => void, delay: number, handle: { hasRef(): boolean }): number;
  cancel(id: number): void;
}

export interface Timers {
  globals: Record<TimerName | 'clearTimeout' | 'clearInterval' | 'clearImmediate', unknown>;
  /** What `node:timers/promises` exports. */
  promises: Record<TimerName, unknown> & { scheduler: Record<'wait' | 'yield', unknown> };
}

/** What `setTimeout` returns. */
class Timeout {
  #id = 0;
  #hasRef = true;
  readonly #start: (timeout: Timeout) => number;
  readonly #keeper: TimerKeeper;

  constructor(keeper: TimerKeeper, start: (timeout: Timeout) => number) {
    this.#keeper = keeper;
    this.#start = start;
    this.refresh();
  }

  refresh(): this {
    if (this.#id !== 0) this.close();
    this.#id = this.#start(this);
    return this;
  }

  close(): this {
    this.#keeper.cancel(this.#id);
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

export function createTimers(keeper: TimerKeeper): Timers {
  const start = (name: TimerName, task: Task, delay: unknown, args: unknown[]): Timeout => {
    if (typeof task !== 'function') throw new TypeError(`${name} needs a function as its first argument.`);
    return new Timeout(keeper, (self) => {
      const run = (): void => void task.apply(self, args);
      // For a spy on the host's timer function, which expects the callback itself.
      if (args.length === 0) run.callback = task;
      return keeper.start(name, run, Number(delay) || 0, self);
    });
  };
  const clear = (timer: unknown): void => {
    if (timer) keeper.cancel(Number(timer));
  };
  const wait = (
    name: TimerName,
    delay: unknown,
    value: unknown,
    { signal }: Options = {},
  ): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const timer = start(name, resolve, delay, [value]);
      const abort = (): void => {
        timer.close();
        const error = new Error('The operation was aborted', { cause: signal?.reason });
        reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
      };
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort, { once: true });
    });

  const promises = {
    setTimeout: (delay: unknown, value: unknown, options?: Options) =>
      wait('setTimeout', delay, value, options),
    setImmediate: (value: unknown, options?: Options) => wait('setImmediate', 0, value, options),
    async *setInterval(delay: unknown, value: unknown, options?: Options) {
      for (;;) yield await wait('setTimeout', delay, value, options);
    },
    scheduler: {
      wait: (delay: unknown, options?: Options) => wait('setTimeout', delay, undefined, options),
      yield: () => wait('setImmediate', 0, undefined),
    },
  };
  const globals = {
    setTimeout: (task: Task, delay: unknown, ...args: unknown[]) => start('setTimeout', task, delay, args),
    setInterval: (task: Task, delay: unknown, ...args: unknown[]) => start('setInterval', task, delay, args),
    setImmediate: (task: Task, ...args: unknown[]) => start('setImmediate', task, 0, args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
  Object.assign(globals.setTimeout, { [promisify.custom]: promises.setTimeout });
  Object.assign(globals.setImmediate, { [promisify.custom]: promises.setImmediate });
  return { globals, promises };
}
