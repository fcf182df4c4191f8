import type { Connection } from '../../bridge/connection.ts';
import { callerFiles } from '../../protocol/callers.ts';
import type { DomWindow } from '../../protocol/page/dom.ts';

const OWN_FOLDER = new URL('.', import.meta.url).href;
const SPY_LIBRARY = /node_modules[\\/](?:@vitest[\\/]spy|sinon|chai-spies)[\\/]/;

type Trap = (...args: never[]) => unknown;

/**
 * Lets a suite use what the student's scripts have declared, as `window.total` or as plain `total`. A script's name
 * is the last place to look, so it can replace nothing, and no library sees it. Returns the function that undoes it.
 */
export function revealNames(scope: object, window: DomWindow, connection: Connection): () => void {
  const parent: object = Object.getPrototypeOf(scope);
  const lookUp = (name: string | symbol, trap: Trap): unknown[] =>
    typeof name === 'string' && name !== 'then' && !(name in parent) && isAskedBySuite(trap)
      ? connection.request('page', ['look-up', window, name])
      : [];
  const names = new Proxy(Object.create(parent) as object, {
    has: function has(_, name): boolean {
      return name in parent || lookUp(name, has).length > 0;
    },
    get: function get(_, name, receiver): unknown {
      return name in parent ? Reflect.get(parent, name, receiver) : lookUp(name, get)[0];
    },
    getOwnPropertyDescriptor: function describe(_, name): PropertyDescriptor | undefined {
      const found = lookUp(name, describe);
      return found.length > 0 ? { value: found[0], writable: true, configurable: true } : undefined;
    },
    set: function set(target, name, value, receiver): boolean {
      // A function stays the suite's own, so that a mock cannot be swapped. It reaches the page as a patch.
      if (typeof value === 'function' || lookUp(name, set).length === 0)
        return Reflect.set(target, name, value, receiver);
      connection.callCount++;
      connection.request('page', ['assign', window, name, value]);
      return true;
    },
  });
  Object.setPrototypeOf(scope, names);
  return () => void Object.setPrototypeOf(scope, parent);
}

function isAskedBySuite(trap: Trap): boolean {
  const file = callerFiles(trap, 3).find(Boolean) ?? 'node:';
  return SPY_LIBRARY.test(file) || !isNotSuites(file);
}

export function isLibrarys(file: string): boolean {
  return !file.startsWith(OWN_FOLDER) && /^node:|node_modules/.test(file);
}

function isNotSuites(file: string): boolean {
  return file.startsWith(OWN_FOLDER) || isLibrarys(file);
}
