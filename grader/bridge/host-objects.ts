import { types } from 'node:util';
import { BUILTIN_PROTOTYPES } from '../protocol/builtins.ts';
import { dataKindOf } from '../protocol/data-kinds.ts';
import { readState } from '../protocol/data-state.ts';
import { isObject } from '../protocol/properties.ts';
import type { Crossing } from '../protocol/side.ts';
import { nameOf } from './names.ts';
import { nodeObjectOf } from './node-objects.ts';
import type { Matchers } from './steering.ts';

/** What the bridge must know of the test runner in order to keep its objects from the guest. */
export interface Trust {
  /** Whether this class or constructor function was written in a suite or in one of its helpers. */
  isSuiteCode(source: string): boolean;
  /** The code of the running suite and of any helpers, as far as it has been loaded. */
  suiteTexts(): string[];
  /** Objects that look like plain data but are the runner's own, such as `vi`. */
  secrets: ReadonlySet<unknown>;
  matchers: Matchers;
  /** The members of a class, or of its instance or prototype, that the guest may not see. */
  privateKeys?(owner: object): string[];
}

export const OPAQUE: Crossing = { as: 'remote', kind: 'opaque', details: [] };

const FUNCTION_KEYS = new Set(['name', 'length', 'prototype', 'arguments', 'caller']);
/** A mock's record of its calls is evidence, which the guest must not be able to change. */
const MOCK_KEYS = /^(?:mock|getMock|withImplementation|_isMockFunction|_protoImpl)/;

const sourceOf = (code: unknown): string => Function.prototype.toString.call(code);
const RealFunctions = [function* () {}, async () => {}, async function* () {}].map(
  (made) => made.constructor,
);

/**
 * Decides what the guest gets in place of one of the host's objects. Data is shared, and a function can
 * be called. An instance of a class from the suite is data whose methods can be called. An instance of
 * Node's is used from afar. All else is opaque, since a library's object leads to the library's prototypes.
 */
export function crossingOf(object: object, trust: Trust, isGuests: (value: unknown) => boolean): Crossing {
  if (trust.secrets.has(object) || RealFunctions.includes(object as () => void)) return OPAQUE;
  const path = nameOf(object);
  if (path !== undefined)
    return { as: 'remote', kind: 'global', details: [path, typeof object === 'function'] };
  if (typeof object === 'function') {
    const prototype =
      !types.isProxy(object) &&
      (isSuitePrototype(object.prototype, trust) ||
        (isSpy(object, isGuests) && isObject(object.prototype))) &&
      hasMethods(object) &&
      crossingOf(object.prototype, trust, isGuests) !== OPAQUE;
    const name: unknown = object.name;
    const details = [
      typeof name === 'string' ? name : '',
      object.length,
      prototype && object.prototype,
      types.isAsyncFunction(object),
      prototype && parentClassOf(object),
      ...propertiesOf(object),
    ];
    return { as: 'remote', kind: 'callback', details };
  }
  if (types.isProxy(object) || BUILTIN_PROTOTYPES.nameOf(object) !== undefined) return OPAQUE;
  if (types.isPromise(object)) return { as: 'promise' };

  const kind = dataKindOf(object);
  const prototype: object | null = Object.getPrototypeOf(object);
  // A fake clock makes dates of a class of its own.
  if (kind.name === 'date' && !canCross(prototype)) return { as: 'data', kind, prototype: kind.prototype };
  const readOnly = isClassPrototype(object);
  if (readOnly && !isSuitePrototype(object, trust)) return OPAQUE;
  if (canCross(prototype)) {
    const hidden = (readOnly || prototype !== kind.prototype) && trust.privateKeys?.(object);
    return { as: 'data', kind: hidden ? { ...kind, hidden } : kind, prototype, readOnly };
  }
  if (kind.name === 'error') return libraryError(object as Error);
  if (readOnly) return OPAQUE;
  return (
    iteratorOf(object) ??
    nodeObjectOf(object, trust.matchers, (one) => isSuitePrototype(one, trust)) ??
    OPAQUE
  );

  /** A way to read the function's properties, and their keys. A library's function shows none but its spies. */
  function propertiesOf(code: object): unknown[] {
    const isMock = Object.hasOwn(code, '_isMockFunction');
    let keys = Object.getOwnPropertyNames(code).filter(
      (key) =>
        !FUNCTION_KEYS.has(key) &&
        !trust.privateKeys?.(code).includes(key) &&
        !(isMock && MOCK_KEYS.test(key)),
    );
    if (keys.length > 0 && !isMock && !trust.isSuiteCode(sourceOf(code)))
      keys = Object.keys(code).filter((key) =>
        isSpy(Object.getOwnPropertyDescriptor(code, key)?.value, isGuests),
      );
    const read = (key: string): unknown => {
      const value: unknown = keys.includes(key) ? Reflect.get(code, key) : undefined;
      return isSuitesOwn(value, trust, isGuests) ? value : undefined;
    };
    return keys.length > 0 ? [read, ...keys] : [];
  }

  /** A suite's subclass inherits the statics of the student's class. */
  function parentClassOf(child: object): unknown {
    const parent: { prototype?: unknown } | null = Object.getPrototypeOf(child);
    return (isGuests(parent) || isSuitePrototype(parent?.prototype, trust)) && parent;
  }

  function canCross(parent: object | null): boolean {
    if (parent === null || parent === kind.prototype || isGuests(parent)) return true;
    if (BUILTIN_PROTOTYPES.nameOf(parent) !== undefined) return readOnly || kind.name === 'error';
    const isUsable = isClassPrototype(parent) ? isSuitePrototype(parent, trust) : isPlain(parent);
    const grandparent: object | null = Object.getPrototypeOf(parent);
    return isUsable && canCross(grandparent);
  }
}

