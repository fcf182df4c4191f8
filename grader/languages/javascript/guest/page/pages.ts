// The real pages, in which the student's scripts run. protocol/page/page.ts tells how the host mirrors them.

import type { Program } from '../../../../model/program.ts';
import type { DomLibrary } from '../../../../model/rubric.ts';
import type { DomEvent, DomWindow } from '../../../../protocol/page/dom.ts';
import type { PageOperation, PageOptions } from '../../../../protocol/page/operations.ts';
import { Page } from '../../../../protocol/page/page.ts';
import { Pages } from '../../../../protocol/page/pages.ts';
import { makeGlobal } from '../../page/globals.ts';
import { type OpenWindow, openWindow } from '../../page/window.ts';
import { loadPackage, openBundle, requireForPackage } from '../packages.ts';
import { setUpRealm } from '../realm.ts';
import { riding } from '../rider.ts';
import { markNamespace } from '../side.ts';
import { type OnError, reportErrors } from './errors.ts';
import { assignName, lookUpName, noteEvaluation, shareNames } from './names.ts';
import { pageFiles, reviveScripts } from './scripts.ts';

type Members = Record<string, (...args: unknown[]) => unknown>;

const libraries = new Map<string, unknown>();
const undoings: (() => void)[] = [];
let program: Program;
let environment: DomWindow | undefined;

export function installPages(given: Program): void {
  program = given;
}

export function closePages(): void {
  for (const undo of undoings.splice(0).reverse()) undo();
  riding.pages = undefined;
  environment = undefined;
}

export function actOnPage(
  operation: PageOperation,
  target: unknown,
  key: string,
  rest: unknown[],
): unknown[] {
  const revive = (value: unknown): unknown =>
    typeof value === 'string' ? reviveScripts(program, value) : value;
  if (environment) shareNames(environment);
  switch (operation) {
    case 'open':
      open(JSON.parse(target as string), key as unknown as OnError, rest[0] as () => void);
      return [];
    case 'call':
      return [(target as Members)[key]?.(...rest.map(revive))];
    case 'get':
      return [(target as Members)[key]];
    case 'set':
      return [Reflect.set(target as object, key, revive(rest[0]))];
    case 'dispatch':
      return [dispatch(target as Members, key, ...(rest as [string, object, object, boolean]))];
    case 'evaluate':
      noteEvaluation();
      return [(target as DomWindow).eval(reviveScripts(program, key))];
    case 'look-up':
      return lookUpName(target as DomWindow, key, target === environment);
    case 'assign':
      return [assignName(target as DomWindow, key, rest[0], target === environment)];
    case 'package': {
      const exports = loadPackage(target as string) as object;
      markNamespace(exports);
      return [exports];
    }
  }
}

/** Does what most suites do with a page. */
export function exerciseLibrary(library: DomLibrary): void {
  const html = '<!DOCTYPE html><form><label>A <input id="a"></label><button type="button">B</button></form>';
  const options = {
    library,
    html,
    url: 'http://localhost/',
    isGlobal: false,
    runScripts: 'dangerously',
  } as const;
  const { window } = openWindow(loadLibrary(library), options, false, () => {});
  for (const control of window.document.querySelectorAll('form input, button')) {
    for (const action of ['focus', 'click', 'remove']) (control as unknown as Members)[action]?.();
  }
}

function loadLibrary(name: DomLibrary): unknown {
  if (!libraries.has(name)) {
    const require = (specifier: string): unknown =>
      /^(?:node:)?fs$/.test(specifier) ? pageFiles(program) : requireForPackage(specifier);
    // A library wakes Node's lazy globals as it loads, which must not cost each suite a new sandbox.
    libraries.set(
      name,
      setUpRealm(() => Object.values(openBundle(name, require))[0]?.()),
    );
  }
  return libraries.get(name);
}

function open(options: PageOptions, onError: OnError, beforeParse: () => void): void {
  const html = reviveScripts(program, options.html);
  openWindow(loadLibrary(options.library), { ...options, html }, false, (opened) => {
    prepare(opened, options, onError);
    beforeParse();
  });
}

function prepare(
  { window, names, observe, close }: OpenWindow,
  { isGlobal }: PageOptions,
  onError: OnError,
): void {
  const page = new Page(window, {
    isMirror: false,
    room: { nodes: Number.POSITIVE_INFINITY },
    // React notices what a person has typed by its not coming through the control's own property.
    assign: (control, key, value) => Reflect.set(Object.getPrototypeOf(control), key, value, control),
    setAddress: (href) => Object.assign(window.location, { href }),
    revive: (text) => reviveScripts(program, text),
    observe,
  });
  riding.pages ??= new Pages(false);
  riding.pages.add(page);
  undoings.push(() => page.close());
  // A page has a realm of its own, whose clock and chance must still be the test's.
  if (window.Math !== Math) {
    Object.assign(window.Math as object, { random: () => Math.random() });
    Object.defineProperty(window, 'Date', { get: () => Date, configurable: true });
  }
  if (isGlobal) {
    environment = window;
    undoings.push(makeGlobal(window, names()));
    shareNames(window, true);
  }
  reportErrors(window, isGlobal, onError);
  undoings.unshift(close);
}

function dispatch(
  target: Members,
  className: string,
  type: string,
  fields: object,
  own: object,
  isCancelled: boolean,
): boolean {
  const { ownerDocument = target } = target as { ownerDocument?: object | null };
  const windows = (riding.pages?.open ?? []).map(({ window }) => window);
  const window =
    windows.find((one) => one === target || one.document === (ownerDocument ?? target)) ?? windows[0];
  const EventClass = window?.[className] as new (type: string, fields: object) => DomEvent;
  const event = new EventClass(type, { ...fields, view: window });
  if (isCancelled) event.preventDefault();
  const define = (key: string, value: unknown): unknown =>
    Reflect.defineProperty(event, key, { value, configurable: true, enumerable: true, writable: true });
  for (const [key, value] of Object.entries(fields))
    if (Reflect.get(event, key) !== value) define(key, value);
  for (const [key, value] of Object.entries(own)) define(key, value);
  // user-event cancels an event itself in order to act out its default, and keeps its own record of what listeners do.
  if (Object.hasOwn(own, 'defaultPrevented')) {
    define('preventDefault', () => {
      define('defaultPrevented', true);
      (own as DomEvent).preventDefault();
    });
  }
  return target.dispatchEvent?.(event) as boolean;
}
