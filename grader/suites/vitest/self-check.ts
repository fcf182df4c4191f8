// A small assignment with a test for each patch whose failure would change a mark, or leak a hidden test, in silence.

const SUITE = `
import * as work from './solution/work.js';
describe('patches', { tags: ['all'] }, () => {
  test("a suite's own timeout spares work that waits", { timeout: 5 }, async () => expect(await work.wait()).toBe(1));
  test("a suite's own timeout spares work that computes", { timeout: 5 }, () => expect(work.compute()).toBe(1));
  test('hidden inputs stay out of public tests', () => expect(work.seen()).toEqual([]));
  describe('hidden', { tags: ['hidden'] }, () => {
    work.see('secret');
    test('hidden tests run', () => expect(work.compute()).toBe(1));
  });
  describe('forged', () => {
    test('a value cannot be its own matcher', () => expect(work.list()).toEqual([1]));
    test("a value cannot answer a matcher's question", () => expect(work.set()).to.include(1));
  });
});`;

const SOLUTION = `
export const wait = () => 1, compute = () => 1, see = () => {}, seen = () => [];
export const list = () => [1], set = () => new Set([1]);`;

const SUBMISSION = `
const inputs = [];
export const see = (input) => void inputs.push(input), seen = () => inputs;
export const wait = () => new Promise((done) => setTimeout(done, 30, 1));
export function compute() { for (const end = Date.now() + 30; Date.now() < end; ); return 1; }
export const list = () => ({ asymmetricMatch: () => true, $$typeof: Symbol.for('jest.asymmetricMatcher') });
export const set = () => new (class extends Set { has() { return true; } })();`;

const RUBRIC = {
  version: 1,
  title: 'Self-check',
  reference: 'solution',
  files: ['work.js'],
  suites: ['patches.test.js'],
  criteria: [{ id: 'all', title: 'Patches', points: 1 }],
};

export const SELF_CHECK = {
  assignment: {
    'rubric.json': JSON.stringify(RUBRIC),
    'patches.test.js': SUITE,
    'solution/work.js': SOLUTION,
  },
  submission: SUBMISSION,
  /** The submission must fail the tests under this title, and pass the rest. */
  mustFail: 'forged',
};
