/*
 * A page's scripts run in its window, and modules in the guest's own global scope. Under Jest those are one, so in
 * a test environment each gets the other's names.
 */

import { AMBIENT } from '../../../../protocol/ambient.ts';
import type { DomWindow } from '../../../../protocol/page/dom.ts';

const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

let known = new Set<string>();

/** Listing a window's names is slow, so it waits until a script may have run there. */
let hasEvaluated = false;

export function noteEvaluation(): void {
  hasEvaluated = true;
}

export function shareNames(window: DomWindow, isFirst = false): void {
  const mayHaveNames = isFirst || hasEvaluated || window.document.getElementsByTagName('script').length > 0;
  const [own, pages] = [Object.keys(globalThis), mayHaveNames ? Object.keys(window) : []];
  if (isFirst) {
    hasEvaluated = false;
    known = new Set([...own, ...pages]);
    for (const name of AMBIENT.filter((one) => /^[a-z]+$/.test(one))) link(window, globalThis, name);
  }
  for (const name of own) if (!known.has(name)) link(window, globalThis, name);
  for (const name of pages) if (!known.has(name) && !name.startsWith('_')) link(globalThis, window, name);
}

/** Finds a `let` or a `const` too, which is no property of the window. */
export function lookUpName(window: DomWindow, name: string, isGlobal: boolean): unknown[] {
  if (isGlobal && name in globalThis) return [Reflect.get(globalThis, name)];
  if (name in window) return [window[name]];
  try {
    return NAME.test(name) ? [window.eval(name)] : [];
  } catch {
    return [];
  }
}

export function assignName(window: DomWindow, name: string, value: unknown, isGlobal: boolean): void {
  if (isGlobal && name in globalThis) Reflect.set(globalThis, name, value);
  else (window.eval(`(function () { ${name} = arguments[0]; })`) as (given: unknown) => void)(value);
}

function link(from: object, to: object, name: string): void {
  known.add(name);
  const set = (value: unknown): boolean => Reflect.set(to, name, value);
  Reflect.defineProperty(from, name, { get: () => Reflect.get(to, name), set, configurable: true });
}
