// Makes a window's members global, as a test runner's DOM environment does.
import type { DomWindow } from '../../../protocol/page/dom.ts';

/** Node has these too, but a page takes only its own. */
const OVERRIDDEN = new Set(
  `Blob CustomEvent Event EventTarget File FormData MessageEvent Storage
  localStorage navigator prompt sessionStorage`.split(/\s+/),
);
const ITSELF = ['window', 'self', 'top', 'parent', 'frames'];

/** Returns the function that takes them away again. */
export function makeGlobal(window: DomWindow, names = Object.getOwnPropertyNames(window)): () => void {
  const before = new Map<string, PropertyDescriptor | undefined>();
  const define = (key: string, descriptor: PropertyDescriptor): void => {
    if (!before.has(key)) before.set(key, Object.getOwnPropertyDescriptor(globalThis, key));
    Object.defineProperty(globalThis, key, { ...descriptor, configurable: true });
  };
  for (const key of ITSELF) define(key, { value: globalThis, writable: true });
  for (let owner: object | null = window; owner; owner = Object.getPrototypeOf(owner)) {
    for (const key of owner === window ? names : Object.getOwnPropertyNames(owner)) {
      const value: unknown = Object.getOwnPropertyDescriptor(owner, key)?.value;
      if (key.startsWith('_') || before.has(key) || (key in globalThis && !OVERRIDDEN.has(key))) continue;
      if (typeof value === 'function' && !key.startsWith('on')) {
        define(key, { value: /^[a-z]/.test(key) ? value.bind(window) : value, writable: true });
      } else {
        const set = (given: unknown): unknown =>
          key.startsWith('on')
            ? Reflect.set(window, key, given)
            : define(key, { value: given, writable: true });
        define(key, { get: () => window[key], set });
      }
    }
  }
  return () => {
    for (const [key, descriptor] of before) {
      if (descriptor) Object.defineProperty(globalThis, key, descriptor);
      else Reflect.deleteProperty(globalThis, key);
    }
  };
}
