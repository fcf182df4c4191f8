import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  codeSpan,
  fence,
  inlineText,
  oneLine,
  showControls,
  tableCell,
  terminalText,
} from '../../grader/report/escape.ts';
import { hostileText, markdown, tagsIn } from './hostile.ts';

const SEEDED = { seed: 7, numRuns: 1500 };

test.each([
  ['\0\x1b[31m\r\x7f\x9b', '\\x00\\x1b[31m\\r\\x7f\\x9b'],
  ['a\u202eb\u2028\u200b\u{e0041}', 'a\\u202eb\\u2028\\u200b\\u{e0041}'],
  ['\ud800 \udc00 a\u200db', '\\ud800 \\udc00 a\\u200db'],
  ['é\t日本\n👩‍🔬', 'é\t日本\n👩‍🔬'],
])('showControls(%j)', (text, shown) => {
  expect(showControls(text)).toBe(shown);
});

test.each([
  [
    'Call `shoot(a, b)` once (e.g. at 2.5 s), if a > b.',
    'Call `shoot(a, b)` once (e.g. at 2.5 s), if a > b.',
  ],
  ['Read "Game.ts" as src/game.ts.', 'Read "`Game.ts`" as `src/game.ts`.'],
  ['# <b>big</b> at https://a.example', '`#` `<b>big</b>` at `https://a.example`'],
])('inlineText(%j) reads well raw', (text, shown) => {
  expect(inlineText(text)).toBe(shown);
});

test('CI log commands are broken up', () => {
  expect(terminalText(' ::error::x\n##[group] ##vso[task]')).toBe(
    ' :\\x3aerror::x\\n#\\x23[group] #\\x23vso[task]',
  );
});

test('a span and a fence give back exactly their text', () => {
  const property = fc.property(hostileText, (text) => {
    const [span] = markdown.parseInline(codeSpan(`${text}.`), {});
    expect(span.children.map(({ type, content }) => [type, content])).toEqual([
      ['code_inline', oneLine(`${text}.`)],
    ]);
    const blocks = markdown.parse(fence(text), {}).map(({ type, content }) => [type, content]);
    expect(blocks).toEqual([['fence', `${showControls(text)}\n`]]);
  });
  fc.assert(property, SEEDED);
});

test('prose stays one paragraph or one cell, and loses no character but backticks', () => {
  const letters = (text) => text.replace(/[`\s]/g, '');
  const property = fc.property(hostileText, (text) => {
    const prose = inlineText(`${text} end`);
    expect(tagsIn(prose)).toEqual(['p']);
    expect(tagsIn(`| a | b |\n|-|-|\n| ${tableCell(prose)} | z |`).join(' ')).toBe(
      'table thead tr th th tbody tr td td',
    );
    expect(markdown.render(`| a | b |\n|-|-|\n| ${tableCell(prose)} | z |`)).toContain('<td>z</td>');
    const shown = markdown.parseInline(prose, {})[0].children.map(({ content }) => content);
    expect(letters(shown.join(''))).toBe(letters(showControls(`${text.replace(/\r?\n/g, ' ')} end`)));
  });
  fc.assert(property, SEEDED);
});

test('a call in snake_case is one code span', () => {
  expect(inlineText('after shoot_ray(0, 3), f(1, 2) is 5')).toBe('after `shoot_ray(0, 3)`, f(1, 2) is 5');
});
