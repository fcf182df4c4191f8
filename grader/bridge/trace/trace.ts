import { types } from 'node:util';
import type { Notation, Reading, TypeHint } from '../../model/notation.ts';
import { isObject } from '../../protocol/properties.ts';
import { mark, NO_ANSWER, type Step, type Subject } from './model.ts';
import { SUITE_NOTATION } from './notation.ts';
import { isIdentifier } from './source.ts';
import { chooseSteps, writeSteps } from './write.ts';

type Without<T, Key extends PropertyKey> = T extends unknown ? Omit<T, Key> : never;

const ARGUMENT_BUDGET = 3000;
const MAX_STEPS = 20_000;
const MAX_ANSWERS = 300;
/** How many objects to look through for the one that a test has picked out of a result. */
const SEARCH_BUDGET = 300;
/** What `await` and the matchers look for on any object, so that its lack means nothing. */
const MATCHERS_READ = new Set(
  'then constructor asymmetricMatch $$typeof nodeType tagName toJSON inspect equals length size'.split(' '),
);

/** Records a suite's calls into the submission, so that a failure can be shown as code to paste. */
export class Trace {
  readonly #subjects = new Map<number, Subject>();
  readonly #code = new Map<object, string>();
  readonly #types = new Map<object, TypeHint>();
  /** The code for each class or function that a literal needs, by its module and name. */
  readonly #used = new Map<string, string>();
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
  /** Of the members that the suite has read since its last call, the first that was missing, or else the last. */
  lastRead: Reading | undefined;
  #lastResult: { value: unknown; type: TypeHint } | undefined;

  constructor(
    isSubmissions: (value: unknown) => boolean,
    readonly notation: Notation = SUITE_NOTATION,
  ) {
    this.#isSubmissions = isSubmissions;
  }

