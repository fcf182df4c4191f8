import { expect, test } from 'vitest';
import { bundlesOf } from '../../grader/bridge/bundles.ts';

test('a code cache lasts only as long as its very code', () => {
  const bundleOf = (code: string) => bundlesOf({ modules: {}, dom: { example: code } })[0];
  bundleOf('one()').cache = Buffer.from('compiled');
  expect(bundleOf('one()').cache).toEqual(Buffer.from('compiled'));
  expect(bundleOf('two()').cache).toBeUndefined();
});
