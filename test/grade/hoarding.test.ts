import { expect, test } from 'vitest';
import { useGrader } from '../support/assignment.ts';

const RIGHT = { 'one.ts': 'export const one = () => 1;' };

const grade = useGrader({
  'solution/one.ts': RIGHT['one.ts'],
  'one.test.ts': `
    import { one } from './solution/one';
    // 280 MB that outlive the pass.
    (process.hoard ??= []).push(Array.from({ length: 35 }, () => new Array(1e6).fill(0.5)));
    test('has the worker to itself', { tags: ['all'] }, () => expect(process.hoard.length).toBe(one()));`,
});

test('a worker that a suite has filled is replaced before the next student meets it', async () => {
  expect([(await grade(RIGHT)).score, (await grade(RIGHT)).score]).toEqual([12, 12]);
});
