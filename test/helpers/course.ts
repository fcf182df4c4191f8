import { makeAssignment } from './assignment.ts';

export const SOLVED = `const { RATE } = require('./rate');
exports.total = (prices) => {
  let sum = 0;
  for (const price of prices) sum += price * RATE;
  return sum;
};
`;
const TOP = {
  jest: "const { total } = require('@/shop');",
  mocha: "const { total } = require('../src/shop');",
  'node:test': "const { describe, it } = require('node:test'); const { total } = require('../src/shop');",
};

/** A course's own CommonJS assignment that uses every suite setting. Its hidden inputs all hold 4242. */
export function makeCourse(runner = 'jest', files = {}, fields = {}) {
  const top = `${TOP[runner]}\nconst { same } = require('./helper');`;
  return makeAssignment(
    {
      'solution/src/shop.js': SOLVED,
      'solution/src/rate.js': 'exports.RATE = 2;',
      'starter/src/shop.js': 'exports.total = () => 0;',
      'starter/src/rate.js': 'exports.RATE = 2;',
      'starter/package.json': {
        name: 'shop',
        scripts: { test: runner === 'node:test' ? 'node --test' : runner },
      },
      'starter/setup.js': 'globalThis.NOTHING = [];',
      'starter/test/helper.js': "exports.same = require('assert').equal;",
      'stand-in.js': "exports.same = require('assert').strictEqual;",
      'starter/test/shop.test.js': `${top}
describe('total', () => {
  it('of nothing', () => same(total(NOTHING), 0));
  it('of two', () => same(total([1, 2]), 6));
  it('of a fortune', () => same(total([4242]), 8484));
});`,
      'starter/test/more.test.js': `${top}\nit('refunds', () => same(total([-4242]), -8484));`,
      ...files,
    },
    {
      runner,
      starter: 'starter',
      files: ['src/*.js'],
      provided: ['src/rate.js'],
      suites: ['starter/test/*.test.js'],
      setup: ['starter/setup.js'],
      aliases: { '@': 'starter/src' },
      replace: { 'starter/test/helper.js': 'stand-in.js' },
      hidden: [{ file: 'starter/test/more.test.js' }, { title: 'total > of a fortune' }],
      criteria: [
        {
          id: 'all',
          title: 'Totals',
          points: 12,
          tests: [{ file: 'starter/test' }, { title: '* of two', weight: 3 }],
        },
      ],
      ...fields,
    },
  );
}
