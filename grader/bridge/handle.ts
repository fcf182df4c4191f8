import { types } from 'node:util';
import type { Reflection } from '../protocol/messages.ts';
import { prototypeOfNodeClass } from '../protocol/node-classes.ts';
import { inflateDescriptor, isObject } from '../protocol/properties.ts';
import { PrototypeOf } from '../protocol/side.ts';
import { isCalledByMatcher, type Matchers, mayHave, maySee } from './steering.ts';

/** Applies one `Reflect` operation in the guest, and returns the values of its reply. */
export type Forward = (operation: Reflection, values: unknown[]) => unknown[];

/** What the host has learnt about handles from where they turned up. */
export interface HandleNotes {
  matchers: Matchers;
  /** A function that was found under a key which matchers call. */
  askedAs: Map<object, PropertyKey>;
  /** The tag of data that inherits from a handle. V8 loses it once a proxy is among the prototypes. */
  tags: Map<object, string>;
  /** Runs code out of sight of the suite's spies on built-ins. */
  unpatched<T>(run: () => T): T;
}

class Callable {}

export type HandleKind = 'function' | 'handle' | 'array-handle';

/**
 * Makes the host's stand-in for an object that stays in the guest: a proxy that forwards every
 * operation. JavaScript checks a proxy's answers about fixed properties against its target, so those are
 * copied to an otherwise empty target, the shadow.
 */
export function createHandle(kind: HandleKind, forward: Forward, notes: HandleNotes): object {
  return new Traps(kind, forward, notes).handle;
}

class Traps implements ProxyHandler<object> {
  readonly handle: object;

  constructor(
    kind: HandleKind,
    private readonly forward: Forward,
    private readonly notes: HandleNotes,
  ) {
    // A bound class can be called and constructed, yet has no fixed `prototype` for the proxy to match.
    const shadow = kind === 'function' ? Callable.bind(undefined) : kind === 'array-handle' ? [] : {};
    this.handle = new Proxy(shadow, this);
  }

  get(_: object, key: string | symbol, receiver: unknown): unknown {
    return this.notes.unpatched(() => this.#get(key, receiver));
  }

  #get(key: string | symbol, receiver: unknown): unknown {
    // The assertion library's own additions to every object are not the guest's to answer for.
    if (this.notes.matchers.isMarker(key)) return Reflect.get(Object.prototype, key, receiver);
    const [value] = this.forward('get', [this.handle, key, receiver]);
    const seen = maySee(this.notes.matchers, key, value) ? value : undefined;
    return key === Symbol.toStringTag ? (seen ?? this.notes.tags.get(this.handle)) : seen;
  }

  set(_: object, key: string | symbol, value: unknown, receiver: unknown): boolean {
    return this.#agrees('set', key, value, receiver);
  }

  has(_: object, key: string | symbol): boolean {
    return this.#agrees('has', key);
  }

  apply(_: object, self: unknown, args: unknown[]): unknown {
    const key = this.notes.askedAs.get(this.handle);
    if (key !== undefined && isCalledByMatcher(this.notes.matchers, this.apply))
      return answerMatcher(key, self, args);
    return this.forward('apply', [this.handle, self, ...args])[0];
  }

  construct(_: object, args: unknown[], newTarget: unknown): object {
    return this.forward('construct', [this.handle, newTarget, ...args])[0] as object;
  }

  ownKeys(): string[] {
    return this.forward('ownKeys', [this.handle]) as string[];
  }

  getOwnPropertyDescriptor(shadow: object, key: string | symbol): PropertyDescriptor | undefined {
    const descriptor = this.#describe(key);
    if (descriptor && !descriptor.configurable) Reflect.defineProperty(shadow, key, descriptor);
    return descriptor;
  }

  defineProperty(shadow: object, key: string | symbol, descriptor: PropertyDescriptor): boolean {
    const isDefined = this.#agrees('defineProperty', key, { ...descriptor });
    if (isDefined && descriptor.configurable === false) this.#copyProperty(shadow, key);
    return isDefined;
  }

  deleteProperty(shadow: object, key: string | symbol): boolean {
    return this.#agrees('deleteProperty', key) && Reflect.deleteProperty(shadow, key);
  }

  getPrototypeOf(): object | null {
    const [parent, nodeClass] = this.forward('getPrototypeOf', [this.handle]);
    return prototypeOfNodeClass(nodeClass, process.getBuiltinModule) ?? (isObject(parent) ? parent : null);
  }

  setPrototypeOf(_: object, parent: object | null): boolean {
    return this.#agrees('setPrototypeOf', new PrototypeOf(parent));
  }

  isExtensible(shadow: object): boolean {
    return this.#agrees('isExtensible') || !this.#lock(shadow);
  }

  preventExtensions(shadow: object): boolean {
    return this.#agrees('preventExtensions') && this.#lock(shadow);
  }

  #agrees(operation: Reflection, ...values: unknown[]): boolean {
    return this.forward(operation, [this.handle, ...values])[0] === true;
  }

  #describe(key: string | symbol): PropertyDescriptor | undefined {
    const [flags, value, setter] = this.forward('getOwnPropertyDescriptor', [this.handle, key]);
    if (flags === undefined) return undefined;
    const descriptor = inflateDescriptor(flags, value, setter);
    return mayHave(this.notes.matchers, key, descriptor)
      ? descriptor
      : { value: undefined, configurable: true };
  }

  #copyProperty(shadow: object, key: string | symbol): void {
    Reflect.defineProperty(shadow, key, this.#describe(key) ?? {});
  }

  #lock(shadow: object): boolean {
    if (!Reflect.isExtensible(shadow)) return true;
    for (const key of ['name', 'length']) Reflect.deleteProperty(shadow, key);
    for (const key of this.ownKeys()) this.#copyProperty(shadow, key);
    Reflect.setPrototypeOf(shadow, this.getPrototypeOf());
    return Reflect.preventExtensions(shadow);
  }
}

/** A matcher's question about a collection is answered from its contents, never by the student's code. */
function answerMatcher(key: PropertyKey, self: unknown, [sought]: unknown[]): unknown {
  if (key === 'has' && types.isSet(self)) return Set.prototype.has.call(self, sought);
  if (key === 'has' && types.isMap(self)) return Map.prototype.has.call(self, sought);
  if (key === 'indexOf' && Array.isArray(self)) return Array.prototype.indexOf.call(self, sought);
  throw new TypeError(`The value has a method ${String(key)} of its own, where text or a list was expected.`);
}
