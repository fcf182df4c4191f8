import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reportHtml } from '../../grader/report/html.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { grade } from '../score/grade.ts';
import { hostileText, markdown } from './hostile.ts';
import { sampleResult } from './sample.ts';

const bodyOf = (page) => page.split('<main>\n')[1].split('</main>')[0];

test('the page says what the Markdown says, and loads nothing', () => {
  const report = renderReport(sampleResult());
  const page = reportHtml(report);
  expect(bodyOf(page)).toBe(markdown.render(report).replaceAll(' style="text-align:right"', ''));
  expect(page).toContain(`<title>${sampleResult().assignment}</title>`);
  expect(page).toMatch(/default-src 'none'.*name="viewport".*prefers-color-scheme:dark/s);
  expect(page).not.toMatch(/<script|src=|href=|url\(|@import/);
});

test("a student's text stays text", () => {
  const property = fc.property(hostileText, (text) => {
    const failure = { message: text, expected: 'a', actual: text, calls: [text], output: text };
    const tests = [{ tags: ['a'], titles: [text], outcome: 'wrong-answer', failure }];
    const report = renderReport({ ...grade([{ id: 'a' }], tests), notes: [text] });
    expect(bodyOf(reportHtml(report))).toBe(
      markdown.render(report).replaceAll(' style="text-align:right"', ''),
    );
  });
  fc.assert(property, { seed: 1 });
});

test('markup that slipped into the Markdown would still be text', () => {
  const page = reportHtml('# </title><b>\n\n<script>1</script> [a](b) ![a](b) <https://a.example>');
  expect(page).not.toMatch(/<(?:b>|script|a |img)/);
});
