/*
 * Matchers trust the values they are given: an object with an `asymmetricMatch` method decides
 * for itself what it equals, and one that calls itself a Set is compared through its own iterator. These
 * rules keep a submission's values from doing either. Honest values never meet them.
 */
import { BUILTIN_VALUES, ERRORS } from '../protocol/builtins.ts';
import { callerFiles } from '../protocol/callers.ts';
import type { DataKind } from '../protocol/data-kinds.ts';
import { isObject } from '../protocol/properties.ts';

/** What the bridge must know of the assertion library. */
export interface Matchers {
  /** Matchers and formatters act on this key when it holds anything but plain text or a number. */
  isHook(key: PropertyKey): boolean;
  /** They act on this key whatever it holds. */
  isMarker(key: PropertyKey): boolean;
  /** Methods to which a matcher hands the expected value, and then believes the answer. */
  asked: ReadonlySet<PropertyKey>;
  isOwnFile(file: string): boolean;
}

/** For a host that asserts nothing, as when a game is played. */
export const NO_MATCHERS: Matchers = {
  isHook: () => false,
  isMarker: () => false,
  asked: new Set(),
  isOwnFile: () => false,
};

const HONEST_CONSTRUCTORS = new Set<unknown>([Object, Array, Promise, ...Object.values(ERRORS)]);
const SPECIAL_TAGS =
  /^(Boolean|String|Number|Date|RegExp|Set|Map|WeakSet|Array|Arguments|Function|Error|Exception|DOMException|Temporal\..*)$/i;

export function maySee(matchers: Matchers, key: PropertyKey, value: unknown): boolean {
  if (key === Symbol.toStringTag) return typeof value !== 'string' || !SPECIAL_TAGS.test(value);
  if (key === 'constructor')
    return BUILTIN_VALUES.nameOf(value) === undefined || HONEST_CONSTRUCTORS.has(value);
  if (matchers.isHook(key)) return !isObject(value) && typeof value !== 'symbol';
  return !matchers.isMarker(key);
}

/** A getter could answer anything, so it is refused wherever some value would be. */
export function mayHave(matchers: Matchers, key: PropertyKey, descriptor: PropertyDescriptor): boolean {
  if ('value' in descriptor) return maySee(matchers, key, descriptor.value);
  return key !== Symbol.toStringTag && key !== 'constructor' && maySee(matchers, key, {});
}

/** Data may not cover up what its kind does, such as a Set with a `size` of its own. */
export function admitProperty(
  matchers: Matchers,
  kind: DataKind,
  key: PropertyKey,
  descriptor: PropertyDescriptor,
): boolean {
  const isBehaviour = kind.name !== 'object' && kind.name !== 'error' && key in kind.prototype;
  return !isBehaviour && mayHave(matchers, key, descriptor);
}

/** Whether the function that called `callee` is part of an assertion library. */
export function isCalledByMatcher(matchers: Matchers, callee: (...args: never[]) => unknown): boolean {
  return matchers.isOwnFile(callerFiles(callee, 1)[0] ?? '');
}

/**
 * A submission may return a built-in class, as in `{ type: Number }`. A suite that then copies data onto
 * it, believing it to be the student's, would change the class for every matcher.
 */
export class BuiltinWatch {
  readonly #before = new Map<object, PropertyDescriptorMap>();

  add(builtin: object): void {
    if (!this.#before.has(builtin)) this.#before.set(builtin, Object.getOwnPropertyDescriptors(builtin));
  }

  /** Takes the submission's functions back off the built-ins, and says whether there were any. */
  repair(isSubmissions: (value: unknown) => boolean): boolean {
    let wasChanged = false;
    for (const [builtin, before] of this.#before) {
      for (const key of Reflect.ownKeys(builtin)) {
        const now = Reflect.getOwnPropertyDescriptor(builtin, key);
        if (!isSubmissions(now?.value ?? now?.get)) continue;
        wasChanged = true;
        const original = before[key];
        if (original) Reflect.defineProperty(builtin, key, original);
        else Reflect.deleteProperty(builtin, key);
      }
    }
    return wasChanged;
  }
}
