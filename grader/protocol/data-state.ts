import type { DataKind } from './data-kinds.ts';
import { expectKey, flattenDescriptor, inflateDescriptor, isAccessor, ORDINARY } from './properties.ts';

/** The contents of one piece of data, one level deep. */
export interface DataState {
  items: unknown[];
  /** Four entries for each property: its key, then its `FlatDescriptor`. */
  properties: unknown[];
  /** An index into `LOCKS`. */
  lock: number;
}

export type PropertyFilter = (
  kind: DataKind,
  key: string | symbol,
  descriptor: PropertyDescriptor,
) => boolean;

const LOCKS = [(): void => {}, Object.preventExtensions, Object.seal, Object.freeze];
/** Listing an array's keys costs as much as copying it, so longer ones cross without named properties. */
const LONGEST_ARRAY_WITH_PROPERTIES = 1000;
const { is, isExtensible, getOwnPropertyNames, getOwnPropertySymbols } = Object;
const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty } = Reflect;

export function readState(object: object, kind: DataKind): DataState {
  const properties: unknown[] = [];
  const keys = keysOf(object, kind);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    const flat = flattenDescriptor(getOwnPropertyDescriptor(object, key) as PropertyDescriptor);
    properties.push(key, flat[0], flat[1], flat[2]);
  }
  return { items: kind.items(object as never), properties, lock: lockOf(object) };
}

/** Runs for much of the shared data on every message, so it avoids making anything. */
export function hasChanged(object: object, kind: DataKind, state: DataState): boolean {
  if ((state.lock !== 0 || !isExtensible(object)) && lockOf(object) !== state.lock) return true;
  if (kind.name === 'array') {
    if (
      !(Object.getPrototypeOf(object) === Array.prototype && sameItems(object as unknown[], state.items)) &&
      !sameItems(kind.items(object as never), state.items)
    ) {
      return true;
    }
    if (state.properties.length === 0) return false;
  } else if (kind.name !== 'object' && !sameItems(kind.items(object as never), state.items)) {
    return true;
  }
  const keys = keysOf(object, kind);
  const { properties } = state;
  if (keys.length * 4 !== properties.length) return true;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    if (key !== properties[index * 4]) return true;
    // A spy turns a method into another value, or a getter into another getter; it is never run here.
    const now = isAccessor(properties[index * 4 + 1] as number)
      ? getOwnPropertyDescriptor(object, key)?.get
      : (object as Record<string, unknown>)[key];
    if (!is(now, properties[index * 4 + 2])) return true;
  }
  return false;
}

export function writeState(
  object: object,
  kind: DataKind,
  state: Omit<DataState, 'lock'>,
  admit: PropertyFilter,
): void {
  if (kind.name !== 'array' || !Object.isFrozen(object)) kind.fill(object as never, state.items);
  const { properties } = state;
  // From the first key that is out of place, take the old ones away, so that the order carries over.
  let inPlace = 0;
  for (const key of keysOf(object, kind)) {
    if (key === properties[inPlace * 4]) inPlace++;
    else deleteProperty(object, key);
  }
  for (let index = 0; index < properties.length; index += 4) {
    const key = expectKey(properties[index]);
    const descriptor = inflateDescriptor(properties[index + 1], properties[index + 2], properties[index + 3]);
    if (!admit(kind, key, descriptor) || kind.hidden?.includes(key)) continue;
    if (properties[index + 1] === ORDINARY && isPlainlyNew(object, key)) {
      (object as Record<PropertyKey, unknown>)[key] = descriptor.value;
    } else {
      defineProperty(object, key, descriptor);
    }
  }
}

/**
 * The quick way to fill a new array or object whose contents are all ordinary, after which `state` is what
 * `readState` would give. Returns false if that is not so, and `writeState` must be used.
 */
export function writePlainState(
  object: object,
  kind: DataKind,
  state: DataState,
  admit: PropertyFilter,
): boolean {
  const { items, properties } = state;
  if (kind.name === 'array' && properties.length === 0) {
    kind.fill(object as never, items);
    return true;
  }
  if (kind.name !== 'object' || items.length > 0 || properties.length % 4 !== 0) return false;
  for (let index = 0; index < properties.length; index += 4) {
    const key = properties[index];
    const value = properties[index + 2];
    // A key that starts with a digit may be put before the others, and one in a prototype may be a setter.
    const isPlain =
      typeof key === 'string' && key >= ':' && properties[index + 1] === ORDINARY && !(key in object);
    if (!isPlain || !admit(kind, key, { value })) return false;
    (object as Record<string, unknown>)[key] = value;
  }
  return true;
}

export function applyLock(object: object, lock: number): void {
  LOCKS[lock]?.(object);
}

/** Assignment is quicker than defining, and the same where no setter or prototype can notice it. */
function isPlainlyNew(object: object, key: PropertyKey): boolean {
  return Object.getPrototypeOf(object) === Object.prototype && !(key in object) && isExtensible(object);
}

function keysOf(object: object, kind: DataKind): (string | symbol)[] {
  switch (kind.name) {
    case 'object': {
      // The same keys as `ownKeys` gives, in half the time.
      const symbols = getOwnPropertySymbols(object);
      const keys = symbols.length === 0 ? getOwnPropertyNames(object) : ownKeys(object);
      return kind.hidden ? keys.filter((key) => !kind.hidden?.includes(key)) : keys;
    }
    case 'map':
    case 'set':
    case 'date':
    case 'regexp':
      return ownKeys(object);
    case 'error':
      // A stack names files, and the host's are none of the guest's business.
      return ownKeys(object).filter((key) => key !== 'stack');
    case 'array': {
      if ((object as unknown[]).length > LONGEST_ARRAY_WITH_PROPERTIES) return [];
      const keys = ownKeys(object);
      return keys[keys.length - 1] === 'length' ? [] : keys.slice(keys.lastIndexOf('length') + 1);
    }
    default:
      return [];
  }
}

function lockOf(object: object): number {
  if (isExtensible(object)) return 0;
  if (Object.isFrozen(object)) return 3;
  return Object.isSealed(object) ? 2 : 1;
}

function sameItems(now: unknown[], before: unknown[]): boolean {
  if (now.length !== before.length) return false;
  for (let index = 0; index < before.length; index++) {
    if (!is(now[index], before[index])) return false;
  }
  return true;
}
