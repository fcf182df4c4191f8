// The places where Vitest, Chai and the generated modules call into the current run.
import { createRequire } from 'node:module';
import { format } from 'node:util';
import { chai, type RunnerTestCase, type RunnerTestFile, type RunnerTestSuite, TestRunner } from 'vitest';
import { HOOKS_KEY } from '../messages.ts';
import { noteClaim } from '../worker/claims.ts';
import type { FileRun } from './file-run.ts';
import { pruneHiddenSuites } from './hidden.ts';
import { importThroughVitest } from './mocks.ts';
import { disarmTimeouts } from './timeouts.ts';

let current: FileRun;
let loadFile: LoadFile;

/** Loads a suite with whatever comes before it. `importModule` is Vitest's way to run a file. */
export type LoadFile = (path: string, importModule: (path: string) => Promise<unknown>) => Promise<unknown>;

export function setCurrentRun(run: FileRun, load: LoadFile): void {
  current = run;
  loadFile = load;
}

export function currentRun(): FileRun {
  return current;
}

export function installHooks(): void {
  Reflect.set(globalThis, Symbol.for(HOOKS_KEY), {
    Runner,
    standIn: (path: string, query: string, isOriginal: boolean, exports: object) =>
      current.standIn({ path, query, isOriginal }, exports),
    readText: (path: string) => current.readText(path),
    requirePackage: (specifier: string, from: string) => createRequire(from)(specifier),
    runnerModule: () => current.runnerModule,
    importer: (from: string) => (specifier: string) => importThroughVitest(specifier, from),
    refuse: (what: string, place: string | null) => current.refuse(what, place ?? undefined),
    beginRun: () => current.connection?.trace.beginRun(),
  });
  Math.random = () => current?.random() ?? 0.5;
  // What passes through a spy to the real console is still the student's output.
  for (const name of ['log', 'info', 'warn', 'error', 'debug'] as const) {
    console[name] = (...args: unknown[]) => current?.print(`${format(...args)}\n`);
  }
  const { assert } = chai.Assertion.prototype;
  chai.Assertion.prototype.assert = function (this: unknown, ...args) {
    try {
      assert.apply(this, args);
    } catch (error) {
      current.connection?.trace.failed(error);
      noteClaim(error, (name) => chai.util.flag(this as object, name), args);
      throw error;
    }
  };
}

class Runner extends TestRunner {
  // Vitest makes a runner for each run. One that outlives its run must not speak for the next.
  readonly #run = current;

  constructor(...args: ConstructorParameters<typeof TestRunner>) {
    super(...args);
    disarmTimeouts(this);
  }

  override importFile(path: string): Promise<unknown> {
    pruneHiddenSuites((titles, isTagged) => this.#run.isWithheld(titles, isTagged));
    const importModule = async (file: string): Promise<unknown> =>
      super.importFile(file, file === path ? 'collect' : 'setup');
    return this.#run.guard(() => loadFile(path, importModule));
  }

  onCollected([file]: RunnerTestFile[]): void {
    if (file) this.#run.collected(file);
  }

  override async onBeforeRunSuite(suite: RunnerTestSuite): Promise<void> {
    this.#run.enterSuite(suite);
    await super.onBeforeRunSuite(suite);
  }

  override async onAfterRunSuite(suite: RunnerTestSuite): Promise<void> {
    this.#run.leaveSuite(suite);
    await super.onAfterRunSuite(suite);
  }

  override async onBeforeRunTask(test: RunnerTestCase): Promise<void> {
    this.#run.beginTest(test);
    await super.onBeforeRunTask(test);
  }

  async runTask(test: RunnerTestCase): Promise<void> {
    await this.#run.guard(TestRunner.getTestFn(test));
  }

  override onAfterRunTask(test: RunnerTestCase): void {
    super.onAfterRunTask(test);
    this.#run.endTest(test);
  }
}
