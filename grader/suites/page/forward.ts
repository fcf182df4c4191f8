// Whatever a suite does to a mirror that could run the student's code is done to the real page instead.
import type { Connection } from '../../bridge/connection.ts';
import type { DomEvent, DomNode, DomWindow } from '../../protocol/page/dom.ts';
import type { PageOperation } from '../../protocol/page/operations.ts';
import type { Page } from '../../protocol/page/page.ts';
import type { Pages } from '../../protocol/page/pages.ts';
import type { Story } from './story.ts';

type Method = (this: object, ...args: unknown[]) => unknown;

const METHODS =
  `addEventListener removeEventListener click focus blur submit requestSubmit reset checkValidity reportValidity
  insertAdjacentHTML write writeln pushState replaceState back forward go`.split(/\s+/);
/** Markup is parsed in the real page, where the parser decides which scripts run. */
const SETTERS = ['innerHTML', 'outerHTML'];
/** Only the real page knows these. */
const ACCESSORS = /^(?:on[a-z]+|cookie|readyState)$/;
const CLASSES = /^(?:EventTarget|Node|Element|ShadowRoot|History|(?:HTML)?Document|(?:HTML|SVG)\w*Element)$/;
/** What dispatching sets, and constants. */
const NOT_FIELDS =
  /^(?:[A-Z_]+|type|view|isTrusted|timeStamp|(?:currentT|t)arget|srcElement|eventPhase|defaultPrevented|returnValue|cancelBubble)$/;

/** Returns the function that undoes it, since happy-dom's windows share their classes. */
export function forwardActions(page: Page, pages: Pages, connection: Connection, story: Story): () => void {
  const { window } = page;
  const undoings: (() => void)[] = [];
  const act = (operation: PageOperation, ...values: unknown[]): unknown => {
    if (operation !== 'get') connection.callCount++;
    return connection.request('page', [operation, ...values])[0];
  };
  const forwarding = (native: Method | undefined, forward: Method): Method =>
    function (this: object | undefined, ...args) {
      const target = this === undefined || this === globalThis ? window : this;
      return page.isApplying || !pages.holds(target)
        ? native?.apply(target, args)
        : forward.apply(target, args);
    };
  const accessor = (key: string, { get, set }: PropertyDescriptor = {}): PropertyDescriptor => ({
    get: forwarding(get, function () {
      return act('get', this, key);
    }),
    set: setter(key, set),
  });
  const setter = (key: string, native: PropertyDescriptor['set']): Method =>
    forwarding(native, function (value) {
      act('set', this, key, value);
    });

  function replacementFor(key: string, native: PropertyDescriptor): PropertyDescriptor | undefined {
    if (native.get) {
      if (SETTERS.includes(key)) return { set: setter(key, native.set) };
      return ACCESSORS.test(key) ? accessor(key, native) : undefined;
    }
    if (key === 'dispatchEvent') return { value: forwarding(native.value, dispatch) };
    if (!METHODS.includes(key) || typeof native.value !== 'function') return undefined;
    const value = forwarding(native.value, function (...args) {
      story.did(key, this as DomNode);
      return act('call', this, key, ...args);
    });
    return { value };
  }

  function dispatch(this: object, given: unknown): unknown {
    const event = given as DomEvent;
    const { fields, own, className } = describeEvent(event, window, (value) => connection.mayShare(value));
    story.did(event.type, this as DomNode, fields);
    const isCancelled = Reflect.get(window.Event.prototype, 'defaultPrevented', event);
    const goesOn = act('dispatch', this, className, event.type, fields, own, isCancelled) !== false;
    if (!goesOn) window.Event.prototype.preventDefault.call(event);
    return goesOn;
  }

  const replace = (owner: object, key: string, descriptor: PropertyDescriptor): void => {
    const before = Object.getOwnPropertyDescriptor(owner, key);
    Reflect.defineProperty(owner, key, { ...descriptor, configurable: true });
    undoings.push(() =>
      before ? Reflect.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key),
    );
  };
  for (const owner of ownersIn(window)) {
    for (const key of Object.getOwnPropertyNames(owner)) {
      const replacement = replacementFor(
        key,
        Object.getOwnPropertyDescriptor(owner, key) as PropertyDescriptor,
      );
      if (replacement) replace(owner, key, replacement);
    }
  }
  // jsdom lacks it, so there it is a plain property that a test reads back from the student's element.
  const { prototype } = window.HTMLElement;
  if (!('innerText' in prototype)) replace(prototype, 'innerText', accessor('innerText'));
  return () => {
    for (const undo of undoings) undo();
  };
}

function ownersIn(window: DomWindow): Set<object> {
  const prototypes = Object.getOwnPropertyNames(window)
    .filter((name) => CLASSES.test(name))
    .map((name) => (window[name] as { prototype: object }).prototype);
  const owners = new Set([window, ...prototypes]);
  for (const owner of owners) {
    const parent: object | null = Object.getPrototypeOf(owner);
    if (parent && Object.getPrototypeOf(parent)) owners.add(parent);
  }
  return owners;
}

/** Enough to make the same event in the real page. */
function describeEvent(
  event: DomEvent,
  window: DomWindow,
  maySend: (value: unknown) => boolean,
): { fields: Record<string, unknown>; own: Record<string, unknown>; className: string } {
  const fields: Record<string, unknown> = {};
  let className: string | undefined;
  for (let owner = event; Object.getPrototypeOf(owner); owner = Object.getPrototypeOf(owner)) {
    const { name } = owner.constructor;
    if (typeof window[name] === 'function') className ??= name;
    for (const key of Object.getOwnPropertyNames(owner).filter((one) => !NOT_FIELDS.test(one))) {
      const value: unknown = Reflect.get(event, key);
      if (typeof value !== 'function' && value !== null && maySend(value)) fields[key] = value;
    }
  }
  const own = Object.getOwnPropertyNames(event)
    .map((key) => [key, Reflect.get(event, key)] as const)
    .filter(
      ([key, value]) =>
        typeof value === 'function' || (/^(?:target|defaultPrevented)$/.test(key) && maySend(value)),
    );
  return { fields, own: Object.fromEntries(own), className: className ?? 'Event' };
}
