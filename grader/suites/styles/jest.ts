// Jest's globals. Vitest's `expect` is Jest's but for the few matchers that are mended here.
import { format, inspect, types } from 'node:util';
import { expect } from '../vitest/api.ts';
import type { CommonJsLoader } from '../worker/require.ts';
import { createJestObject } from './jest-object.ts';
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

type Declare = (title: unknown, body?: Body, timeout?: number) => void;

export function jestStyle(loader: CommonJsLoader): Style {
  const settings: { timeout?: number } = {};
  const jest = createJestObject(loader, settings);
  // Jest compares errors by their name and message alone.
  expect.addEqualityTesters([
    (a, b) => (types.isNativeError(a) && types.isNativeError(b) ? a.message === b.message : undefined),
  ]);

  const declareTest = (mode: Mode, mustFail = false): Declare & { each: unknown } => {
    const declare =
      (args: unknown[]): Declare =>
      (title, body, timeout) => {
        const run = async (): Promise<unknown> => callWithDone(body as Body, {}, args);
        const reversed = (): Promise<unknown> =>
          expect(run(), 'The test should have failed').rejects.toBeDefined();
        addTest(titleOf(title), body ? mode : 'todo', mustFail ? reversed : run, timeout ?? settings.timeout);
      };
    return Object.assign(declare([]), { each: each(declare) });
  };
  const withFailing = (mode: Mode): object =>
    Object.assign(declareTest(mode), { failing: declareTest(mode, true) });
  const test = Object.assign(withModes(withFailing), {
    todo: declareTest('todo'),
    concurrent: withModes(withFailing),
  });
  const describe = withModes((mode) => {
    const declare =
      (args: unknown[]): Declare =>
      (title, body) =>
        addGroup(titleOf(title), mode, () => body?.(...args));
    return Object.assign(declare([]), { each: each(declare) });
  });
  const hook = (name: HookName) => (body: Body) => addHook(name, () => callWithDone(body, {}));

  const globals = {
    ...{ jest, expect, test, it: test, describe, xit: test.skip, xtest: test.skip, xdescribe: describe.skip },
    ...{ fit: test.only, fdescribe: describe.only },
    ...{
      beforeAll: hook('beforeAll'),
      afterAll: hook('afterAll'),
      beforeEach: hook('beforeEach'),
      afterEach: hook('afterEach'),
    },
  };
  return { globals, modules: { '@jest/globals': globals } };
}

/** `test.each`, with a table that is a list or a tagged template. */
function each(declareWith: (args: unknown[]) => Declare): (table: unknown[], ...cells: unknown[]) => Declare {
  return (table, ...cells) =>
    (title, body, timeout) => {
      const rows = 'raw' in table ? templateRows(String(table[0]), cells) : table;
      const isSpread = rows.every(Array.isArray);
      rows.forEach((row, index) => {
        const args = isSpread ? (row as unknown[]) : [row];
        declareWith(args)(titleFor(titleOf(title), args, index), body, timeout);
      });
    };
}

function templateRows(heading: string, cells: unknown[]): unknown[] {
  const names = heading.split('|').map((name) => name.trim());
  return Array.from({ length: cells.length / names.length }, (_, row) =>
    Object.fromEntries(names.map((name, column) => [name, cells[row * names.length + column]])),
  );
}

function titleFor(title: string, args: unknown[], index: number): string {
  const [row] = args;
  if (args.length === 1 && typeof row === 'object' && row !== null && !/%[sdifjoOp]/.test(title)) {
    return title.replace(/\$(#|\w+(?:\.\w+)*)/g, (whole, path: string) => {
      if (path === '#') return `${index}`;
      if (!((path.split('.')[0] as string) in row)) return whole;
      const value = path
        .split('.')
        .reduce<unknown>((owner, key) => (owner as Record<string, unknown>)?.[key], row);
      return typeof value === 'string' ? value : prettyValue(value);
    });
  }
  const left = [...args];
  return title.replace(/%([sdifjoOp#$%])/g, (whole, kind: string) => {
    if (kind === '%') return '%';
    if (kind === '#' || kind === '$') return `${index + Number(kind === '$')}`;
    if (left.length === 0) return whole;
    return kind === 'p' ? prettyValue(left.shift()) : format(whole, left.shift());
  });
}

function prettyValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(prettyValue).join(', ')}]`;
  if (typeof value !== 'object' || value?.constructor !== Object) return inspect(value);
  const entries = Object.entries(value).map(([key, item]) => `"${key}": ${prettyValue(item)}`);
  return `{${entries.sort().join(', ')}}`;
}
