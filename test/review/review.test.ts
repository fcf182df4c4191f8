import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distribution } from '../../grader/review/chart.ts';
import { renderStaffPage } from '../../grader/review/page.ts';
import { unscoredResult } from '../../grader/score/score.ts';
import { hostileText, tagsIn } from '../report/hostile.ts';
import { finding, grade, pass, rubricOf } from '../score/grade.ts';
import { rubric, summarise, work } from './review-class.ts';

const wrong = { outcome: 'wrong-answer', failure: { message: 'no', expected: '1', actual: '2' } };
const thrown = (message, file = 'leap.ts', line = 2) => ({
  outcome: 'crash',
  failure: { message, location: { file, line } },
});
const everywhere = (change) => work(Array(6).fill(change));
const broken = (line) =>
  everywhere({ outcome: 'build-error', failure: { message: `A { is never closed. See also line ${line}.` } });
const times = (amount, result, fields = {}) => Array(amount).fill({ result, ...fields });
const part = ({ markdown }, heading) => markdown.split('\n## ').find((text) => text.startsWith(heading));

describe('the summary', () => {
  test('averages only real marks, and says who has none and why', async () => {
    const summary = summarise(
      [
        { result: work() },
        {
          result: { ...work({ 0: wrong, 1: wrong, 2: wrong }), flags: ['Look at this.'], pendingPoints: 0.1 },
        },
        { result: { ...broken(1), flags: ['Look at this.'], pendingPoints: 0.2 } },
        { result: work() },
        { result: { ...broken(1), excused: true } },
        { result: unscoredResult(rubric, 'needs-attention', 'Two projects.') },
        { result: unscoredResult(rubric, 'grader-fault', 'No disk.') },
        { result: unscoredResult(rubric, 'missing', 'No work.') },
      ],
      { notices: ['A stray file.'] },
    );
    await expect(summary.markdown).toMatchFileSnapshot('./summary.md.snap');
  });

  test('counts marks in bands of ten percent, the best first', () => {
    const results = [work(), work(), work({ 0: wrong, 1: wrong, 2: wrong }), broken(1)];
    const bars = distribution(results);
    expect(bars.map(({ students }) => students)).toEqual([2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    expect(bars.map(({ length }) => length)).toEqual([1, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5]);
  });

  test('an empty class has no figures', () => {
    expect(summarise([]).markdown).toContain('Nobody has a mark yet.');
  });

  test('says on which line a mark moved', () => {
    const changes = [
      {
        student: { id: 's0', name: 'Student 0' },
        from: 15,
        to: 20,
        lines: [{ id: 'days', from: 5, to: 10 }],
      },
    ];
    expect(summarise(times(1, work()), { changes }).markdown).toContain(
      '(staff/s0.html) | 15 | 20 | days 5 → 10 |',
    );
  });

  test('tells apart two tests with one title', () => {
    const tests = part(
      summarise(times(1, work({ 0: { titles: ['same'] }, 1: { titles: ['same'], ...wrong } }))),
      'Tests',
    );
    expect(tests).toMatch(/same \(1 of 2.*100%/);
    expect(tests).toMatch(/same \(2 of 2.*\(0%/);
  });

  test('is the same whatever order the results came in', () => {
    const team = {};
    const enrolments = [
      ...[1, 2, 3]
        .flatMap((n) => [
          broken(n),
          work({ [n]: thrown(`TypeError: v${n}.has is not a function`) }),
          work({ [n]: wrong }),
        ])
        .map((result) => ({ result })),
      ...times(2, work({ 5: thrown('Error: ours') }), { team }),
    ];
    const expected = summarise(enrolments);
    fc.assert(
      fc.property(fc.shuffledSubarray([...enrolments.keys()], { minLength: enrolments.length }), (order) => {
        expect(summarise(enrolments, { reorder: (rows) => order.map((index) => rows[index]) })).toEqual(
          expected,
        );
      }),
      { seed: 6, numRuns: 15 },
    );
  });

  test('stays small when 3,000 students each fail in their own way', () => {
    const base = work();
    const enrolments = Array.from({ length: 3000 }, (_, n) => ({
      result: {
        ...base,
        tests: base.tests.map((each) => ({
          ...each,
          ...thrown(`Error: e${n}${each.id} ${'x'.repeat(999)}`),
        })),
      },
    }));
    const summary = summarise(enrolments);
    expect(summary.markdown.length).toBeLessThan(400_000);
    expect(summary.markdown).toContain('leaves out 14500 rarer causes');
    expect(part(summary, 'Students').match(/staff\//g)).toHaveLength(3000);
  });

  test("keeps a student's text as text", () => {
    const tagsFor = (text) => {
      const result = {
        ...work({ 0: thrown(`Error: ${text}`), 4: { ...wrong, failure: { message: text } } }),
        flags: [text],
      };
      const enrolment = { result, name: text, id: text };
      const lone = { ...enrolment, result: work({ 0: thrown(`RangeError: ${text}`) }) };
      const { markdown } = summarise([enrolment, enrolment, lone], { notices: [text] });
      // Whether a cause needs an example depends on its text.
      return tagsIn(markdown.replaceAll('For example:\n\n', '')).filter((tag) => tag !== 'pre');
    };
    const plain = tagsFor('plain');
    fc.assert(
      fc.property(hostileText, (text) => {
        expect(tagsFor(`${text}x`)).toEqual(plain);
      }),
      { seed: 6, numRuns: 100 },
    );
  });
});

describe('suspect tests', () => {
  const failing = work({ 4: wrong });

  test('one that nineteen of twenty fail is flagged alone, however many others do not build', () => {
    const enrolments = [
      ...times(19, failing),
      ...times(1, work()),
      ...times(100, broken(1)),
      ...times(100, everywhere(wrong)),
    ];
    expect(part(summarise(enrolments), 'Suspect').match(/\| claim.*/g)).toEqual([
      '| claim 4 | days | 19 of 20 (95%) |',
    ]);
  });

  test.each([
    ['a class of two', times(2, failing)],
    ['one big team', [...times(19, failing, { team: {} }), ...times(4, work())]],
    ['a test that half pass', [...times(10, failing), ...times(10, work())]],
  ])('%s raises none', (_, enrolments) => {
    expect(part(summarise(enrolments), 'Suspect')).toBeUndefined();
  });

  test('a class in which nothing builds is told so once', () => {
    expect(part(summarise(times(6, broken(1))), 'Suspect')).toMatch(
      /^Suspect tests\n\n6 of 6 submissions[^|]*$/,
    );
  });

  test('extra credit is mentioned, and not accused', () => {
    const summary = summarise(times(6, failing), {
      rubric: rubricOf([{ id: 'years' }, { id: 'days', extraCredit: true }]),
    });
    expect(part(summary, 'Suspect')).toMatch(/^[^|]*extra credit.*days\n$/);
  });
});

describe('causes', () => {
  test('one mistake is one cause, whatever the file, the line and the names', () => {
    const results = [
      broken(3),
      broken(40),
      work({ 0: thrown('TypeError: bag.contains is not a function', 'a.ts', 1) }),
      work({ 4: thrown('TypeError: this.items.contains is not a function', 'b.ts', 9) }),
      work({ 0: wrong, 1: wrong, 2: wrong }),
    ];
    const causes = part(summarise(results.map((result) => ({ result }))), 'Failures');
    expect(causes.match(/^### .*/gm)).toEqual([
      '### 1. Does not build: `A { is never closed.`',
      '### 2. Stops with an error: `TypeError: ….contains is not a function`',
      '### In one submission only',
    ]);
    expect(causes.match(/s\d(?=\.html)/g)).toEqual(['s0', 's1', 's2', 's3', 's4']);
    expect(causes).toContain('| Wrong answer: claim 0 |');
  });
});

describe('the staff page', () => {
  const student = { id: 's1', name: 'Ada Sample' };

  test('shows a hidden failure in full, linked to its line, and leaves out provided files', () => {
    const failure = {
      message: 'Error: no',
      actual: 'y'.repeat(3000),
      calls: ['leap(1900);'],
      output: 'printed',
      location: { file: 'leap.ts', line: 2 },
    };
    const result = { ...work({ 0: { hidden: true, outcome: 'crash', failure } }), student };
    const files = new Map([
      ['leap.ts', 'one\r\na < b\r\n'],
      ['given.ts', 'not theirs'],
      ['Why.MD', '# <b>Because</b>'],
    ]);
    const page = renderStaffPage(result, files, { ...rubric, provided: ['given.ts'] });
    for (const text of [
      failure.actual,
      'leap(1900);',
      'printed',
      '>hidden<',
      'href="#f1-2"',
      'id="f1-2">a &lt; b\n',
      '# &lt;b&gt;Because',
    ]) {
      expect(page).toContain(text);
    }
    expect(page).not.toContain('not theirs');
  });

  test('spells out invisible characters in names and in source', () => {
    const result = { ...work(), student: { id: 's1', name: 'Ada\u202e' } };
    const page = renderStaffPage(result, new Map([['leap.ts', 'a\u202eb\0']]), rubric);
    expect(page).not.toMatch(/[\u202e\0]/);
    expect(page.match(/202e/gi)).toHaveLength(3);
  });

  test('tells a build error once', () => {
    expect(renderStaffPage({ ...broken(1), student }, new Map(), rubric).match(/never closed/g)).toHaveLength(
      1,
    );
  });

  test("has the marker's evidence and all that staff decided", () => {
    const graded = grade([{ id: 'years' }, { id: 'essay', kind: 'manual' }], [pass('years')]);
    graded.criteria[0].override = { reason: 'appeal upheld' };
    graded.criteria[1].findings = [finding(false, { reason: 'it never ran' })];
    const result = {
      ...graded,
      student,
      override: { reason: 'illness' },
      late: { days: 2, penalty: 4 },
      comments: ['Well done'],
      flags: ['A flag'],
      notes: ['A guess'],
      partners: ['Bo Sample'],
    };
    const page = renderStaffPage(result, new Map(), rubric);
    for (const text of [
      'appeal upheld',
      'Lacks a loop (it never ran)',
      'Pending',
      'illness',
      '2 days late: 4 points',
      'Well done',
      'A flag',
      'A guess',
      'Bo Sample',
    ]) {
      expect(page).toContain(text);
    }
  });

  test('gives the reason, and no zero, where there is no mark', () => {
    const page = renderStaffPage(
      { ...unscoredResult(rubric, 'needs-attention', 'Two projects.'), student },
      new Map(),
      rubric,
    );
    expect(page).toMatch(/Needs attention: no mark.*Two projects\./s);
  });
});
