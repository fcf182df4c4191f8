// A suite and Testing Library use the sandbox's React, so that there is only one. It renders into the real page.
import type { Connection } from '../../bridge/connection.ts';
import { isObject } from '../../protocol/properties.ts';

type Act = (callback: () => unknown) => unknown;

const ACT = /^(?:unstable_)?act$/;

/** The suite's view of the sandbox's copy of a package. Each export is fetched when it is first used. */
export function sharedPackage(connection: Connection, specifier: string): object {
  const [exports] = connection.request('page', ['package', specifier]);
  if (typeof exports === 'function') return exports;
  const view = {};
  for (const name of connection.request('ownKeys', [exports]).filter((key) => typeof key === 'string')) {
    const set = (value: unknown): unknown => {
      Object.defineProperty(view, name, { value, writable: true });
      return value;
    };
    const get = (): unknown => {
      const value: unknown = Reflect.get(exports as object, name);
      return set(ACT.test(name) && typeof value === 'function' ? trusted(value as Act) : value);
    };
    if (name !== 'then')
      Object.defineProperty(view, name, { get, set, enumerable: true, configurable: true });
  }
  return view;
}

/**
 * `waitFor` and its assertions run inside `act`, which the submission could replace. So the callback runs whatever
 * React does, and its outcome goes straight to the suite.
 */
function trusted(act: Act): Act {
  return (callback) => {
    let outcome: { value?: unknown; error?: unknown } | undefined;
    let settled: Promise<unknown> | undefined;
    const run = (): unknown => {
      if (outcome) return undefined;
      outcome = {};
      try {
        outcome.value = callback();
      } catch (error) {
        outcome.error = error;
      }
      if (isThenable(outcome.value)) settled = Promise.resolve(outcome.value);
      return settled?.then(ignore, ignore);
    };
    const flushing = act(run);
    run();
    if (outcome && 'error' in outcome) throw outcome.error;
    const finish = async (): Promise<unknown> => {
      if (isThenable(flushing)) await new Promise((done, fail) => flushing.then(() => done(undefined), fail));
      return settled ?? outcome?.value;
    };
    // React warns unless its `then` is called at once, and does more work if it is called at all.
    // biome-ignore lint/suspicious/noThenProperty: this is what `act` returns
    return { then: (...listeners: Parameters<Promise<unknown>['then']>) => finish().then(...listeners) };
  };
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return isObject(value) && typeof Reflect.get(value, 'then') === 'function';
}

function ignore(): void {}
