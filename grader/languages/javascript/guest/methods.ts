/*
 * `game.move()` is two requests: one to find the method and one to call it. So a reply that involves an
 * instance also lists the methods that the host has asked of its class before. Nothing runs here between a
 * reply and the next request, so until then the list is exactly what the host would be told.
 */
import { types } from 'node:util';
import type { Heap } from '../../../protocol/heap.ts';
import type { GuestMessage } from '../../../protocol/messages.ts';

const MOST_METHODS = 4;
const { getPrototypeOf, getOwnPropertyDescriptor, hasOwn } = Object;
const { isProxy } = types;

/** By prototype, the latest first. */
let keysAsked = new Map<object | null, string[]>();

export function forgetMethods(): void {
  keysAsked = new Map();
}

export function noteMethod(object: object, key: unknown): void {
  if (typeof key !== 'string' || isProxy(object)) return;
  const prototype: object | null = getPrototypeOf(object);
  const others = (keysAsked.get(prototype) ?? []).filter((other) => other !== key);
  keysAsked.set(prototype, [key, ...others].slice(0, MOST_METHODS));
}

/** Lists the methods of the reply's value if that is an instance, or else of the call's `this`. */
export function attachMethods(heap: Heap, message: GuestMessage, result: unknown, self: unknown): void {
  if (keysAsked.size === 0) return;
  const methods = methodsOf(heap, result) ?? methodsOf(heap, self);
  if (methods) message.methods = methods;
}

function methodsOf(heap: Heap, object: unknown): GuestMessage['methods'] {
  if (typeof object !== 'object' || object === null || isProxy(object)) return undefined;
  const keys = keysAsked.get(getPrototypeOf(object));
  const id = keys && heap.ids.get(object);
  if (!keys || id === undefined || heap.changes.find(object)) return undefined;
  const methods: NonNullable<GuestMessage['methods']> = [id];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    const method = heap.ids.get(plainlyFound(heap, object, key));
    if (method !== undefined) methods.push(key, method);
  }
  return methods;
}

/** The method, unless finding it would run code, or pass through data that the host may change meanwhile. */
function plainlyFound(heap: Heap, object: object, key: string): unknown {
  let owner: object | null = object;
  while (!hasOwn(owner, key)) {
    owner = getPrototypeOf(owner) as object | null;
    if (owner === null || isProxy(owner) || heap.changes.find(owner)) return undefined;
  }
  const value: unknown = getOwnPropertyDescriptor(owner, key)?.value;
  return typeof value === 'function' ? value : undefined;
}
