import type { RunnerName } from '../../model/rubric.ts';
import type { CommonJsLoader } from '../worker/require.ts';
import type { Style } from './style.ts';

export type MakeStyle = (loader: CommonJsLoader) => Style;

/** Only the assignment's own style is ever loaded. */
export const STYLES: Record<RunnerName, () => Promise<MakeStyle>> = {
  vitest: async () => () => ({ globals: {}, modules: {} }),
  jest: async () => (await import('./jest.ts')).jestStyle,
  mocha: async () => (await import('./mocha.ts')).mochaStyle,
  'node:test': async () => (await import('./node-test.ts')).nodeTestStyle,
};
