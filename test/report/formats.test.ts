import fc from 'fast-check';
import picocolors from 'picocolors';
import { describe, expect, test } from 'vitest';
import { renderAnnotations, renderJobSummary, SUMMARY_BYTES } from '../../grader/report/formats/github.ts';
import { renderGradescope } from '../../grader/report/formats/gradescope.ts';
import { renderJunit } from '../../grader/report/formats/junit.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { renderTerminal } from '../../grader/report/terminal.ts';
import { grade, pass } from '../score/grade.ts';
import { hostileText, tagsIn } from './hostile.ts';
import { crash, sampleResult } from './sample.ts';

const annotations = (result) => renderAnnotations(result, ({ file }) => file);
const graded = (tests, more) => grade([{ id: 'all' }], tests, more);
const unmarked = (status) => graded([pass('all')], { halted: { status, reason: 'SECRET' } });
const crashIn = (file, message) => ({ ...crash(['all']), failure: { message, location: { file, line: 2 } } });

const oddResult = fc
  .array(fc.oneof(hostileText, fc.constantFrom('##[error]', '\r ::warning::', '%0A', '\uffff', ']]>')))
  .map((parts) => parts.join(''))
  .map((text) => graded([{ ...crashIn(text, text), titles: [text] }], { notes: [text] }));

describe('every format', () => {
  const secret = {
    ...crashIn('SECRET.ts', 'SECRET'),
    hidden: true,
    suite: 'SECRET.test.ts',
    titles: ['year SECRET'],
    safeTitles: ['far-off years'],
  };
  test.each([
    ['JUnit', renderJunit],
    ['Gradescope', renderGradescope],
    ['annotations', (result) => annotations(result).join('\n')],
    ['the job summary', (result) => renderJobSummary(result, SUMMARY_BYTES)],
  ])('%s keeps hidden tests and staff reasons back', (_, render) => {
    const text = render({ ...graded([secret]), flags: ['SECRET'] });
    expect(text).toContain('far-off years');
    expect(text + render(unmarked('grader-fault'))).not.toContain('SECRET');
  });
});

describe('GitHub Actions', () => {
  test('escapes an annotation’s properties and message', () => {
    expect(annotations(graded([{ ...crashIn('a,b:%.ts', '5%\nmore'), titles: ['x::y'] }]))).toEqual([
      '::error file=a%2Cb%3A%25.ts,line=2,title=x%3A%3Ay::5%25%0Amore%0AAt a,b:%25.ts:2',
    ]);
  });

  test('shows ten errors, one for each line, and counts the rest', () => {
    const tests = Array.from({ length: 26 }, (_, index) =>
      crash(['all'], 'x'.repeat(9000), 1 + (index >> 1)),
    );
    const lines = annotations(graded(tests));
    expect(
      lines
        .slice(0, 10)
        .map((line) => /line=(\d+)/.exec(line)?.[1])
        .join(),
    ).toBe('1,2,3,4,5,6,7,8,9,10');
    expect(lines.slice(10)).toEqual([expect.stringMatching(/^::notice .*3 more failures/)]);
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(4096);
  });

  test('student text is never a workflow command', () => {
    const property = fc.property(oddResult, (result) => {
      const log = [renderTerminal(result, picocolors.createColors(false)), ...annotations(result)].join('\n');
      expect(log).not.toContain('##[');
      expect(log.split(/[\r\n]/).filter((line) => /^\s*::/.test(line))).toEqual([
        expect.stringMatching(/^::error (file=[^,:]*,line=2,)?title=[^,:]*::/),
      ]);
    });
    fc.assert(property, { seed: 1 });
  });

  test('a summary is cut to its room, in bytes, with no fence left open', () => {
    const result = graded([crash(['all'], `é\n\n<script>\n\n${'😀'.repeat(40)}`)]);
    const size = Buffer.byteLength(renderReport(result));
    expect(renderJobSummary(result, size)).toBe(renderReport(result));
    for (let room = 0; room < size; room += 7) {
      const summary = renderJobSummary(result, room);
      expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(room);
      expect(tagsIn(summary)).not.toContain('script');
      if (summary) expect(tagsIn(summary).at(-1)).toBe('strong');
    }
  });
});

describe('JUnit', () => {
  test('counts its cases, and skips a line that waits for a person', () => {
    const xml = renderJunit(sampleResult());
    expect(xml).toContain('tests="9" failures="6" errors="0" skipped="1"');
    expect([/<testcase /g, /<failure /g, /<skipped /g].map((tag) => xml.match(tag).length)).toEqual([
      9, 6, 1,
    ]);
  });

  test('keeps tests with one title apart', () => {
    const tests = ['a', 'a', 'a (2)', ' a '].map((title) => ({ ...pass('all'), titles: [title] }));
    const names = [...renderJunit(graded(tests)).matchAll(/<testcase .* name="(.*?)"/g)].map(
      ([, name]) => name,
    );
    expect(names).toEqual(['a', 'a (2)', 'a (2) (2)', 'a (3)']);
  });

  test('is well-formed whatever the text', () => {
    const text = '(?:[^<>&"]|&#\\d+;)*';
    const attributes = `(?: \\w+="${text}")+`;
    const failure = `<failure${attributes}>${text}</failure>`;
    const shape = `^<\\?xml.*\\?>\\s*<testsuites>\\s*<testsuite${attributes}>\\s*<testcase${attributes}>${failure}</testcase>\\s*</testsuite>\\s*</testsuites>\\n$`;
    const property = fc.property(oddResult, (result) => {
      const xml = renderJunit(result);
      expect(xml).toMatch(new RegExp(shape));
      expect(xml).not.toMatch(/[^\t\n -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u);
    });
    fc.assert(property, { seed: 1 });
  });

  test('a result with no mark is an error, not a pass or a failure', () => {
    expect(renderJunit(unmarked('grader-fault'))).toContain('tests="1" failures="0" errors="1"');
  });
});

describe('Gradescope', () => {
  test('has an entry for each marked line, with extra credit out of nothing', () => {
    const { score, tests } = JSON.parse(renderGradescope(sampleResult()));
    expect(score).toBe(10);
    expect(tests.map((entry) => [entry.name, entry.score, entry.max_score, entry.status])).toEqual([
      ['Tells leap years', 8, 20, 'failed'],
      ['Counts days', 0, 5, 'failed'],
      ['Uses a loop', 0, 5, 'failed'],
      ['Julian calendar (extra credit)', 2, 0, 'passed'],
    ]);
  });

  test.each(['grader-fault', 'needs-attention', 'missing'])('%s is valid with no number', (status) => {
    const text = renderGradescope(unmarked(status));
    expect(text).not.toContain('"score"');
    expect(JSON.parse(text).tests).toEqual([]);
    expect(JSON.parse(text).output).toContain('This is not a zero');
  });
});
