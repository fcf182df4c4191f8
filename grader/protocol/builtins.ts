// Built-in classes and symbols cross by name, so that each side sees its own.

export const TYPED_ARRAYS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
};

export const ERRORS = {
  Error,
  AggregateError,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
};

/** `Function` is left out on purpose: in the host's hands it would turn a guest's text into code. */
const CLASSES = {
  ...{ Object, Array, Map, Set, Date, RegExp, Promise, Number, String, Boolean, BigInt, Symbol },
  ...{ ArrayBuffer, DataView, Buffer, URL, URLSearchParams },
  ...TYPED_ARRAYS,
  ...ERRORS,
};

const classesAndSymbols = new Map<string, unknown>(Object.entries(CLASSES));
for (const name of Object.getOwnPropertyNames(Symbol)) {
  const value: unknown = Reflect.get(Symbol, name);
  if (typeof value === 'symbol') classesAndSymbols.set(`Symbol.${name}`, value);
}

const prototypes = new Map<string, unknown>(
  Object.entries({ ...CLASSES, Function, WeakMap, WeakSet }).map(([name, { prototype }]) => [
    `${name}.prototype`,
    prototype,
  ]),
);

export interface NameTable {
  valueOf(name: string): unknown;
  nameOf(value: unknown): string | undefined;
  add(name: string, value: unknown): void;
}

export const BUILTIN_VALUES: NameTable = nameTable(classesAndSymbols);

/** These cross only as the prototype of something, never as a value that a suite might write to. */
export const BUILTIN_PROTOTYPES: NameTable = nameTable(prototypes);

export function nameTable(values: Map<string, unknown>): NameTable {
  const names = new Map([...values].map(([name, value]) => [value, name]));
  return {
    valueOf: (name) => values.get(name),
    nameOf: (value) => names.get(value),
    add(name, value) {
      values.set(name, value);
      names.set(value, name);
    },
  };
}
