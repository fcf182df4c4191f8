// Mocha's BDD and TDD interfaces. Chai, Sinon and node:assert are the course's own, and need nothing.
import {
  addGroup,
  addHook,
  addTest,
  type Body,
  callWithDone,
  type HookName,
  type Mode,
  type Style,
  titleOf,
  withModes,
} from './style.ts';

/** Mocha's `this`. A group's context inherits from the one around it, and its tests and hooks share it. */
type Context = Record<string, unknown>;

interface Group {
  context: Context;
  titles: string[];
  timeout?: number;
  /** A hook has called `this.skip()`. */
  isSkipped?: boolean;
  parent?: Group;
}

const SKIP = Symbol('skip');

export function mochaStyle(): Style {
  const setting = function (this: Context, value?: unknown): unknown {
    return value === undefined ? 0 : this;
  };
  const skip = (): never => {
    throw SKIP;
  };
  const settings = { timeout: setting, slow: setting, retries: setting, bail: setting };
  let group: Group = { context: { ...settings, skip }, titles: [] };
  let isNextTestSkipped = false;

  const describe = withModes((mode) => (given: unknown, body?: Body) => {
    const [parent, title] = [group, titleOf(given)];
    const own: Group = {
      parent,
      context: Object.create(parent.context),
      titles: [...parent.titles, title],
      timeout: parent.timeout,
    };
    const timeout = (milliseconds: number): void => void Object.assign(own, { timeout: milliseconds });
    const suite = { ...settings, timeout, title, ctx: own.context, fullTitle: () => own.titles.join(' ') };
    group = own;
    try {
      addGroup(title, mode, () => body?.call(suite), { groupsLast: true });
    } finally {
      group = parent;
    }
    return suite;
  });

  const it = withModes((mode: Mode) => (given: unknown, body?: Body) => {
    const [own, title] = [group, titleOf(given)];
    const test = { ...settings, skip, title, fullTitle: () => [...own.titles, title].join(' '), state: '' };
    const run = async (skipTest: () => never): Promise<void> => {
      const isSkipped = isNextTestSkipped || isInSkipped(own);
      isNextTestSkipped = false;
      for (let outer: Group | undefined = own; outer; outer = outer.parent)
        Object.assign(outer.context, { test, currentTest: test });
      test.state = 'failed';
      if (isSkipped || (await skips(() => callWithDone(body as Body, own.context)))) skipTest();
      test.state = 'passed';
    };
    addTest(title, body ? mode : 'todo', run, own.timeout);
    return test;
  });

  const hook =
    (name: HookName) =>
    (...args: unknown[]): void => {
      const own = group;
      addHook(name, async () => {
        own.context.currentTest ??= { title: '', fullTitle: () => '' };
        if (!(await skips(() => callWithDone(args.at(-1) as Body, own.context)))) return;
        if (name === 'beforeAll') own.isSkipped = true;
        else if (name === 'beforeEach') isNextTestSkipped = true;
      });
    };

  const [before, after, beforeEach, afterEach] = [
    hook('beforeAll'),
    hook('afterAll'),
    hook('beforeEach'),
    hook('afterEach'),
  ];
  const globals = {
    ...{ describe, context: describe, xdescribe: describe.skip, xcontext: describe.skip },
    ...{ it, specify: it, xit: it.skip, xspecify: it.skip, before, after, beforeEach, afterEach },
    ...{
      suite: describe,
      test: it,
      suiteSetup: before,
      suiteTeardown: after,
      setup: beforeEach,
      teardown: afterEach,
    },
  };
  return {
    globals,
    modules: { mocha: globals },
    onSetUp(exports) {
      const { mochaHooks = {} } = (exports ?? {}) as { mochaHooks?: Record<HookName, Body | Body[]> };
      for (const [name, bodies] of Object.entries(mochaHooks)) {
        for (const body of [bodies].flat()) hook(name as HookName)(body);
      }
    },
  };
}

function isInSkipped(group: Group | undefined): boolean {
  return group !== undefined && (group.isSkipped === true || isInSkipped(group.parent));
}

async function skips(run: () => unknown): Promise<boolean> {
  try {
    await run();
    return false;
  } catch (error) {
    if (error === SKIP) return true;
    throw error;
  }
}
