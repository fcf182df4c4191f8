/*
 * An instance of one of Node's classes, such as an emitter, a stream or a Response, stays in the host. The guest
 * gets its public members one at a time, and never its prototype or its insides.
 */
import { types } from 'node:util';
import { isPublicKey, nodeClassOf } from '../protocol/node-classes.ts';
import type { Crossing } from '../protocol/side.ts';
import { type Matchers, maySee } from './steering.ts';

/** Servers, processes and ports extend these, and are of no use without the members that make them dangerous. */
const TOO_GENERAL = new Set(['EventEmitter', 'EventTarget', 'Stream']);

export function nodeObjectOf(
  object: object,
  matchers: Matchers,
  isSuitePrototype: (prototype: object) => boolean,
): Crossing | undefined {
  const found = findNodeClass(object, isSuitePrototype);
  if (!found || (!found.isSuites && TOO_GENERAL.has(found.name))) return undefined;
  // Of a library's subclass, such as a file's stream, the guest gets only what Node's class has: not its `path`.
  const isShown = (key: PropertyKey): boolean =>
    isPublicKey(key) && (found.isSuites || key in found.prototype);
  const methods = new Map<PropertyKey, unknown>();

  function get(key: PropertyKey): unknown {
    if (!isShown(key)) return undefined;
    const value: unknown = Reflect.get(object, key);
    if (typeof value !== 'function' || !isMethod(key)) return value;
    // Bound, so that the guest cannot apply it to anything else.
    if (!methods.has(key))
      methods.set(key, (...args: unknown[]) => Reflect.apply(Reflect.get(object, key), object, args));
    return methods.get(key);
  }

  function set(key: PropertyKey, value: unknown): boolean {
    const isOpen = found?.isSuites && isShown(key) && !isMethod(key) && maySee(matchers, key, value);
    return isOpen === true && Reflect.set(object, key, value);
  }

  function isMethod(key: PropertyKey): boolean {
    for (let owner = Object.getPrototypeOf(object); owner; owner = Object.getPrototypeOf(owner)) {
      const descriptor = Object.getOwnPropertyDescriptor(owner, key);
      if (descriptor) return typeof descriptor.value === 'function';
    }
    return false;
  }

  return { as: 'remote', kind: 'node-object', details: [found.name, get, set] };
}

/** The nearest of Node's classes, and whether every subclass on the way to it is the suite's. */
function findNodeClass(
  object: object,
  isSuitePrototype: (prototype: object) => boolean,
): { name: string; prototype: object; isSuites: boolean } | undefined {
  let isSuites = true;
  let prototype: object | null = Object.getPrototypeOf(object);
  for (; prototype && !types.isProxy(prototype); prototype = Object.getPrototypeOf(prototype)) {
    const name = nodeClassOf(prototype, process.getBuiltinModule);
    if (name !== undefined) return { name, prototype, isSuites };
    isSuites &&= isSuitePrototype(prototype);
  }
  return undefined;
}
