import { types } from 'node:util';
import { TYPED_ARRAYS } from './builtins.ts';
import { ProtocolError } from './messages.ts';

/** Marks a gap in a sparse array. */
export const HOLE = Symbol('hole');

/** How to copy one kind of data, apart from its ordinary properties. */
export interface DataKind {
  name: string;
  prototype: object;
  /** What is fixed when the object is made. */
  details(object: never): unknown[];
  create(details: unknown[]): object;
  /** The contents that can change. */
  items(object: never): unknown[];
  fill(object: never, items: unknown[]): void;
  /** The keys of an object that the other side may neither see nor set. */
  hidden?: readonly PropertyKey[];
}

// Kept from the start, and called on the object directly, since a subclass may override any method.
const RealDate = Date;
const { getTime, setTime } = Date.prototype;
const { forEach: eachEntry, clear: clearMap, set: setEntry } = Map.prototype;
const { forEach: eachMember, clear: clearSet, add: addMember } = Set.prototype;
const typedArrayPrototype: object = Object.getPrototypeOf(Uint8Array.prototype);

const none = (): unknown[] => [];
const unchanging = { details: none, items: none, fill: (): void => {} };

const kinds: DataKind[] = [
  { ...unchanging, name: 'object', prototype: Object.prototype, create: () => ({}) },
  {
    ...unchanging,
    name: 'array',
    prototype: Array.prototype,
    create: () => [],
    items(array: unknown[]) {
      const items: unknown[] = [];
      for (let index = 0; index < array.length; index++) {
        items[index] = Object.hasOwn(array, index) ? array[index] : HOLE;
      }
      return items;
    },
    fill(array: unknown[], items) {
      // Assigning past the end consults the prototype, and a subclass's is on the other side.
      const isPlain = Object.getPrototypeOf(array) === Array.prototype;
      for (let index = 0; index < items.length; index++) {
        const value = items[index];
        if (value === HOLE) delete array[index];
        else if (isPlain) array[index] = value;
        else
          Object.defineProperty(array, index, {
            value,
            writable: true,
            enumerable: true,
            configurable: true,
          });
      }
      array.length = items.length;
    },
  },
  {
    ...unchanging,
    name: 'map',
    prototype: Map.prototype,
    create: () => new Map(),
    items(map: Map<unknown, unknown>) {
      const items: unknown[] = [];
      eachEntry.call(map, (value, key) => items.push(key, value));
      return items;
    },
    fill(map: Map<unknown, unknown>, items) {
      clearMap.call(map);
      for (let index = 0; index < items.length; index += 2)
        setEntry.call(map, items[index], items[index + 1]);
    },
  },
  {
    ...unchanging,
    name: 'set',
    prototype: Set.prototype,
    create: () => new Set(),
    items(set: Set<unknown>) {
      const items: unknown[] = [];
      eachMember.call(set, (member) => items.push(member));
      return items;
    },
    fill(set: Set<unknown>, items) {
      clearSet.call(set);
      for (const item of items) addMember.call(set, item);
    },
  },
  {
    ...unchanging,
    name: 'date',
    prototype: Date.prototype,
    create: () => new RealDate(0),
    items: (date: Date) => [getTime.call(date)],
    fill: (date: Date, [time]) => setTime.call(date, expectNumber(time)),
  },
  {
    ...unchanging,
    name: 'regexp',
    prototype: RegExp.prototype,
    details: (pattern: RegExp) => [pattern.source, pattern.flags],
    create: ([source, flags]) => new RegExp(expectText(source), expectText(flags)),
  },
  {
    ...unchanging,
    name: 'error',
    prototype: Error.prototype,
    create: () => new Error(),
  },
  {
    ...unchanging,
    name: 'url',
    prototype: URL.prototype,
    create: () => new URL('about:blank'),
    items: (url: URL) => [url.href],
    fill: (url: URL, [href]) => Reflect.set(URL.prototype, 'href', expectText(href), url),
  },
  {
    ...unchanging,
    name: 'search-params',
    prototype: URLSearchParams.prototype,
    create: () => new URLSearchParams(),
    items: (params: URLSearchParams) => [...params].flat(),
    fill(params: URLSearchParams, items) {
      for (const key of new Set(params.keys())) params.delete(key);
      for (let index = 0; index < items.length; index += 2)
        params.append(expectText(items[index]), expectText(items[index + 1]));
    },
  },
  ...[Number, String, Boolean].map((box) => ({
    ...unchanging,
    name: box.name,
    prototype: box.prototype,
    details: (boxed: object) => [Reflect.apply(box.prototype.valueOf, boxed, [])],
    create([value]: unknown[]): object {
      if (typeof value !== box.name.toLowerCase()) throw new ProtocolError('a box holds the wrong type');
      return Object(value);
    },
  })),
  binaryKind('ArrayBuffer', ArrayBuffer.prototype, (buffer) => buffer),
  binaryKind('DataView', DataView.prototype, (buffer) => new DataView(buffer)),
  binaryKind('Buffer', Buffer.prototype, (buffer) => Buffer.from(buffer)),
  ...Object.entries(TYPED_ARRAYS).map(([name, View]) =>
    binaryKind(name, View.prototype, (buffer) => new View(buffer)),
  ),
];

