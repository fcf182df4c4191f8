// node:test. Its `mock` and node:assert are Node's own.
import assert from 'node:assert';
import { currentRun } from '../vitest/hooks.ts';
import {
  addHook,
  addLateGroup,
  addTest,
  type Body,
  callWithDone,
  catchingUncaught,
  type HookName,
  type Mode,
  type Style,
} from './style.ts';

type NodeTest = typeof import('node:test');
type Tracker = NodeTest['mock'];

interface Declaration {
  title: string;
  mode: Mode;
  body: Body;
  timeout?: number;
}

export function nodeTestStyle(): Style {
  const { mock } = process.getBuiltinModule('node:test') as NodeTest;
  const newTracker = (): Tracker => new (mock.constructor as new () => Tracker)();
  const tracker = newTracker();
  currentRun().onEnd(() => tracker.reset());

  /** Runs a test's body with its `t`, and then what is left of its subtests and hooks. */
  async function runTest({ title, body }: Declaration): Promise<{ isSkipped: boolean }> {
    const hooks: Record<'beforeEach' | 'afterEach' | 'after', Body[]> = {
      beforeEach: [],
      afterEach: [],
      after: [],
    };
    const state = {
      isSkipped: false,
      failed: [] as string[],
      planned: -1,
      counted: 0,
      queue: Promise.resolve() as Promise<unknown>,
    };
    const runHooks = async (name: keyof typeof hooks): Promise<void> => {
      for (const hook of hooks[name]) await callWithDone(hook, context, [context]);
    };
    const subtest = (...args: unknown[]): Promise<unknown> => {
      const child = declarationOf('run', args);
      const run = async (): Promise<void> => {
        await runHooks('beforeEach');
        await catchingUncaught(() => runTest(child)).finally(() => runHooks('afterEach'));
      };
      state.counted++;
      state.queue = state.queue.then(async () => {
        if (child.mode === 'run' && !(await currentRun().subtest(child.title, run)))
          state.failed.push(child.title);
      });
      return state.queue;
    };
    const counting = Object.entries(assert).map(([name, check]) => [
      name,
      (...args: unknown[]) => {
        state.counted++;
        return (check as Body)(...args);
      },
    ]);
    const skip = (): void => void Object.assign(state, { isSkipped: true });
    const context = {
      ...{ name: title, fullName: title, signal: new AbortController().signal, mock: newTracker() },
      ...{
        test: subtest,
        assert: Object.fromEntries(counting),
        skip,
        todo: skip,
        diagnostic() {},
        runOnly() {},
      },
      plan: (count: number) => void Object.assign(state, { planned: count }),
      before: (hook: Body) =>
        void Object.assign(state, { queue: state.queue.then(() => callWithDone(hook, context, [context])) }),
      after: (hook: Body) => void hooks.after.push(hook),
      beforeEach: (hook: Body) => void hooks.beforeEach.push(hook),
      afterEach: (hook: Body) => void hooks.afterEach.push(hook),
    };
    try {
      await callWithDone(body, context, [context]);
    } finally {
      await state.queue.then(() => runHooks('after')).finally(() => context.mock.reset());
    }
    if (state.failed[0] !== undefined) assert.fail(`The part "${state.failed[0]}" of this test failed.`);
    if (state.planned >= 0)
      assert.equal(
        state.counted,
        state.planned,
        `The test planned ${state.planned} checks, and made ${state.counted}.`,
      );
    return state;
  }

  const test = withVariants((declaration) => {
    const run = async (skip: () => never): Promise<unknown> =>
      (await runTest(declaration)).isSkipped && skip();
    addTest(declaration.title, declaration.mode, run, declaration.timeout);
  });
  const describe = withVariants(({ title, mode, body }) =>
    addLateGroup(title, mode, () => body({ name: title })),
  );
  const hook = (name: HookName) => (body: Body) =>
    addHook(name, () => callWithDone(body, undefined, [{ mock: tracker, diagnostic() {} }]));
  const api = Object.assign(test, {
    ...{ test, it: test, describe, suite: describe, mock: tracker },
    ...{
      before: hook('beforeAll'),
      after: hook('afterAll'),
      beforeEach: hook('beforeEach'),
      afterEach: hook('afterEach'),
    },
  });
  return { globals: {}, modules: { 'node:test': api } };
}

function withVariants(add: (declaration: Declaration) => void): Body {
  const inMode =
    (mode: Mode): Body =>
    async (...args) =>
      add(declarationOf(mode, args));
  // Without --test-only, Node takes `only` for an ordinary test.
  return Object.assign(inMode('run'), { skip: inMode('skip'), todo: inMode('todo'), only: inMode('run') });
}

/** The title, the options and the body are each optional. */
function declarationOf(mode: Mode, args: unknown[]): Declaration {
  const body = (args.find((arg) => typeof arg === 'function') ?? (() => {})) as Body;
  const options = (args.find((arg) => typeof arg === 'object') ?? {}) as {
    skip?: unknown;
    todo?: unknown;
    timeout?: number;
  };
  const title = typeof args[0] === 'string' ? args[0] : body.name || '<anonymous>';
  return {
    title,
    body,
    timeout: options.timeout,
    mode: options.skip ? 'skip' : options.todo ? 'todo' : mode,
  };
}
