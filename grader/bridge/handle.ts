import { types } from 'node:util';
import type { Reflection } from '../protocol/messages.ts';
import { inflateDescriptor, isObject } from '../protocol/properties.ts';
import { PrototypeOf } from '../protocol/side.ts';
import { isCalledByMatcher, mayHave, maySee } from './steering.ts';

/** Applies one `Reflect` operation in the guest, and returns the values of its reply. */
export type Forward = (operation: Reflection, values: unknown[]) => unknown[];

/** What the host has learnt about handles from where they turned up. */
export interface HandleNotes {
  /** A function that was found under a key which matchers call. */
  askedAs: WeakMap<object, PropertyKey>;
  /** The tag of data that inherits from a handle. V8 loses it once a proxy is among the prototypes. */
  tags: WeakMap<object, string>;
}

export type HandleKind = 'function' | 'handle' | 'array-handle';

/**
 * Makes the host's stand-in for an object that stays in the guest: a proxy that forwards every
 * operation. JavaScript checks a proxy's answers about fixed properties against its target, so those are
 * copied to an otherwise empty target, the shadow.
 */
export function createHandle(kind: HandleKind, forward: Forward, notes: HandleNotes): object {
  const traps: ProxyHandler<object> = {
    get(_, key, receiver) {
      const [value] = forward('get', [handle, key, receiver]);
      const seen = maySee(key, value) ? value : undefined;
      return key === Symbol.toStringTag ? (seen ?? notes.tags.get(handle)) : seen;
    },
    set: (_, key, value, receiver) => forward('set', [handle, key, value, receiver])[0] === true,
    has: (_, key) => forward('has', [handle, key])[0] === true,
    apply,
    construct: (_, args, newTarget) => forward('construct', [handle, newTarget, ...args])[0] as object,
    ownKeys: () => forward('ownKeys', [handle]) as string[],
    getOwnPropertyDescriptor(shadow, key) {
      const descriptor = describe(key);
      if (descriptor && !descriptor.configurable) Reflect.defineProperty(shadow, key, descriptor);
      return descriptor;
    },
    defineProperty(shadow, key, descriptor) {
      const [isDefined] = forward('defineProperty', [handle, key, { ...descriptor }]);
      if (isDefined === true && descriptor.configurable === false) copyProperty(shadow, key);
      return isDefined === true;
    },
    deleteProperty: (shadow, key) =>
      forward('deleteProperty', [handle, key])[0] === true && Reflect.deleteProperty(shadow, key),
    getPrototypeOf: () => prototype(),
    setPrototypeOf: (_, parent) => forward('setPrototypeOf', [handle, new PrototypeOf(parent)])[0] === true,
    isExtensible: (shadow) => forward('isExtensible', [handle])[0] === true || !lock(shadow),
    preventExtensions: (shadow) => forward('preventExtensions', [handle])[0] === true && lock(shadow),
  };
  const handle: object = new Proxy(createShadow(kind), traps);
  return handle;

  function apply(_: object, self: unknown, args: unknown[]): unknown {
    const key = notes.askedAs.get(handle);
    if (key !== undefined && isCalledByMatcher(apply)) return answerMatcher(key, self, args);
    return forward('apply', [handle, self, ...args])[0];
  }

  function describe(key: string | symbol): PropertyDescriptor | undefined {
    const [flags, value, setter] = forward('getOwnPropertyDescriptor', [handle, key]);
    if (flags === undefined) return undefined;
    const descriptor = inflateDescriptor(flags, value, setter);
    return mayHave(key, descriptor) ? descriptor : { value: undefined, configurable: true };
  }

  function prototype(): object | null {
    const [parent] = forward('getPrototypeOf', [handle]);
    return isObject(parent) ? parent : null;
  }

  function copyProperty(shadow: object, key: string | symbol): void {
    Reflect.defineProperty(shadow, key, describe(key) ?? {});
  }

  function lock(shadow: object): boolean {
    if (!Reflect.isExtensible(shadow)) return true;
    for (const key of forward('ownKeys', [handle])) copyProperty(shadow, key as string);
    Reflect.setPrototypeOf(shadow, prototype());
    return Reflect.preventExtensions(shadow);
  }
}

function createShadow(kind: HandleKind): object {
  if (kind !== 'function') return kind === 'array-handle' ? [] : {};
  // A bound class can be called and constructed, yet has no fixed `prototype` for the proxy to match.
  const shadow = class {}.bind(undefined);
  Reflect.deleteProperty(shadow, 'name');
  Reflect.deleteProperty(shadow, 'length');
  return shadow;
}

/** A matcher's question about a collection is answered from its contents, never by the student's code. */
function answerMatcher(key: PropertyKey, self: unknown, [sought]: unknown[]): unknown {
  if (key === 'has' && types.isSet(self)) return Set.prototype.has.call(self, sought);
  if (key === 'has' && types.isMap(self)) return Map.prototype.has.call(self, sought);
  if (key === 'indexOf' && Array.isArray(self)) return Array.prototype.indexOf.call(self, sought);
  throw new TypeError(`The value has a method ${String(key)} of its own, where text or a list was expected.`);
}
