import { types } from 'node:util';
import { isObject } from '../../protocol/properties.ts';
import { mark, type Step, type Subject } from './model.ts';
import { isIdentifier, memberSource, toSource } from './source.ts';
import { chooseSteps, writeSteps } from './write.ts';

type Without<T, Key extends PropertyKey> = T extends unknown ? Omit<T, Key> : never;

const ARGUMENT_BUDGET = 3000;
const MAX_STEPS = 20_000;
const MAX_ANSWERS = 300;
/** How many objects to look through for the one that a test has picked out of a result. */
const SEARCH_BUDGET = 300;

/** Records a suite's calls into the submission, so that a failure can be shown as code to paste. */
export class Trace {
  readonly #subjects = new Map<number, Subject>();
  readonly #code = new Map<object, string>();
  /** The key under which each function was last read. */
  readonly #keys = new Map<object, unknown>();
  readonly #callbacks = new Map<object, string[]>();
  readonly #failedAt = new Map<object, Step[]>();
  readonly #isSubmissions: (value: unknown) => boolean;
  #recentResults: object[] = [];
  /** The steps taken outside any test, which made what the tests start from. */
  readonly #setup: Step[] = [];
  #steps = this.#setup;
  /** Where the current run of a property test begins in `#steps`. */
  #runStart = 0;
  #latest: Step | undefined;
  /** The last value that the submission threw. */
  lastThrown: { value: unknown } | undefined;

  constructor(isSubmissions: (value: unknown) => boolean) {
    this.#isSubmissions = isSubmissions;
  }

  beginTest(): void {
    this.#steps = [];
    this.#latest = undefined;
    this.#runStart = 0;
    this.lastThrown = undefined;
  }

  endTest(): void {
    this.#steps = this.#setup;
    this.#runStart = 0;
  }

