import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderReport } from '../../grader/report/markdown.ts';
import { unscoredResult } from '../../grader/score/score.ts';
import { fail, finding, grade, pass, rubricOf } from '../score/grade.ts';
import { hostileText, tagsIn } from './hostile.ts';
import { crash, sampleResult } from './sample.ts';

const [A, B] = [{ id: 'a' }, { id: 'b' }];
const report = (...args) => renderReport(grade(...args));
const times = (text, part) => text.split(part).length - 1;
const fixFirst = (text) => text.split('## Fix this first')[1].split('\n## ')[0];
const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const failing = (failure, outcome = 'wrong-answer') => report([A], [{ tags: ['a'], outcome, failure }]);

test('a partly wrong submission', async () => {
  await expect(renderReport(sampleResult())).toMatchFileSnapshot('./fixtures/report.md');
});

test('100% and praise appear only when they are earned', () => {
  expect(report([A], [pass('a')])).toMatch(/10 \/ 10 \(100%\).*Well done/s);
  expect(report([{ id: 'a', points: 1 }], [...many(999, () => pass('a')), fail('a')])).toContain(
    '0.99 / 1 (99%)',
  );
  expect(report([A, { id: 'b', points: 0 }], [pass('a'), fail('b')])).not.toContain('Well done');
});

test.each(['missing', 'needs-attention', 'grader-fault'])(
  '%s is not a zero, and keeps its reason',
  (status) => {
    const text = renderReport(unscoredResult(rubricOf([A]), status, 'SECRET', ['A note.']));
    expect(text).toMatch(/not a zero.*A note/s);
    expect(text).not.toMatch(/SECRET|Score|null/);
  },
);

describe('what to fix first', () => {
  test('is a build error, told once, with no advice on single lines', () => {
    const broken = (tag) => ({ ...crash([tag], 'Expected ")"'), outcome: 'build-error' });
    const hidden = { ...broken('b'), hidden: true };
    hidden.failure.safeToShow = true;
    const text = report(
      [{ id: 'a', hint: 'HINT' }, B, { id: 's', structure: {} }],
      [broken('a'), broken('b'), hidden],
    );
    expect(fixFirst(text)).toMatch(/stops 3 tests.*src\/leap.ts:9.*9 \| throw new Error/s);
    expect([times(text, 'Expected ")"'), times(text, 'did not build'), times(text, '\n## ')]).toEqual([
      1, 3, 1,
    ]);
  });

  test('is a failure to load, even where something else costs more', () => {
    const loading = { tags: ['a'], outcome: 'timeout', failure: { message: 'It hung.', whileLoading: true } };
    expect(fixFirst(report([A, { id: 'b', points: 90 }], [loading, fail('b')]))).toMatch(
      /were loading.*It hung/s,
    );
  });

  test.each([
    ['the cause that costs most', [A, B, { id: 'c', points: 15 }], 'Error: stub'],
    ['the line that costs most', [A, B, { id: 'c', points: 25 }], 'Line c'],
    ['not extra credit', [A, B, { id: 'c', points: 25, extraCredit: true }], 'Error: stub'],
    [
      'a cheap line that blocks a dear one',
      [A, { id: 'b', points: 50, requires: 'c' }, { id: 'c', points: 1 }],
      'Line c',
    ],
  ])('is %s', (_name, criteria, words) => {
    const text = report(criteria, [crash(['a'], 'Error: stub'), crash(['b'], 'Error: stub'), fail('c')]);
    expect(fixFirst(text)).toContain(words);
    expect(times(text, 'Error: stub')).toBe(1);
  });
});

describe('a root cause', () => {
  test('needs the same place as well as the same message', () => {
    const text = report(
      [A],
      [1, 1, 2, 2].map((line) => crash(['a'], 'Error: stub', line)),
    );
    expect(times(text, 'Error: stub')).toBe(2);
  });

  test.each(['crash', 'wrong-answer'])('may be a missing export (%s)', (outcome) => {
    const missing = { tags: ['a'], outcome, failure: { message: 'TypeError: isLeap is not a function' } };
    const text = report([A], [pass('a'), missing, missing, missing]);
    expect(times(text, 'isLeap')).toBe(1);
    expect(text).toMatch(/✗ claim 1.*- claim 2\n- claim 3/s);
  });

  test('is not two wrong answers that read alike', () => {
    expect(times(report([A], [fail('a'), fail('a')]), '### ✗')).toBe(2);
  });
});