/**
 * Whether a value that the suite did not hand over itself may cross: nothing in it may be a library's, since the
 * guest could replace it. `onHolder` hears of the data in it that holds functions.
 */
export function isSuitesOwn(
  value: unknown,
  trust: Trust,
  isGuests: (value: unknown) => boolean,
  onHolder: (data: object) => void = () => {},
): boolean {
  const reached = new Set([value]);
  for (const one of reached) {
    if (!isObject(one) || isGuests(one)) continue;
    if (typeof one === 'function') {
      if (isSpy(one, isGuests) || trust.isSuiteCode(sourceOf(one))) continue;
      return false;
    }
    const crossing = crossingOf(one, trust, isGuests);
    if (crossing === OPAQUE) return false;
    if (crossing.as !== 'data') continue;
    const { items, properties } = readState(one, crossing.kind);
    for (const part of [...items, ...properties]) {
      if (typeof part === 'function') onHolder(one);
      reached.add(part);
    }
  }
  return true;
}

/** A mock function of Vitest, Sinon, chai-spies or `node:test`. */
export function isSpy(value: unknown, isGuests: (value: unknown) => boolean): boolean {
  if (typeof value !== 'function' || isGuests(value)) return false;
  return ['_isMockFunction', 'isSinonProxy', '__spy', 'mock'].some((key) => Reflect.get(value, key));
}

function isClassPrototype(object: object): boolean {
  const descriptor = Object.getOwnPropertyDescriptor(object, 'constructor');
  return typeof descriptor?.value === 'function' && !descriptor.enumerable;
}

function isSuitePrototype(prototype: unknown, trust: Trust): boolean {
  if (typeof prototype !== 'object' || prototype === null || !isClassPrototype(prototype)) return false;
  const maker = prototype.constructor;
  // An automock's class is the suite's too.
  const isMock = !types.isProxy(maker) && Object.hasOwn(maker, '_isMockFunction');
  return isMock || trust.isSuiteCode(sourceOf(maker));
}

/** Every `function` has a prototype, but only a class's is worth sending. */
function hasMethods(code: { prototype: object }): boolean {
  return sourceOf(code).startsWith('class') || Reflect.ownKeys(code.prototype).length > 1;
}

/** The prototypes of iterators look plain too, but for their tag. */
function isPlain(object: object): boolean {
  return !(Symbol.toStringTag in object) && !(Symbol.iterator in object);
}

/** A failed assertion holds the expected value, in its fields and in its message. */
function libraryError(error: Error): Crossing {
  const { code } = error as { code?: unknown };
  const message =
    'expected' in error || error.name === 'AssertionError' ? 'An assertion failed.' : error.message;
  return {
    as: 'remote',
    kind: 'foreign-error',
    details: [error.name, message, typeof code === 'string' ? code : undefined],
  };
}

function iteratorOf(object: object): Crossing | undefined {
  const isAsync = Symbol.asyncIterator in object;
  if (!('next' in object) || !(isAsync || Symbol.iterator in object)) return undefined;
  const details = ['next', 'return', 'throw'].map((key) => {
    const method: unknown = Reflect.get(object, key);
    return typeof method === 'function' ? (value: unknown) => method.call(object, value) : undefined;
  });
  return { as: 'remote', kind: isAsync ? 'async-iterator' : 'iterator', details };
}
