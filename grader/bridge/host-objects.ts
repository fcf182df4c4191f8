import { types } from 'node:util';
import { BUILTIN_PROTOTYPES } from '../protocol/builtins.ts';
import { dataKindOf } from '../protocol/data-kinds.ts';
import type { Crossing } from '../protocol/side.ts';
import { nameOf } from './names.ts';
import type { Matchers } from './steering.ts';

/** What the bridge must know of the test runner in order to keep its objects from the guest. */
export interface Trust {
  /** Whether this class or constructor function was written in a suite or in one of its helpers. */
  isSuiteCode(source: string): boolean;
  /** Objects that look like plain data but are the runner's own, such as `vi`. */
  secrets: ReadonlySet<unknown>;
  matchers: Matchers;
}

export const OPAQUE: Crossing = { as: 'remote', kind: 'opaque', details: [] };

const sourceOf = (code: unknown): string => Function.prototype.toString.call(code);
const RealFunctions = [function* () {}, async () => {}, async function* () {}].map(
  (made) => made.constructor,
);

/**
 * Decides what the guest gets in place of one of the host's objects. Data is shared, and a function can
 * be called. An instance of a class from the suite is data whose methods can be called. All else is
 * opaque, since a library's object leads to the library's prototypes.
 */
export function crossingOf(object: object, trust: Trust, isGuests: (value: unknown) => boolean): Crossing {
  if (trust.secrets.has(object) || RealFunctions.includes(object as () => void)) return OPAQUE;
  const path = nameOf(object);
  if (path !== undefined)
    return { as: 'remote', kind: 'global', details: [path, typeof object === 'function'] };
  if (typeof object === 'function') {
    const prototype =
      !types.isProxy(object) && isSuitePrototype(object.prototype, trust) && hasMethods(object);
    const name: unknown = object.name;
    const details = [
      typeof name === 'string' ? name : '',
      object.length,
      prototype && object.prototype,
      types.isAsyncFunction(object),
      prototype && parentClassOf(object),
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
  if (canCross(prototype)) return { as: 'data', kind, prototype, readOnly };
  if (kind.name === 'error') return libraryError(object as Error);
  return iteratorOf(object) ?? responseOf(object) ?? OPAQUE;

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

function isClassPrototype(object: object): boolean {
  const descriptor = Object.getOwnPropertyDescriptor(object, 'constructor');
  return typeof descriptor?.value === 'function' && !descriptor.enumerable;
}

function isSuitePrototype(prototype: unknown, trust: Trust): boolean {
  if (typeof prototype !== 'object' || prototype === null || !isClassPrototype(prototype)) return false;
  return trust.isSuiteCode(sourceOf(prototype.constructor));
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
  const message =
    'expected' in error || error.name === 'AssertionError' ? 'An assertion failed.' : error.message;
  return { as: 'remote', kind: 'foreign-error', details: [error.name, message] };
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

function responseOf(object: object): Crossing | undefined {
  if (Object.prototype.toString.call(object) !== '[object Response]') return undefined;
  const response = object as Response;
  const { status, statusText, url, headers } = response;
  const methods = (['text', 'json', 'arrayBuffer', 'clone'] as const).map((name) => () => response[name]());
  const details = [status, statusText, url, JSON.stringify([...headers]), ...methods];
  return { as: 'remote', kind: 'response', details };
}