describe('a failed test', () => {
  test('is told once, though it counts toward two lines', () => {
    expect(times(report([A, B], [fail('a', 'b'), fail('a', 'b')]), '### ✗')).toBe(2);
  });

  test("has its own hint, or else the line's, once", () => {
    const line = { id: 'a', hint: 'GENERAL' };
    const own = { ...fail('a'), hint: 'SPECIFIC' };
    const text = report([line], [fail('a'), fail('a'), own, own]);
    expect([times(text, 'GENERAL'), times(text, 'SPECIFIC')]).toEqual([1, 1]);
    expect(report([line], [own])).not.toContain('GENERAL');
  });

  test('can be told from another with its title', () => {
    const twin = (fields) => ({ ...fail('a'), titles: ['same'], ...fields });
    const text = report([A], [twin({ outcome: 'passed' }), twin(), twin({ suite: '../more.test.ts' })]);
    expect(text).toContain('same (test 2 of 2 with this title in `leap.test.ts`)');
    expect(text).toContain('same (in `more.test.ts`)');
  });

  test("keeps the author's message, and Vitest's only where it adds something", () => {
    const values = { expected: '1', actual: '2' };
    const equal = failing({ message: 'the shore: expected 2 to deeply equal 1', ...values });
    expect(equal).toContain('the shore');
    expect(equal).not.toContain('deeply');
    expect(failing({ message: 'expected 2 to be less than 1', ...values })).toContain('to be less than 1');
    const negated = failing({ message: "expected 'ab' not to contain 'a'", expected: "'a'", actual: "'ab'" });
    expect(negated).toContain("not to contain 'a'");
    expect(negated).not.toContain('Expected:');
  });

  test.each([
    ['timeout', 'in time'],
    ['memory-limit', 'too much memory'],
    ['output-limit', 'printed too much'],
    ['disk-limit', 'files'],
    ['reply-limit', 'too large'],
    ['not-run', 'did not get to run'],
  ])('says what %s means', (outcome, words) => {
    expect(fixFirst(failing(undefined, outcome))).toContain(words);
  });

  test('keeps the start and the end of much output', () => {
    const text = failing({ message: '', output: many(1e5, (index) => `line ${index}`).join('\n') });
    expect(text).toMatch(/line 0\n.*lines left out.*line 99999\n/s);
    expect(text.length).toBeLessThan(2000);
  });
});

test('a zero beside passed tests is explained', () => {
  expect(report([{ id: 'a', scoring: 'all-or-nothing' }], [pass('a'), fail('a')])).toContain(
    'all of its tests pass',
  );
  expect(report([A, { id: 'b', requires: 'a' }], [fail('a'), pass('b')])).toContain(
    'full marks on:\n\n- Line a',
  );
});

test('how a hidden test failed changes nothing in the report', () => {
  const withHidden = (fields) => {
    const hidden = { hidden: true, safeTitles: ['safe'], ...fields };
    return report([A], [crash(['a'], 'Error: stub'), crash(['a'], 'Error: stub'), hidden, hidden]);
  };
  const secret = {
    message: 'SECRET',
    calls: ['SECRET'],
    output: 'SECRET',
    actual: 'SECRET',
    whileLoading: true,
  };
  const plain = withHidden({ tags: ['a'] });
  expect(plain).toContain('safe (hidden): 2 of 2 cases failed');
  expect(withHidden(crash(['a'], 'Error: stub'))).toBe(plain);
  expect(
    withHidden({ tags: ['a'], titles: ['SECRET'], suite: 'SECRET', outcome: 'build-error', failure: secret }),
  ).toBe(plain);
});

test.each([1, 2])('500 huge failures, %d to a cause, make a bounded report', (size) => {
  const huge = '\0 long'.repeat(500);
  const tests = many(500, (index) => {
    const test = crash([`c${index % 15}`], huge, Math.floor(index / size));
    Object.assign(test.failure, {
      expected: huge,
      actual: `${huge}!`,
      output: huge,
      calls: many(20, () => huge),
    });
    return test;
  });
  const text = report(
    many(15, (index) => ({ id: `c${index}` })),
    tests,
  );
  expect(text.length).toBeLessThan(160_000);
  expect(times(text, '\n## Line c')).toBe(15);
});

test("a student's text never changes the report's structure", () => {
  const withText = (text) => {
    const location = { file: text, line: 1, column: 2, code: text };
    const thrown = {
      tags: ['a'],
      outcome: 'crash',
      failure: { message: text, location, calls: [text], output: text },
    };
    const wrong = { ...fail('b'), titles: [text], failure: { message: text, expected: '1', actual: text } };
    const other = { ...thrown, failure: { ...thrown.failure, location: { ...location, line: 2 } } };
    const findings = { s: [finding(false, { reason: text, places: [location] })] };
    const criteria = [A, { id: 'b', title: text, points: 1 }, { id: 's', points: 1, structure: {} }];
    return report(criteria, [thrown, thrown, other, other, wrong], { findings, notes: [text] });
  };
  // Whether a message is a paragraph or a fence depends on its length in lines.
  const outline = (text) => tagsIn(text).filter((tag) => tag !== 'p' && tag !== 'pre');
  const expected = outline(withText('plain'));
  const property = fc.property(hostileText, (hostile) => {
    const text = withText(`${hostile}x`);
    expect(outline(text)).toEqual(expected);
    expect(text).not.toMatch(/(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}]/u);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a value that looks like an author's message is not taken for one", () => {
  const message = "expected 'a: expected b' to be 'c' // Object.is equality";
  expect(times(failing({ message, expected: "'c'", actual: "'a: expected b'" }), "'a")).toBe(1);
});
