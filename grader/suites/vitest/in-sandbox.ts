/*
 * Vitest for a student's own tests, which run inside a sandbox: its real runner, matchers and spies, with no server.
 * In that sandbox's bundle this file takes the place of `api.ts` and `hooks.ts`, so the other runners' styles work too.
 */
import './stopped-clock.ts';
import * as matchers from '@vitest/expect';
import * as runner from '@vitest/runner';
import * as spies from '@vitest/spy';
import { HIDDEN_TAG } from '../../model/rubric.ts';

export { afterAll, afterEach, beforeAll, beforeEach, describe, test } from '@vitest/runner';

/**
 * An id is a path of positions: `0.2.` is the third test or group of the first file. So a group's id begins the ids
 * of all that it holds.
 */
export type TestEvent =
  | [type: 'found', id: string, title: string]
  | [type: 'enter' | 'leave' | 'pass', id: string]
  | [type: 'fail', id: string, message: string, stack: string];

interface TestFile {
  id: string;
  path: string;
  load(): unknown;
  skipped: string[];
  runSkipped: boolean;
  report(...event: TestEvent): void;
}

const { chai } = matchers;
const FROM_RUNNER =
  `describe suite test it beforeAll afterAll beforeEach afterEach aroundAll aroundEach onTestFinished
  onTestFailed`.split(/\s+/);
const CONFIG = {
  ...{ root: '/', setupFiles: [], passWithNoTests: true, allowOnly: true, maxConcurrency: 1, retry: 0 },
  ...{ sequence: { seed: 1, hooks: 'stack', setupFiles: 'list' }, testTimeout: 0, hookTimeout: 0 },
  ...{ tags: [], strictTags: false },
};

const cleanUps: (() => void)[] = [];
const stubs: (() => void)[] = [];
/** How many assertions the running test has made, and has promised to make. */
let assertions: { made: number; exactly?: number; some?: boolean } = { made: 0 };

export const expect = createExpect();

export const vi: Record<string, unknown> = {
  ...{
    fn: spies.fn,
    spyOn: spies.spyOn,
    isMockFunction: spies.isMockFunction,
    mocked: (value: unknown) => value,
  },
  ...{ clearAllMocks: spies.clearAllMocks, resetAllMocks: spies.resetAllMocks },
  ...{ restoreAllMocks: spies.restoreAllMocks, hoisted: (make: () => unknown) => make(), setConfig() {} },
  ...{ mock: unavailable('Mocking a module'), doMock: unavailable('Mocking a module') },
  stubGlobal(name: string, value: unknown): void {
    const original = Object.getOwnPropertyDescriptor(globalThis, name) ?? { value: undefined };
    stubs.push(() => Object.defineProperty(globalThis, name, original));
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  },
  unstubAllGlobals(): void {
    for (const restore of stubs.splice(0).reverse()) restore();
  },
};

/** What the tests import from `vitest`. `helpers` are further members of `vi`. */
export function vitestModule(helpers: object): Record<string, unknown> {
  const declarers = Object.fromEntries(FROM_RUNNER.map((name) => [name, Reflect.get(runner, name)]));
  return { ...declarers, expect, vi: Object.assign(vi, helpers), vitest: vi, chai, assert: chai.assert };
}

export function unavailable(what: string): () => never {
  return () => {
    throw new Error(`${what} is not possible while your tests are being graded.`);
  };
}

/** As much of a `FileRun` as the styles use. A subtest stands or falls with its test. */
export function currentRun(): object {
  return {
    isWithheld: () => false,
    onEnd: (cleanUp: () => void) => cleanUps.push(cleanUp),
    subtest: (_: string, body: () => Promise<unknown>) => body().then(() => true),
  };
}

export async function runFile({
  id: fileId,
  path,
  load,
  skipped,
  runSkipped,
  report,
}: TestFile): Promise<void> {
  const ids = new Map<runner.Task, string>();
  const idOf = (task: runner.Task): string => ids.get(task) ?? fileId;
  const reportErrors = (task: runner.Task): boolean => {
    const [error] = task.result?.errors ?? [];
    if (error) report('fail', idOf(task), `${error.name}: ${error.message}`, error.stack ?? '');
    return error !== undefined;
  };
  const enter = (task: runner.Task): void => void (task.mode === 'run' && report('enter', idOf(task)));
  const leave = (task: runner.Task): void => {
    if (!reportErrors(task) && task.type === 'test') report('pass', idOf(task));
    report('leave', idOf(task));
  };
  const number = (task: runner.Task, id: string, titles: string[]): void => {
    ids.set(task, id);
    task.concurrent = false;
    if (runSkipped && task.mode === 'skip') task.mode = 'run';
    if (skipped.some((one) => id.startsWith(one)) || task.tags?.includes(HIDDEN_TAG)) task.mode = 'skip';
    else if (task.type === 'test' && task.mode !== 'todo') report('found', id, titles.join(' > '));
    if (task.type === 'suite')
      for (const [index, child] of task.tasks.entries())
        number(child, `${id}${index}.`, [...titles, child.name]);
  };

  report('enter', fileId);
  await runner.startTests([`/${path}`], {
    config: CONFIG as unknown as runner.VitestRunnerConfig,
    importFile: load,
    onCollected([file]) {
      if (file && !reportErrors(file)) number(file, fileId, []);
    },
    ...{ onBeforeRunSuite: enter, onAfterRunSuite: leave, onBeforeRunTask: enter, onAfterRunTask: leave },
    extendTaskContext: (context) => Object.assign(context, { expect }),
    onBeforeTryTask() {
      assertions = { made: 0 };
    },
    onAfterTryTask() {
      const { made, exactly = made, some } = assertions;
      if (made !== exactly || (some && made === 0)) throw new Error(`The test made ${made} assertions.`);
    },
  });
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
}

function createExpect(): matchers.ExpectStatic {
  const { JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers } = matchers;
  for (const plugin of [JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers])
    chai.use(plugin);
  const begin = (value: unknown, message?: string, soft = false): object => {
    assertions.made++;
    const assertion = chai.expect(value, message);
    chai.util.flag(assertion, 'vitest-test', runner.getCurrentTest());
    chai.util.flag(assertion, 'soft', soft);
    return assertion;
  };
  const made = Object.assign((value: unknown, message?: string) => begin(value, message), chai.expect, {
    ...Reflect.get(globalThis, matchers.ASYMMETRIC_MATCHERS_OBJECT),
    soft: (value: unknown, message?: string) => begin(value, message, true),
    extend: (added: object) => Reflect.get(chai.expect, 'extend').call(chai.expect, made, added),
    addEqualityTesters: matchers.addCustomEqualityTesters,
    assertions: (count: number) => void Object.assign(assertions, { exactly: count }),
    hasAssertions: () => void Object.assign(assertions, { some: true }),
    unreachable: () => chai.assert.fail('This line should not be reached.'),
  }) as matchers.ExpectStatic;
  Reflect.set(globalThis, matchers.GLOBAL_EXPECT, made);
  matchers.setState({}, made);
  made.extend(matchers.customMatchers);
  return made;
}
