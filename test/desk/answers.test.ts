import { expect, test } from 'vitest';
import { renderAnswer } from '../../grader/desk/answers.ts';

test('an answer in Markdown is rendered, with its own numbering', () => {
  expect(renderAnswer('ANSWERS.md', '# Why\n\n3. It is **linear**.')).toBe(
    '<h1>Why</h1>\n<ol start="3">\n<li>It is <strong>linear</strong>.</li>\n</ol>\n',
  );
});

test.each([
  '<script>alert(1)</script><img src=x onerror=alert(1)>',
  '![plot](https://example.invalid/plot.png)',
  '[proof](javascript:alert(1)) <https://example.invalid>',
  '![plot][1]\n\n[1]: https://example.invalid/plot.png',
  '| a |\n|--:|\n| 1 |',
])('%j loads nothing, and has no attribute', (text) => {
  expect(renderAnswer('a.md', text)).not.toMatch(/<(?:script|img|a)\b|<\w+ /);
});

test('code and very long answers are left as source', () => {
  expect(renderAnswer('a.ts', '# no')).toBeUndefined();
  expect(renderAnswer('a.md', 'x'.repeat(100_001))).toBeUndefined();
});
