import { ProtocolError } from './messages.ts';

const ENUMERABLE = 1;
const CONFIGURABLE = 2;
const WRITABLE = 4;
const ACCESSOR = 8;

/** The flags of a property made by plain assignment. */
export const ORDINARY: number = ENUMERABLE | CONFIGURABLE | WRITABLE;

/** A property descriptor as a flat list. */
export type FlatDescriptor = [flags: number, valueOrGetter: unknown, setter: unknown];

export function flattenDescriptor(descriptor: PropertyDescriptor): FlatDescriptor {
  const flags = (descriptor.enumerable ? ENUMERABLE : 0) | (descriptor.configurable ? CONFIGURABLE : 0);
  return Object.hasOwn(descriptor, 'value')
    ? [flags | (descriptor.writable ? WRITABLE : 0), descriptor.value, null]
    : [flags | ACCESSOR, descriptor.get, descriptor.set];
}

export function inflateDescriptor(flags: unknown, value: unknown, setter: unknown): PropertyDescriptor {
  if (typeof flags !== 'number') throw new ProtocolError('a property has no flags');
  const enumerable = (flags & ENUMERABLE) !== 0;
  const configurable = (flags & CONFIGURABLE) !== 0;
  return isAccessor(flags)
    ? { enumerable, configurable, get: expectAccessor(value), set: expectAccessor(setter) }
    : { enumerable, configurable, writable: (flags & WRITABLE) !== 0, value };
}

export function isAccessor(flags: number): boolean {
  return (flags & ACCESSOR) !== 0;
}

export function expectKey(key: unknown): string | symbol {
  if (typeof key !== 'string' && typeof key !== 'symbol') throw new ProtocolError('a key was expected');
  return key;
}

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

function expectAccessor(value: unknown): (() => unknown) | undefined {
  if (value !== undefined && typeof value !== 'function') throw new ProtocolError('a function was expected');
  return value as (() => unknown) | undefined;
}
