import { describe, expect, test } from 'vitest';
import { useGrader } from '../support/assignment.ts';

const RIGHT = { 'one.ts': 'export const one = () => 1;' };

describe.each([
  [
    'a worker that a suite has filled is replaced',
    `// 280 MB that outlive the pass.
    (process.hoard ??= []).push(Array.from({ length: 35 }, () => new Array(1e6).fill(0.5)));
    test('has the worker to itself', { tags: ['all'] }, () => expect(process.hoard.length).toBe(one()));`,
  ],
  [
    'a worker-scoped fixture is torn down',
    `const lock = async ({}, use) => {
      await use((process.holders = (process.holders ?? 0) + 1));
      process.holders--;
    };
    const locked = test.extend({ lock: [lock, { scope: 'worker' }] });
    locked('has the lock to itself', { tags: ['all'] }, ({ lock }) => expect(lock).toBe(one()));`,
  ],
])('%s', (_, suite) => {
  const grade = useGrader({
    'solution/one.ts': RIGHT['one.ts'],
    'one.test.ts': `import { one } from './solution/one';\n${suite}`,
  });

  test('before the next student meets it', async () => {
    expect([(await grade(RIGHT)).score, (await grade(RIGHT)).score]).toEqual([12, 12]);
  });
});
