// The `jest` object: mock functions and fake timers from `vi`, and module mocks from the CommonJS loader.
import { nameOf } from '../../bridge/names.ts';
import { type Mock, vi } from '../vitest/api.ts';
import { currentRun } from '../vitest/hooks.ts';
import type { CommonJsLoader } from '../worker/require.ts';
import type { Body } from './style.ts';

const SAME_IN_VITEST =
  `clearAllMocks resetAllMocks isMockFunction mocked advanceTimersByTime advanceTimersByTimeAsync
  advanceTimersToNextTimer advanceTimersToNextTimerAsync runAllTimers runAllTimersAsync runOnlyPendingTimers
  runOnlyPendingTimersAsync runAllTicks clearAllTimers getTimerCount setSystemTime getRealSystemTime useRealTimers`.split(
    /\s+/,
  );
const TIMERS = [
  'setTimeout',
  'clearTimeout',
  'setInterval',
  'clearInterval',
  'setImmediate',
  'clearImmediate',
  'Date',
  'performance',
  'hrtime',
] as const;
const DEEPEST_AUTOMOCK = 4;

export function createJestObject(loader: CommonJsLoader, settings: { timeout?: number }): object {
  const replaced: (() => void)[] = [];
  const restoreReplaced = (): void => {
    for (const restore of replaced.splice(0).reverse()) restore();
  };
  currentRun().onEnd(restoreReplaced);
  const automock = (exports: unknown): unknown => asJestMocks(vi.mockObject(exports));
  const mock = (specifier: string, factory?: () => unknown): void =>
    loader.mock(specifier, factory ?? { automock });
  const chained = {
    mock,
    doMock: mock,
    setMock: (specifier: string, exports: unknown) => mock(specifier, () => exports),
    unmock: loader.unmock,
    dontMock: loader.unmock,
    // A suite that is an ES module loads through Vitest, whose mocks it must use.
    unstable_mockModule: (specifier: string, factory: () => object) =>
      vi.doMock(loader.locate(specifier), factory),
    resetModules() {
      loader.forgetModules();
      vi.resetModules();
    },
    isolateModules(run: () => void) {
      loader.forgetModules();
      run();
    },
    restoreAllMocks() {
      vi.restoreAllMocks();
      restoreReplaced();
    },
    useFakeTimers(options?: string | { now?: number | Date; doNotFake?: string[]; advanceTimers?: unknown }) {
      const {
        now = Date.now(),
        doNotFake = [],
        advanceTimers = false,
      } = typeof options === 'object' ? options : {};
      const toFake = TIMERS.filter((name) => !doNotFake.includes(name));
      vi.useFakeTimers({ now, toFake, shouldAdvanceTime: Boolean(advanceTimers), loopLimit: 100_000 });
    },
    setTimeout: (timeout: number) => void Object.assign(settings, { timeout }),
    retryTimes() {},
  };
  const jest: object = {
    ...Object.fromEntries(SAME_IN_VITEST.map((name) => [name, Reflect.get(vi, name)])),
    ...Object.fromEntries(
      Object.entries(chained).map(([name, run]) => [
        name,
        (...args: unknown[]) => {
          (run as Body)(...args);
          return jest;
        },
      ]),
    ),
    fn: (implementation?: Body) => asJestMock(vi.fn(implementation && constructible(implementation))),
    spyOn: (...args: Parameters<typeof vi.spyOn>) => asJestMock(vi.spyOn(...args) as Mock),
    now: () => Date.now(),
    requireActual: loader.requireActual,
    requireMock: loader.require,
    createMockFromModule: (specifier: string) => automock(loader.requireActual(specifier)),
    replaceProperty(owner: Record<string, unknown>, key: string, value: unknown) {
      const original = owner[key];
      const set = (next: unknown): void => void Reflect.set(owner, key, next);
      replaced.push(() => set(original));
      set(value);
      return { replaceValue: set, restore: () => set(original) };
    },
  };
  return jest;
}

const converted = new WeakSet<object>();

/** In Jest any implementation can be called with `new`, and a mock that has been reset does nothing. */
function asJestMock(mock: Mock): Mock {
  if (converted.has(mock)) return mock;
  converted.add(mock);
  const { mockImplementation, mockImplementationOnce, mockReset } = mock;
  return Object.assign(mock, {
    mockImplementation: (run: Body = () => {}) => mockImplementation(constructible(run)),
    mockImplementationOnce: (run: Body = () => {}) => mockImplementationOnce(constructible(run)),
    mockReturnValue: (value: unknown) => mockImplementation(constructible(() => value)),
    mockReset: () => mockReset().mockImplementation(() => {}),
  });
}

function asJestMocks(value: unknown, depth = 0): unknown {
  if (vi.isMockFunction(value)) asJestMock(value as Mock);
  if (Object(value) !== value || depth === DEEPEST_AUTOMOCK || currentRun().connection?.isSubmissions(value))
    return value;
  for (const key of Object.keys(value as object)) {
    if (key !== 'mock') asJestMocks(Object.getOwnPropertyDescriptor(value, key)?.value, depth + 1);
  }
  return value;
}

function constructible(run: Body): Body {
  // Node's own functions must see that their caller is a spy. See bridge/names.ts.
  if (Object.hasOwn(run, 'prototype') || nameOf(run) !== undefined) return run;
  return function (this: unknown, ...args) {
    return run.apply(this, args);
  };
}
