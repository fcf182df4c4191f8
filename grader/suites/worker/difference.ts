// Finds where two values first differ, before either is cut short for the report.
import { types } from 'node:util';
import { toSource } from '../../bridge/trace/source.ts';
import type { Notation, Typed, TypeHint } from '../../model/notation.ts';
import { isObject } from '../../protocol/properties.ts';

/** Stands for the part that one of the two values lacks. */
export const ABSENT = Symbol('absent');

/** Writes the way from a value of this type to one of its parts, such as `.rows` or `[3]`. */
type Step = (notation: Notation, type: TypeHint) => Typed;

export interface Place {
  /** What leads from the whole value to the part. */
  path: Step[];
  expected: unknown;
  actual: unknown;
}

type Part = [step: Step, expected: unknown, actual: unknown];

const MAX_DEPTH = 1000;
const MAX_PARTS = 20_000_000;
const KEY_BUDGET = 60;
const KINDS = [Array.isArray, types.isTypedArray, types.isMap, types.isSet];
/** These hold more than their keys show. */
const OPAQUE = [types.isDate, types.isRegExp, types.isNativeError];

/** Undefined if the two have the same contents. What only a strict matcher minds is looked for last. */
export function findDifference(expected: unknown, actual: unknown): Place | undefined {
  return search(expected, actual, false) ?? search(expected, actual, true);
}

function search(wholeExpected: unknown, wholeActual: unknown, isStrict: boolean): Place | undefined {
  const open = new Map<object, object>();
  let left = MAX_PARTS;
  return compare(wholeExpected, wholeActual, 0);

  function compare(expected: unknown, actual: unknown, depth: number): Place | undefined {
    if (Object.is(expected, actual)) return undefined;
    const here = { path: [], expected, actual };
    if (isObject(expected) && 'asymmetricMatch' in expected && typeof expected.asymmetricMatch === 'function')
      return expected.asymmetricMatch(actual === ABSENT ? undefined : actual) ? undefined : here;
    if (!isObject(expected) || !isObject(actual) || typeof expected === 'function') return here;
    if (open.get(expected) === actual || depth > MAX_DEPTH) return undefined;
    if ([...KINDS, ...OPAQUE].some((isKind) => isKind(expected) !== isKind(actual))) return here;
    if (isStrict && Object.getPrototypeOf(expected) !== Object.getPrototypeOf(actual)) return here;
    if (OPAQUE.some((isKind) => isKind(expected)) && inFull(expected) !== inFull(actual)) return here;
    open.set(expected, actual);
    try {
      for (const [step, one, other] of partsOf(expected, actual, depth)) {
        if (left-- < 0) return undefined;
        const place = compare(one, other, depth + 1);
        if (place) return { ...place, path: [step, ...place.path] };
      }
      return undefined;
    } finally {
      open.delete(expected);
    }
  }

  function* partsOf(expected: object, actual: object, depth: number): Generator<Part> {
    if (Array.isArray(expected) || types.isTypedArray(expected)) {
      const [one, other] = [expected, actual] as [ArrayLike<unknown>, ArrayLike<unknown>];
      const at = (list: ArrayLike<unknown>, index: number): unknown =>
        index < list.length ? list[index] : ABSENT;
      for (let index = 0; index < Math.max(one.length, other.length); index++)
        yield [(notation, type) => notation.member(expected, index, type), at(one, index), at(other, index)];
    } else if (types.isMap(expected) || types.isSet(expected)) {
      yield* membersOf(expected, actual as typeof expected, depth);
    } else {
      const at = (owner: object, key: string): unknown =>
        key in owner ? Reflect.get(owner, key) : isStrict ? ABSENT : undefined;
      for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)]))
        yield [(notation, type) => notation.member(actual, key, type), at(expected, key), at(actual, key)];
    }
  }

  /** Members have no order, and a key that is an object is matched by its contents. */
  function* membersOf<T extends Map<unknown, unknown> | Set<unknown>>(
    expected: T,
    actual: T,
    depth: number,
  ): Generator<Part> {
    const part = (key: unknown, twin: unknown): Part => {
      const step: Step = (notation, type) =>
        notation.entry(expected, key === ABSENT ? twin : key, type, KEY_BUDGET);
      if (types.isSet(expected)) return [step, key !== ABSENT, twin !== ABSENT];
      const at = (map: object, own: unknown): unknown =>
        own === ABSENT ? own : Map.prototype.get.call(map, own);
      return [step, at(expected, key), at(actual, twin)];
    };
    const spare = new Set(actual.keys());
    const twinOf = (key: unknown): unknown => {
      if (spare.has(key)) return key;
      if (isObject(key))
        for (const other of spare) if (left-- > 0 && !compare(key, other, depth + 1)) return other;
      return ABSENT;
    };
    for (const key of expected.keys()) {
      const twin = twinOf(key);
      spare.delete(twin);
      yield part(key, twin);
    }
    for (const twin of spare) yield part(ABSENT, twin);
  }
}

function inFull(value: unknown): string {
  return toSource(value, { budget: 1e6 });
}
