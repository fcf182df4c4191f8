import { expect, test } from 'vitest';
import { withoutHiddenTests } from '../../../../grader/languages/javascript/authoring/cut-tests.ts';

const OPEN = "it('open', () => check(1));";

/** Each of `hidden` is a test's titles, joined as in a selector. */
function cut(text, hidden, open = ['open']) {
  const plan = (names, isHidden) => names.map((name) => ({ titles: name.split(' > '), hidden: isHidden }));
  return withoutHiddenTests('a.test.js', text, {
    tests: [...plan(open, false), ...plan(hidden, true)],
    hides: ([title]) => title === 'skipped secret',
    isSecret: (specifier) => specifier.includes('cases'),
  });
}

test.each([
  ["it.skip('skipped secret', () => check('XYZZY'));", []],
  ["// About XYZZY\nxit('secret', () => check('XYZZY')); // XYZZY again", ['secret']],
  ["context('secret', function () { before(() => check('XYZZY')); it(name, check); });", ['secret > a']],
  ["test.each(['XYZZY'])('echoes %p', check);", ['echoes "XYZZY"']],
  ["describe.each([{ word: 'XYZZY' }])('echoes $word', () => it('x', check));", ['echoes XYZZY > x']],
])('%s is cut out whole', (hidden, titles) => {
  const { text, leftovers } = cut(`${OPEN} // Kept\n${hidden}\ncheck(2);`, titles);
  expect({ text, leftovers }).toEqual({ text: `${OPEN} // Kept\ncheck(2);`, leftovers: [] });
});

test('a subtest is cut from its parent, and its namesake elsewhere stays', () => {
  const text = `${OPEN}\ntest('all', async (t) => {\n  await t.test('open', () => check('XYZZY'));\n});`;
  expect(cut(text, ['all > open'], ['open', 'all']).text).toBe(`${OPEN}\ntest('all', async (t) => {\n});`);
});

test.each([
  ["for (const word of ['XYZZY']) it('secret', () => check(word));", 'cannot be cut out'],
  ["it('sec' + 'ret', check);", 'cannot be cut out'],
  ["const WORDS = ['XYZZY'];\nit('secret', () => check(WORDS));", 'holds WORDS'],
  ["function oracle() {}\nit('secret', () => check(oracle()));", 'holds oracle'],
  ["let word; beforeEach(() => { word = 'XYZZY'; });\nit('secret', () => check(word));", 'holds word'],
  ["const { big } = require('./cases');\nit('secret', () => check(big));", 'holds big'],
  ["import big from './cases';\nit('secret', () => check(big));", 'holds big'],
])('%s would leave something behind', (hidden, leftover) => {
  expect(cut(`${hidden}\n${OPEN}`, ['secret']).leftovers).toEqual([expect.stringContaining(leftover)]);
});

test('an import of the work may stay, though only hidden tests use it', () => {
  expect(
    cut(`const { big } = require('./work');\nit('secret', () => big());\n${OPEN}`, ['secret']).leftovers,
  ).toEqual([]);
});
