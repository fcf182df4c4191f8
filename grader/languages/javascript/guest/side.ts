import { types } from 'node:util';
import { BUILTIN_PROTOTYPES } from '../../../protocol/builtins.ts';
import { dataKindOf } from '../../../protocol/data-kinds.ts';
import type { GuestRequest } from '../../../protocol/messages.ts';
import { isPublicKey, prototypeOfNodeClass } from '../../../protocol/node-classes.ts';
import type { Crossing, Side } from '../../../protocol/side.ts';
import { realBuiltin } from './guards/builtins.ts';
import { standInForNamed } from './names.ts';
import { riding } from './rider.ts';

type CallHost = (type: GuestRequest, values: unknown[]) => unknown;
type Member = (key: PropertyKey, value?: unknown) => unknown;

const iteratorPrototype: object = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
const asyncIteratorPrototype: object = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}).prototype,
);
const asyncFunctionPrototype: object = Object.getPrototypeOf(async () => {});
const namespaces = new WeakSet<object>();
let callbackCount = 0;

/** A module's exports cross as a handle, so that only those which a test uses are ever copied. */
export function markNamespace(namespace: object): void {
  namespaces.add(namespace);
}

export function isNamespace(object: object): boolean {
  return namespaces.has(object);
}

export function guestSide(callHost: CallHost): Side {
  return {
    firstId: 1,
    capacity: Number.POSITIVE_INFINITY,
    crossingOf,
    standIn: (kind, details) => standIn(callHost, kind, details),
    checkPrototype() {},
    admit: () => true,
    onSettled() {},
  };
}

function crossingOf(object: object): Crossing {
  if (typeof object === 'function') return handle('function');
  const ofPage = riding.pages?.crossingOf(object);
  if (ofPage) return ofPage;
  // React's elements and contexts lead to all of its insides.
  if (riding.pages && Object.hasOwn(object, '$$typeof')) return handle('handle');
  if (types.isProxy(object)) return handle(Array.isArray(object) ? 'array-handle' : 'handle');
  if (types.isPromise(object)) return { as: 'promise' };
  if (namespaces.has(object) || object === globalThis || BUILTIN_PROTOTYPES.nameOf(object))
    return handle('handle');
  const kind = dataKindOf(object);
  const prototype: object | null = Object.getPrototypeOf(object);
  if (kind.name === 'error') return { as: 'data', kind, prototype, stack: stackOf(object) };
  if (kind.name !== 'object') return { as: 'data', kind, prototype };
  const isPlain = (prototype === Object.prototype || prototype === null) && !isClassPrototype(object);
  return isPlain ? { as: 'data', kind, prototype } : handle('handle');
}

function handle(kind: string): Crossing {
  return { as: 'remote', kind, details: [] };
}

function isClassPrototype(object: object): boolean {
  return (
    Object.hasOwn(object, 'constructor') && !Object.prototype.propertyIsEnumerable.call(object, 'constructor')
  );
}

function stackOf(error: object): string {
  try {
    const { stack } = error as Error;
    // The message comes first and may be of any length, so the frames are at the end.
    return typeof stack === 'string' ? stack.slice(-4000) : '';
  } catch {
    return '';
  }
}

function standIn(callHost: CallHost, kind: string, details: unknown[]): object {
  switch (kind) {
    case 'callback':
      return callback(callHost, details);
    case 'iterator':
    case 'async-iterator': {
      const [next, finish, fail] = details;
      const prototype = kind === 'iterator' ? iteratorPrototype : asyncIteratorPrototype;
      return Object.assign(Object.create(prototype), { next, return: finish, throw: fail });
    }
    case 'page':
      return riding.pages?.standIn(details) as object;
    case 'node-object':
      return nodeObject(details);
    case 'global':
      return standInForNamed(details[0] as string, details[1] === true);
    case 'foreign-error':
      return Object.assign(
        new Error(details[1] as string),
        { name: details[0] },
        details[2] && { code: details[2] },
      );
    default:
      return Object.freeze({});
  }
}

function callback(
  callHost: CallHost,
  [name, length, prototype, isAsync, parent, read, ...keys]: unknown[],
): object {
  function hostFunction(this: unknown, ...args: unknown[]): unknown {
    return new.target
      ? callHost('construct', [hostFunction, new.target, ...args])
      : callHost('apply', [hostFunction, this, ...args]);
  }
  // Its source stays with the host. Code that tells listeners apart by their text must still be able to.
  const text = `function ${name}() { [from the test, number ${++callbackCount}] }`;
  Object.defineProperties(hostFunction, {
    name: { value: name },
    length: { value: length },
    toString: { value: () => text, configurable: true, writable: true },
  });
  for (const key of keys as string[]) {
    const set = (value: unknown): unknown =>
      Object.defineProperty(hostFunction, key, { value, writable: true });
    Object.defineProperty(hostFunction, key, {
      get: () => (read as Member)(key),
      set,
      enumerable: true,
      configurable: true,
    });
  }
  if (parent) Object.setPrototypeOf(hostFunction, parent as object);
  if (isAsync) Object.setPrototypeOf(hostFunction, asyncFunctionPrototype);
  if (prototype) hostFunction.prototype = prototype;
  return hostFunction;
}

/** Its public members are the host's. Whatever else Node or the submission puts on it stays here. */
function nodeObject([name, read, write]: unknown[]): object {
  const local: object = Object.create(prototypeOfNodeClass(name, realBuiltin) ?? null);
  // Node's own way to print it would look at its insides.
  Object.defineProperty(local, Symbol.for('nodejs.util.inspect.custom'), { value: () => `${name} {}` });
  const isHosts = (key: PropertyKey): boolean => isPublicKey(key) && !Object.hasOwn(local, key);
  const get = (_: object, key: PropertyKey): unknown =>
    isHosts(key) ? (read as Member)(key) : Reflect.get(local, key);
  return new Proxy(local, {
    get,
    has: (_, key) => key in local || get(local, key) !== undefined,
    set: (_, key, value) =>
      (isHosts(key) && (write as Member)(key, value) === true) ||
      Reflect.defineProperty(local, key, { value, writable: true, enumerable: true, configurable: true }),
  });
}