const byName = new Map(kinds.map((kind) => [kind.name, kind]));

export function dataKind(name: string): DataKind | undefined {
  return byName.get(name);
}

/** Goes by what the object is, not by its prototype. Anything unknown is a plain `object`. */
export function dataKindOf(object: object): DataKind {
  return byName.get(kindName(object)) ?? (kinds[0] as DataKind);
}

function kindName(object: object): string {
  if (Array.isArray(object)) return 'array';
  if (Object.getPrototypeOf(object) === Object.prototype) return 'object';
  if (types.isMap(object)) return 'map';
  if (types.isSet(object)) return 'set';
  if (types.isDate(object)) return 'date';
  if (types.isRegExp(object)) return 'regexp';
  if (types.isNativeError(object)) return 'error';
  if (types.isNumberObject(object)) return 'Number';
  if (types.isStringObject(object)) return 'String';
  if (types.isBooleanObject(object)) return 'Boolean';
  if (types.isArrayBuffer(object)) return 'ArrayBuffer';
  if (types.isDataView(object)) return 'DataView';
  if (Object.getPrototypeOf(object) === Buffer.prototype) return 'Buffer';
  if (types.isTypedArray(object)) return Reflect.get(typedArrayPrototype, Symbol.toStringTag, object);
  if (Object.getPrototypeOf(object) === URLSearchParams.prototype) return 'search-params';
  return Object.getPrototypeOf(object) === URL.prototype ? 'url' : 'object';
}

/** A view takes only its own bytes across: the rest of its buffer may be a pool of other people's. */
function binaryKind(name: string, prototype: object, wrap: (buffer: ArrayBuffer) => object): DataKind {
  return {
    name,
    prototype,
    details: (object: object) => [bytesOf(object).length],
    create: ([size]) => wrap(new ArrayBuffer(expectNumber(size))),
    items: (object: object) => [bytesOf(object).toString('base64')],
    fill: (object: object, [text]) => bytesOf(object).write(expectText(text), 'base64'),
  };
}

function bytesOf(object: object): Buffer {
  if (types.isArrayBuffer(object)) return Buffer.from(object);
  const view = types.isDataView(object) ? DataView.prototype : typedArrayPrototype;
  const read = <T>(key: string): T => Reflect.get(view, key, object);
  return Buffer.from(read<ArrayBuffer>('buffer'), read<number>('byteOffset'), read<number>('byteLength'));
}

export function expectText(value: unknown): string {
  if (typeof value !== 'string') throw new ProtocolError('text was expected');
  return value;
}

export function expectNumber(value: unknown): number {
  if (typeof value !== 'number') throw new ProtocolError('a number was expected');
  return value;
}

export function expectList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new ProtocolError('a list was expected');
  return value;
}
