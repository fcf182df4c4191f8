import { expect, test } from 'vitest';
import { classPage, layOutPair, pairPage } from '../../grader/similarity/pages/index.ts';
import { spreadText } from '../../grader/similarity/pages/words.ts';

const HOSTILE = '"><img src=x onerror=alert(1)>\u202e';
const filesOf = (files) => new Map(Object.entries(files));
const at = (file, from, to = from) => ({ file, from, to });
const spread = Array.from({ length: 50 }, (_, band) => ({ 5: 8, 10: 1, 45: 1 })[band] ?? 0);
const pair = { a: 'ada', b: 'bo', score: 0.91, lead: true };
const dismissal = { note: 'Cy showed both of them.', by: 'Robin', at: '2026-10-02T09:00:00.000Z' };
const PAGE = {
  title: 'Sums',
  a: { id: 'ada', files: filesOf({ 'a.js': 'given();\r\none();\r\ntwo();\r\n// odd\r\n' }) },
  b: { id: 'bo', files: filesOf({ 'b.js': 'uno();\ndos();\n', 'c.js': '// odd' }) },
  pair,
  likeness: {
    passages: [{ a: at('a.js', 2, 3), b: at('b.js', 1, 2) }],
    oddities: [{ kind: 'comment', text: 'odd', a: at('a.js', 4), b: at('c.js', 1) }],
  },
  spread,
  given: filesOf({ 'a.js': '  given();\n' }),
};

function expectLinksToLead(page) {
  const targets = [...page.matchAll(/href="([^"]*)"/g)].map(([, href]) => href);
  const ids = new Set([...page.matchAll(/ id="([^"]*)"/g)].map(([, id]) => `#${id}`));
  expect(targets).toEqual(expect.arrayContaining(['#a-passage-1', '#b-passage-1']));
  expect(targets.filter((target) => !ids.has(target))).toEqual([]);
}

test('each line is known as the starter’s, a passage’s or an oddity’s', () => {
  expect(layOutPair(PAGE.a.files, PAGE.b.files, PAGE.likeness, PAGE.given).a.files[0].lines).toEqual([
    { number: 1, text: 'given();', isGiven: true },
    { number: 2, text: 'one();', passage: 1, starts: [1] },
    { number: 3, text: 'two();', passage: 1 },
    { number: 4, text: '// odd', isOdd: true },
  ]);
});

test('passages are linked both ways, and no link leaves the page', () => {
  expectLinksToLead(pairPage(PAGE));
});

test('a pair is placed in the class’s spread', () => {
  expect(spreadText(spread, 0.91)).toBe(
    'This pair scores 0.91, on a scale from 0 to 1. The class has 10 pairs, and the middle one scores 0.10 to 0.12. Of them, 1 scores 0.90 or more.',
  );
  expect(spreadText([0, 0], 1)).toBe('The class has no pairs to compare with.');
});

test('a pair’s page says that it was dismissed, without the note', () => {
  const page = pairPage({ ...PAGE, pair: { ...pair, state: 'dismissed', dismissal } });
  expect(page).toContain('dismissed this lead');
  expect(page).not.toContain(dismissal.note);
});

test('huge work is cut around its passages', () => {
  const files = filesOf({
    ...Object.fromEntries(Array.from({ length: 500 }, (_, number) => [`${number}.js`, 'x'])),
    'big.js': `${'filler();\n'.repeat(50_000)}${'x'.repeat(1e6)}\nneedle();\n`,
  });
  const passages = [at('big.js', 1, 40_000), at('big.js', 50_001, 50_002)].map((a) => ({ a, b: a }));
  const [a, b] = ['ada', 'bo'].map((id) => ({ id, files }));
  const page = pairPage({ ...PAGE, a, b, likeness: { passages, oddities: [] } });
  expect(page.length).toBeLessThan(1e6);
  expect(page).toContain('401 files left out');
  expect(page).toMatch(/… \d{5} lines left out …/);
  expectLinksToLead(page);
});

test('the class’s page lists open leads first, and dismissed ones with their notes', () => {
  const page = classPage({
    title: 'Sums',
    parties: [{ id: 'ada', name: 'Ada Example' }, { id: 'bo' }, { id: 'old', isOutside: true }],
    comparison: {
      pairs: [pair, { ...pair, b: 'ned', lead: false }],
      groups: [['gil', 'hal', 'ivy']],
      tooShort: ['tim'],
      spread,
    },
    leads: [
      { ...pair, state: 'dismissed', dismissal },
      { ...pair, b: 'old', state: 'changed', dismissal },
    ],
    linkTo: ({ b }) => `${b}.html`,
  });
  expect(page.replace(/<[^>]*>/g, '')).toMatch(
    /no finding.*Leads \(1\).*Ada Example \(ada\)old outside source.*the work has changed.*gil, hal, ivy.*Too little.*tim.*10 pairs.*no lead \(1\).*ned.*Dismissed leads \(1\).*Robin on 2026-10-02: Cy showed/s,
  );
  expect(page).toContain('href="old.html"');
});

test('whatever a student chose stays text', () => {
  const work = { id: HOSTILE, name: `${HOSTILE}!`, files: filesOf({ [HOSTILE]: HOSTILE }) };
  const places = { a: at(HOSTILE, 1), b: at(HOSTILE, 1) };
  const likeness = { passages: [places], oddities: [{ kind: 'text', text: HOSTILE, ...places }] };
  const pages = [
    pairPage({ ...PAGE, title: HOSTILE, a: work, b: work, likeness }),
    classPage({
      title: HOSTILE,
      parties: [work],
      comparison: { pairs: [], groups: [[HOSTILE]], tooShort: [HOSTILE], spread },
      leads: [{ ...pair, a: HOSTILE, state: 'dismissed', dismissal: { ...dismissal, note: HOSTILE } }],
      notices: [HOSTILE],
    }),
  ];
  for (const page of pages) {
    expect(page).toContain('&quot;&gt;&lt;img src=x onerror=alert(1)&gt;\\u202e');
    expect(page).not.toMatch(/<img|<script|\u202e|plagiar/i);
  }
});