  /** A property test is about to try other inputs, to which the calls so far do not matter. */
  beginRun(): void {
    if (this.#runStart === 0) this.#runStart = this.#steps.length + 1;
    this.#steps.length = this.#runStart - 1;
    this.#latest = undefined;
  }

  exported(module: string, name: string, value: unknown, isCommonJs = false): void {
    if (isObject(value) && !this.#code.has(value))
      this.#name(value, { kind: 'export', module, name, isCommonJs });
  }

  read(owner: unknown, key: unknown, value: unknown): void {
    if (!isObject(value) || !isObject(owner)) return;
    if (typeof value === 'function') this.#keys.set(value, key);
    const ownerCode = this.#code.get(owner);
    if (ownerCode !== undefined && !this.#code.has(value))
      this.#code.set(value, ownerCode + memberSource(key));
  }

  /** Writes the step before the call is made, while its arguments are as the test passed them. */
  prepare(type: 'apply' | 'construct' | 'set', [target, second, ...rest]: unknown[]): Step | undefined {
    if (type === 'set') {
      return { code: `${this.#source(rest[1])}${memberSource(second)} = ${this.#source(rest[0])}`, hint: '' };
    }
    const key = type === 'apply' ? this.#methodKey(target as object, second) : undefined;
    const owner = key === undefined ? undefined : this.#find(second as object);
    const callee = owner === undefined ? this.#find(target as object) : owner + memberSource(key);
    // A timer's task, or a function that only a matcher knows.
    if (callee === undefined) return undefined;
    const code = `${type === 'construct' ? 'new ' : ''}${callee}(${rest.map((arg) => this.#source(arg)).join(', ')})`;
    return { code, hint: typeof key === 'string' ? key : String(this.#keys.get(target as object)) };
  }

  record(step: Step): void {
    if (this.#steps.length >= MAX_STEPS)
      this.#steps.splice(MAX_STEPS / 4, MAX_STEPS / 2, { code: '', hint: '' });
    this.#steps.push(step);
    this.#latest = step;
  }

  printed(text: string): void {
    if (this.#latest) this.#latest.printed = (this.#latest.printed ?? '') + text;
  }

  returned(step: Step, value: unknown): void {
    step.isVoid = value === undefined;
    if (!isObject(value) || this.#code.has(value)) return;
    step.result = this.#name(value, { kind: 'result', hint: step.hint, isPromise: types.isPromise(value) });
    this.#recentResults = [value, ...this.#recentResults.slice(0, 7)];
  }

  /** The test itself has changed data that it shares with the submission. */
  changed(object: object): void {
    const code = this.#find(object);
    if (code === undefined || types.isProxy(Object.getPrototypeOf(object))) return;
    const nameOf = (inner: object): string | undefined =>
      inner === object ? undefined : this.#nameInside(inner);
    const now = toSource(object, { budget: ARGUMENT_BUDGET, nameOf });
    const change = Array.isArray(object)
      ? `${code}.splice(0, Infinity, ...${now})`
      : `Object.assign(${code}, ${now})`;
    this.record({ code: change, hint: '' });
  }

  answered(callback: unknown, value: unknown): void {
    const answers = this.#callbacks.get(callback as object);
    if (answers && answers.length < MAX_ANSWERS) answers.push(this.#source(value));
  }

  thrown(value: unknown): unknown {
    this.lastThrown = { value };
    this.failed(value);
    return value;
  }

  /** Remembers the calls that led to an error, since a property test goes on calling after it. */
  failed(error: unknown): void {
    if (isObject(error)) this.#failedAt.set(error, this.#steps.slice(-MAX_ANSWERS));
  }

  /**
   * The calls that led to this error, or else to this moment, as lines of JavaScript. Where the test tried
   * other cases too, `printed` is what these calls alone printed.
   */
  before(error?: unknown): { calls: string[]; printed?: string } {
    const steps = (isObject(error) && this.#failedAt.get(error)) || this.#steps;
    const chosen = new Set(
      chooseSteps(this.#steps === this.#setup ? [] : this.#setup, steps, this.#subjects),
    );
    const calls = writeSteps([...chosen], this.#subjects);
    const own = steps.filter((step) => chosen.has(step));
    const hasOtherCases = own.length > 0 && (this.#runStart > 0 || own.length < steps.length);
    return { calls, ...(hasOtherCases && { printed: own.map((step) => step.printed ?? '').join('') }) };
  }

  #source(value: unknown): string {
    if (!isObject(value)) return toSource(value, { budget: ARGUMENT_BUDGET });
    const known =
      typeof value === 'function' || this.#isSubmissions(value) ? this.#nameInside(value) : undefined;
    const code = known ?? this.#code.get(value);
    if (code !== undefined) return code;
    const literal = toSource(value, { budget: ARGUMENT_BUDGET, nameOf: (inner) => this.#nameInside(inner) });
    return mark(this.#name(value, { kind: 'literal', code: literal }));
  }

  /** Never looks inside a handle, which would be a call to the guest. */
  #nameInside(object: object): string | undefined {
    if (this.#isSubmissions(object))
      return this.#find(object) ?? (types.isProxy(object) ? 'earlierValue' : undefined);
    if (types.isProxy(object) || types.isProxy(Object.getPrototypeOf(object))) return 'testValue';
    if (typeof object !== 'function') return undefined;
    if (!this.#code.has(object)) {
      const answers: string[] = [];
      this.#callbacks.set(object, answers);
      this.#name(object, { kind: 'callback', hint: isIdentifier(object.name) ? object.name : '', answers });
    }
    return this.#code.get(object);
  }

  #methodKey(method: object, owner: unknown): unknown {
    if (!isObject(owner)) return undefined;
    if (types.isProxy(owner) || types.isProxy(Object.getPrototypeOf(owner))) return this.#keys.get(method);
    return Object.keys(owner).find((key) => Object.getOwnPropertyDescriptor(owner, key)?.value === method);
  }

  #find(object: object): string | undefined {
    const waiting = this.#code.has(object) ? [] : [...this.#recentResults];
    for (let index = 0; index < waiting.length && index < SEARCH_BUDGET && !this.#code.has(object); index++) {
      const owner = waiting[index] as object;
      if (types.isProxy(owner) || types.isTypedArray(owner)) continue;
      if (Array.isArray(owner) && owner.length > SEARCH_BUDGET) continue;
      for (const key of Object.keys(owner).slice(0, SEARCH_BUDGET)) {
        const value: unknown = Object.getOwnPropertyDescriptor(owner, key)?.value;
        this.read(owner, key, value);
        if (isObject(value)) waiting.push(value);
      }
    }
    return this.#code.get(object);
  }

  #name(object: object, details: Without<Subject, 'id'>): Subject {
    const subject = { id: this.#subjects.size, ...details };
    this.#subjects.set(subject.id, subject);
    this.#code.set(object, mark(subject));
    return subject;
  }
}
