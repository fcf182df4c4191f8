import { expect, test } from 'vitest';
import { draftCriteria } from '../../grader/adopt/criteria.ts';

const draft = (...tests) =>
  draftCriteria(tests.map(([suite, ...titles]) => ({ suite: `starter/${suite}`, titles })));

test('a file of groups has a criterion for each, and one with loose tests is whole', () => {
  expect(
    draft(
      ['a.test.js', 'isLeap()', 'x'],
      ['a.test.js', 'isLeap()', 'y'],
      ['a.test.js', '2 * 2', 'x'],
      ['sums/index.test.js', 'x'],
    ),
  ).toEqual([
    {
      id: 'is-leap',
      title: 'isLeap()',
      points: 2,
      tests: [{ file: 'starter/a.test.js', title: 'isLeap()' }],
    },
    { id: '2-2', title: '2 * 2', points: 1, tests: [{ file: 'starter/a.test.js', title: '2 \\* 2' }] },
    { id: 'sums', title: 'sums', points: 1, tests: [{ file: 'starter/sums/index.test.js' }] },
  ]);
});

test('one group around everything gives way to the groups in it', () => {
  const criteria = draft(['a.js', 'index.js', 'add', 'x'], ['a.js', 'index.js', 'take', 'x']);
  expect(criteria.map(({ tests }) => tests[0].title)).toEqual(['index.js > add', 'index.js > take']);
});

test('ids and titles are distinct, and no id is reserved', () => {
  expect(draft(['a.js', 'not', 'x'], ['b.js', 'not', 'x']).map(({ id, title }) => [id, title])).toEqual([
    ['not-2', 'not (a.js)'],
    ['not-3', 'not (b.js)'],
  ]);
});
