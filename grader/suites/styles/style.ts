// What Jest, Mocha and node:test have in common, as they are played on Vitest.
import { afterAll, afterEach, beforeAll, beforeEach, describe, test } from '../vitest/api.ts';
import { currentRun } from '../vitest/hooks.ts';

/** A test runner's API, made afresh for each run of a suite file. */
export interface Style {
  globals: Record<string, unknown>;
  /** What a suite gets for importing the runner's own packages. */
  modules: Record<string, object>;
  /** Hears what each set-up file exports. */
  onSetUp?(exports: unknown): void;
}

export type Mode = 'run' | 'skip' | 'only' | 'todo';
export type HookName = keyof typeof HOOKS;
export type Body = (...args: unknown[]) => unknown;

interface Declaration {
  tellVitest(): void;
  isGroup: boolean;
}

const HOOKS = { beforeAll, afterAll, beforeEach, afterEach };

/** For each group whose body is running: what it has declared so far. */
const open: { title: string; declared: Declaration[] }[] = [];

/** Jest and Mocha run a group's body at once, and Vitest only later. So its contents are declared again then. */
export function addGroup(title: string, mode: Mode, body: () => unknown, { groupsLast = false } = {}): void {
  const group = { title, declared: [] as Declaration[] };
  open.push(group);
  try {
    if (!currentRun().isWithheld(open.map((one) => one.title))) body();
  } finally {
    open.pop();
  }
  addLateGroup(title, mode, () => {
    if (groupsLast) group.declared.sort((a, b) => Number(a.isGroup) - Number(b.isGroup));
    for (const { tellVitest } of group.declared) tellVitest();
  });
}

/** A group whose body Vitest runs, and awaits, once the enclosing body has ended. */
export function addLateGroup(title: string, mode: Mode, body: () => unknown): void {
  declare(() => describe(title, optionsFor(mode), body as () => void), true);
}

export function addTest(
  title: string,
  mode: Mode,
  run: (skip: () => never) => unknown,
  timeout?: number,
): void {
  // A timeout can only raise the limit, and a runner's default says nothing about the test.
  const options = { ...optionsFor(mode), ...(timeout && timeout > 5000 && { timeout }) };
  declare(() => test(title, options, ({ skip }) => catchingUncaught(() => run(skip))));
}

/** Vitest would take a function that a hook returns for a clean-up, so nothing is returned. */
export function addHook(name: HookName, run: () => unknown): void {
  declare(() => HOOKS[name](async () => void (await catchingUncaught(run))));
}

/** Calls a body with `args`, and with a `done` callback if it has a parameter left for one. */
export function callWithDone(body: Body, self: unknown, args: unknown[] = []): unknown {
  if (body.length <= args.length) return body.apply(self, args);
  return new Promise((resolve, reject) => {
    const done = (error?: unknown): void => (error ? reject(error) : resolve(undefined));
    Promise.resolve(body.call(self, ...args, Object.assign(done, { fail: reject }))).catch(reject);
  });
}

/** The variants of a function such as `test`: itself, `.skip` and `.only`. */
export function withModes<T extends object>(make: (mode: Mode) => T): T & { skip: T; only: T } {
  return Object.assign(make('run'), { skip: make('skip'), only: make('only') });
}

export function titleOf(title: unknown): string {
  return typeof title === 'function' ? title.name : String(title);
}

function declare(tellVitest: () => void, isGroup = false): void {
  const group = open.at(-1);
  if (group) group.declared.push({ tellVitest, isGroup });
  else tellVitest();
}

function optionsFor(mode: Mode): object {
  return mode === 'run' ? {} : { [mode]: true };
}

/** These runners fail a test on an error that nothing catches, such as an assertion in a timer's callback. */
export function catchingUncaught(run: () => unknown): Promise<unknown> {
  let stopListening = (): void => {};
  return new Promise((resolve, reject) => {
    process.on('uncaughtException', reject).on('unhandledRejection', reject);
    stopListening = () => void process.off('uncaughtException', reject).off('unhandledRejection', reject);
    currentRun().onEnd(stopListening);
    Promise.resolve(run()).then(resolve, reject);
  }).finally(() => stopListening());
}