  beginTest(): void {
    this.#steps = [];
    this.#latest = undefined;
    this.#runStart = 0;
    this.lastThrown = undefined;
    this.lastRead = undefined;
    this.#lastResult = undefined;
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

  exported(module: string, key: string, value: unknown, isCommonJs = false): void {
    this.lastRead = undefined;
    if (!isObject(value) || this.#code.has(value)) return;
    const { code: name, type } = this.notation.exported(key);
    this.#name(value, { kind: 'export', module, name, isCommonJs }, type);
  }

  /** The suite has read a member of an object that stays in the sandbox. */
  read(owner: unknown, key: unknown, value: unknown): void {
    if (!isObject(owner)) return;
    const isAfterLack = this.lastRead !== undefined && this.lastRead.value === undefined;
    if (typeof key === 'string' && !MATCHERS_READ.has(key) && !isAfterLack)
      this.lastRead = { owner, key, value };
    // Only the suites' own language reaches a class by way of its instance.
    if (key !== 'constructor' || !this.notation.language) this.#place(owner, key, value);
  }

  /** Writes the step before the call is made, while its arguments are as the test passed them. */
  prepare(type: 'apply' | 'construct' | 'set', [target, second, ...rest]: unknown[]): Step | undefined {
    const { notation } = this;
    if (type === 'set') {
      const [value, owner] = rest;
      const ownerCode = this.#source(owner, undefined);
      const member = notation.member(owner, second, this.#types.get(owner as object));
      return { code: `${ownerCode}${member.code} = ${this.#source(value, member.type)}`, hint: '' };
    }
    const key = type === 'apply' ? this.#methodKey(target as object, second) : undefined;
    const owner = key === undefined ? undefined : this.#find(second as object);
    const method =
      owner === undefined ? undefined : notation.member(second, key, this.#types.get(second as object));
    const callee = method ? owner + method.code : this.#find(target as object);
    // A timer's task, or a function that only a matcher knows.
    if (callee === undefined) return undefined;
    const calleeType = method ? method.type : this.#types.get(target as object);
    const { prefix, args, returns, isPrinted } = notation.call(calleeType, rest, type === 'construct');
    const written = args.map((arg) => arg.label + this.#source(arg.value, arg.type));
    const idiom = owner === undefined ? undefined : notation.idiom?.(owner, key, written);
    const code = idiom ?? `${prefix}${callee}(${written.join(', ')})`;
    const hint = typeof key === 'string' ? key : String(this.#keys.get(target as object));
    return { code, hint, returns, isPrinted, isUnfinished: true };
  }

  record(step: Step): void {
    if (this.#steps.length >= MAX_STEPS)
      this.#steps.splice(MAX_STEPS / 4, MAX_STEPS / 2, { code: '', hint: '' });
    this.#steps.push(step);
    this.#latest = step;
    this.lastRead = undefined;
  }

  printed(text: string): void {
    if (this.#latest) this.#latest.printed = (this.#latest.printed ?? '') + text;
  }

  returned(step: Step, value: unknown): void {
    step.isUnfinished = false;
    step.isVoid = this.notation.isVoid(value, step.returns);
    this.lastRead = undefined;
    this.#lastResult = { value, type: step.returns };
    if (!isObject(value) || this.#code.has(value)) return;
    const traits = { isPromise: types.isPromise(value), isInstance: types.isProxy(value) };
    step.result = this.#name(value, { kind: 'result', hint: step.hint, ...traits }, step.returns);
    this.#recentResults = [value, ...this.#recentResults.slice(0, 7)];
  }

  /** The test itself has changed data that it shares with the submission. */
  changed(object: object): void {
    const code = this.#find(object);
    if (code === undefined || types.isProxy(Object.getPrototypeOf(object))) return;
    const type = this.#types.get(object);
    const now = this.#literal(object, type, object);
    this.record({ code: this.notation.update(code, now, object, type), hint: '' });
  }

  answered(callback: unknown, value: unknown): void {
    const answers = this.#callbacks.get(callback as object);
    if (!answers || answers.length >= MAX_ANSWERS) return;
    const type = this.notation.answerType(this.#types.get(callback as object));
    answers.push(value === undefined ? NO_ANSWER : this.#source(value, type));
  }

  /** The type of a value that an assertion is about, if it came from the submission or went into it. */
  typeOf(value: unknown): TypeHint {
    if (!isObject(value)) {
      const { lastRead: read } = this;
      if (read && Object.is(read.value, value))
        return this.notation.member(read.owner, read.key, this.#types.get(read.owner)).type;
      return this.#lastResult && Object.is(this.#lastResult.value, value) ? this.#lastResult.type : undefined;
    }
    if (this.#find(value) !== undefined || !Array.isArray(value)) return this.#types.get(value);
    const item: unknown = value.slice(0, 10).find((one) => isObject(one) && this.#find(one) !== undefined);
    return this.notation.listType(this.#types.get(item as object));
  }

  /** Whether the last call gave back `undefined`, which otherwise stands for something that is missing. */
  gaveUndefined(): boolean {
    return this.#lastResult !== undefined && this.#lastResult.value === undefined;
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
   * The calls that led to this error, or else to this moment, as lines of code. Where the test tried other
   * cases too, `printed` is what these calls alone printed. They end by printing `reading`, if it is given.
   */
  before(error?: unknown, reading?: Reading): { calls: string[]; printed?: string } {
    const made = (isObject(error) && this.#failedAt.get(error)) || this.#steps;
    const steps = [...made, ...(reading ? this.#stepsFor(reading) : [])];
    const chosen = new Set(
      chooseSteps(this.#steps === this.#setup ? [] : this.#setup, steps, this.#subjects),
    );
    const calls = writeSteps([...chosen], this.#subjects, this.notation);
    const own = steps.filter((step) => chosen.has(step));
    const hasOtherCases = own.length > 0 && (this.#runStart > 0 || own.length < steps.length);
    return { calls, ...(hasOtherCases && { printed: own.map((step) => step.printed ?? '').join('') }) };
  }

  #stepsFor({ owner, key }: Reading): Step[] {
    const code = this.#code.get(owner);
    const member = this.notation.member(owner, key, this.#types.get(owner));
    return code === undefined ? [] : [{ code: code + member.code, hint: '', isPrinted: true }];
  }

  #place(owner: object, key: unknown, value: unknown): void {
    if (!isObject(value)) return;
    if (typeof value === 'function') this.#keys.set(value, key);
    const ownerCode = this.#code.get(owner);
    if (ownerCode === undefined || this.#code.has(value)) return;
    const { code, type } = this.notation.member(owner, key, this.#types.get(owner));
    this.#code.set(value, ownerCode + code);
    if (type) this.#types.set(value, type);
  }

  #source(value: unknown, type: TypeHint): string {
    if (!isObject(value)) return this.#literal(value, type);
    const known =
      typeof value === 'function' || this.#isSubmissions(value) ? this.#nameInside(value, type) : undefined;
    const code = known ?? this.#code.get(value);
    return code ?? mark(this.#name(value, { kind: 'literal', code: this.#literal(value, type) }, type));
  }

  /** `spelledOut` is written in full even though it has a name. */
  #literal(value: unknown, type: TypeHint, spelledOut?: object): string {
    return this.notation.source(value, {
      budget: ARGUMENT_BUDGET,
      type,
      nameOf: (inner, innerType) => (inner === spelledOut ? undefined : this.#nameInside(inner, innerType)),
      use: (module, name) => this.#use(module, name),
    });
  }

  #use(module: string, name: string): string {
    const key = `${module}#${name}`;
    const code =
      this.#used.get(key) ?? mark(this.#name({}, { kind: 'export', module, name, isCommonJs: false }));
    this.#used.set(key, code);
    return code;
  }

  /** Never looks inside a handle, which would be a call to the guest. */
  #nameInside(object: object, type: TypeHint): string | undefined {
    if (this.#isSubmissions(object))
      return (
        this.#find(object) ?? (types.isProxy(object) ? this.notation.variable('earlierValue') : undefined)
      );
    if (types.isProxy(object) || types.isProxy(Object.getPrototypeOf(object)))
      return this.notation.variable('testValue');
    if (typeof object !== 'function') return undefined;
    if (!this.#code.has(object)) {
      const answers: string[] = [];
      this.#callbacks.set(object, answers);
      this.#name(
        object,
        { kind: 'callback', hint: isIdentifier(object.name) ? object.name : '', answers },
        type,
      );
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
        this.#place(owner, key, value);
        if (isObject(value)) waiting.push(value);
      }
    }
    return this.#code.get(object);
  }

  #name(object: object, details: Without<Subject, 'id'>, type?: TypeHint): Subject {
    const subject = { id: this.#subjects.size, ...details };
    this.#subjects.set(subject.id, subject);
    this.#code.set(object, mark(subject));
    if (type) this.#types.set(object, type);
    return subject;
  }
}
