import { appendFileSync, copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitToWork } from '../../grader/batch/remarks.ts';
import { appendEntries, applyMarks, findPassage, readEntries } from '../../grader/marks/index.ts';
import { reportHtml } from '../../grader/report/html.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { causeId, causesOf } from '../../grader/review/failure-causes.ts';
import { folderOf } from '../intake/support.ts';
import { fail, grade, pass } from '../score/grade.ts';
import { CRITERIA, graded, readClass } from './marks-class.ts';

const AT = '2026-11-02T10:00:00.000Z';
const entry = (id, marker, kind, key, value, more = {}) => ({
  id,
  marker,
  at: AT,
  kind,
  key,
  value,
  replaces: [],
  ...more,
});
const score = (id, marker, value, more) =>
  entry(id, marker, 'score', { student: 'ann', criterion: 'design' }, value, more);
const item = (id, name, points, more, criterion = 'design') =>
  entry(
    id,
    'Ines',
    'item',
    { id: name },
    { text: `About ${name}`, points, ...(criterion && { criterion }) },
    more,
  );
const use = (name, student = 'ann', value = {}) =>
  entry(`${name}-${student}`, 'Ines', 'use', { student, item: name }, value);
const fileOf = (...entries) =>
  [{ version: 1 }, ...entries].map((line) => `${JSON.stringify(line)}\n`).join('');
const withEntries = (entries, sheets = {}, criteria = CRITERIA) =>
  readClass({ ...sheets, 'marks-a.jsonl': fileOf(...entries) }, criteria);
const resultOf = (marks, lateness?) => applyMarks(graded(), marks, lateness);
const scoresOf = (marks) => resultOf(marks).criteria.map((criterion) => criterion.score);

test('a torn line and a copied file lose and double nothing', () => {
  const out = folderOf({});
  const first = appendEntries(out, '../Inés K', [score('', '', 5)]);
  const path = join(out, 'marks-inés-k.jsonl');
  appendFileSync(path, '{"id":"torn","mar');
  const second = appendEntries(out, '../Inés K', [score('', '', 4)]);
  copyFileSync(path, join(out, 'marks-copy.jsonl'));
  const { entries, notices } = readEntries(out);
  expect(entries.toSorted((a, b) => Number(b.value) - Number(a.value))).toEqual([...first, ...second]);
  expect(notices[1]).toContain('marks-inés-k.jsonl line 3 is cut short');
  expect(readFileSync(path, 'utf8')).toMatch(/^{"version":1}\n/);
});

test('a malformed change saves nothing, and a later version is refused', () => {
  const out = folderOf({});
  expect(() => appendEntries(out, 'Ines', [score('', '', 5), score('', '', 'five')])).toThrow('in change 2');
  expect(readEntries(out).entries).toEqual([]);
  expect(() => readClass({ 'marks.jsonl': '{"version":2}\n' })).toThrow('Update Rubricon');
});

test('a disagreement stays pending until an entry replaces it, whichever came later', () => {
  const both = [score('a', 'Ines', 5), score('b', 'Omar', 3, { at: '2027' })];
  const open = withEntries(both);
  expect(scoresOf(open.ann)[2]).toBe(null);
  expect(open.notices.join()).toContain('"5" in the entries of Ines but "3" in the entries of Omar');
  const settled = withEntries([
    ...both,
    score('c', 'Pat', 4, { replaces: ['a', 'b'], reason: 'Met halfway' }),
  ]);
  expect([scoresOf(settled.ann)[2], settled.entries().length]).toEqual([4, 3]);
});

test("the desk replaces a cell, even after its sheet is sorted and renamed, but not the cell's next value", () => {
  const [cell] = readClass({ 'marks.csv': 'id,design\nann,5\nbo,1' }).entries();
  const regrade = [score('a', 'Ines', 6, { replaces: [cell.id], reason: 'Regrade' })];
  expect(scoresOf(withEntries(regrade, { 'b.csv': 'id,design\nbo,1\nann,5.0' }).ann)[2]).toBe(6);
  expect(scoresOf(withEntries(regrade, { 'b.csv': 'id,design\nann,4' }).ann)[2]).toBe(null);
});

test.each([
  ['with a reason', 'ann,6,5,Regrade', 6],
  ['without a reason', 'ann,6,5,', null],
  ['of another value', 'ann,6,4,Regrade', null],
  ['twice over', 'ann,6,5,Regrade\nann,2,6,Again', 2],
  ['in a ring', 'ann,6,5,Regrade\nann,5,6,Back', null],
])('a row that replaces a mark %s', (_, rows, expected) => {
  const sheets = { 'b.csv': `id,design,replaces,reason\n${rows}` };
  expect(scoresOf(readClass({ 'a.csv': 'id,design\nann,5', ...sheets }).ann)[2]).toBe(expected);
  expect(scoresOf(withEntries([score('a', 'Ines', 5)], sheets).ann)[2]).toBe(expected);
});

test.each([
  ['"-10, repaired"', 2],
  ['"-1,5"', 10.5],
  ['−2 repaired', 10],
  ['-50', 0],
  ['+50', 20],
  ['-10%', null],
  ['some', null],
  ['-1 a\nann,-2 b\nann,-2 b', 9],
  ['-1 a\nann,-2 a', null],
])('the adjustment %j', (cell, expected) => {
  expect(resultOf(readClass({ 'a.csv': `id,adjust\nann,${cell}` }).ann).score).toBe(expected);
});

test('a criterion called "adjust" keeps its column', () => {
  const { ann } = readClass({ 'a.csv': 'id,adjust\nann,3' }, [{ id: 'adjust', kind: 'manual', points: 6 }]);
  expect([ann.manual, ann.remarks]).toEqual([[{ id: 'adjust', score: 3 }], undefined]);
});

test("items stay within a criterion's points, and a team shares those that have a criterion", () => {
  const items = [
    item('1', 'a', -4),
    item('2', 'b', -5),
    item('3', 'c', -1, {}, ''),
    item('4', 'd', 9, {}, 'days'),
  ];
  const { ann, bo, cy } = withEntries([
    ...items,
    use('a'),
    use('b'),
    use('d'),
    use('a', 'bo'),
    use('a', 'cy'),
    use('c', 'bo'),
  ]);
  expect(scoresOf(ann)).toEqual([10, 4, 0]);
  expect([resultOf(bo).score, resultOf(cy).score]).toEqual([13, 14]);
});

test("changing the rubric's item changes those who have it, and no others", () => {
  const criteria = CRITERIA.map((one) =>
    one.id === 'design' ? { ...one, items: [{ id: 'a', text: 'A', points: -1 }] } : one,
  );
  const marks = withEntries([use('design/a', 'bo')], {}, criteria);
  expect(scoresOf(marks.cy)[2]).toBe(5);
  const touched = marks.add([item('1', 'design/a', -2, { replaces: ['rubric:design/a'] })]);
  expect(touched.map((one) => [one.folder, scoresOf(marks.of(one))[2]])).toEqual([
    ['bo', 4],
    ['cy', 4],
  ]);
  marks.add([item('2', 'design/a', -3, { replaces: ['rubric:design/a'] })]);
  expect(scoresOf(marks.of(touched[0]))[2]).toBe(null);
});

test("a number needs a reason to stand over another marker's items", () => {
  const given = [item('1', 'a', -1), use('a')];
  expect(scoresOf(withEntries([...given, score('s', 'Omar', 2)]).ann)[2]).toBe(null);
  const { ann } = withEntries([...given, score('s', 'Omar', 2, { reason: 'Regrade' })]);
  expect([scoresOf(ann)[2], ann.remarks]).toEqual([2, [{ text: 'About a', criterion: 'design' }]]);
});

test('a sheet names a faulty test by its title', () => {
  const read = (rows) => readClass({ 'a.csv': `id,credit test,drop test\n${rows}` });
  const credited = read(',claim 2,');
  expect([scoresOf(credited.cy)[1], credited.notices]).toEqual([4, []]);
  expect(renderReport(resultOf(credited.cy))).toContain(
    'The test `claim 2` was faulty, so everyone has its points.',
  );
  expect(scoresOf(read(',,claim 1').ann)[1]).toBe(2);
  for (const [rows, notice] of [
    [',claim 9,', 'no test has that title'],
    ['ann,claim 2,', 'must have no id'],
    [',claim 2,claim 2', 'in conflict'],
  ])
    expect([scoresOf(read(rows).ann)[1], read(rows).notices]).toEqual([2, [expect.stringContaining(notice)]]);
});

test('no credited or dropped test lowers a score', () => {
  const criteria = [{ id: 'a' }, { id: 'b', requires: 'a', scoring: 'all-or-nothing' }];
  const { ann } = readClass({}, criteria);
  const rubric = readClass({ 'a.csv': 'id,override a,reason\nann,1,x' }, criteria).ann.criteria;
  const cases = fc.array(fc.tuple(fc.boolean(), fc.constantFrom('credit', 'drop', undefined)), {
    minLength: 2,
    maxLength: 7,
  });
  fc.assert(
    fc.property(cases, (tests) => {
      const before = grade(
        criteria,
        tests.map(([passes], at) => (passes ? pass : fail)(at % 2 ? 'b' : 'a')),
      );
      const faultyTests = tests.flatMap(([, action], at) => (action ? [{ id: `t${at}`, action }] : []));
      const after = applyMarks(before, { ...ann, criteria: rubric, faultyTests }, undefined);
      for (const at of [0, 1])
        expect(after.criteria[at].score).toBeGreaterThanOrEqual(before.criteria[at].score);
      if (tests.every(([passes, action]) => passes || action)) expect(after.score).toBe(20);
      renderReport(after);
    }),
    { seed: 15, numRuns: 100 },
  );
});

test('the order and the copies of files change nothing', () => {
  const pool = [
    score('a', 'Ines', 5),
    score('b', 'Omar', 3),
    score('c', 'Pat', 'items', { replaces: ['a', 'b'], reason: 'Regrade' }),
    score('d', 'Ines', null, { replaces: ['a'] }),
    item('e', 'x', -1),
    item('f', 'x', -2, { replaces: ['e'] }),
    use('x'),
    use('x', 'bo'),
    entry('g', 'Ines', 'adjustment', { student: 'cy', id: '1' }, { points: -1, text: 'Repaired' }),
    entry('h', 'Omar', 'comment', { student: 'ann', id: '1' }, { text: 'Good' }),
    entry('i', 'Omar', 'test', { test: 't2' }, 'drop'),
  ];
  const outcome = ({ ann, bo, cy, entries }) => [ann, bo, cy, entries()];
  const cases = fc
    .subarray(pool)
    .chain((some) =>
      fc.tuple(
        fc.constant(some),
        fc.shuffledSubarray(some, { minLength: some.length }),
        fc.shuffledSubarray(some),
        fc.nat(some.length),
      ),
    );
  fc.assert(
    fc.property(cases, ([some, shuffled, copied, cut]) => {
      const sheet = { 'a.csv': 'id,adjust\nann,-1' };
      const files = {
        'z.jsonl': fileOf(...shuffled.slice(cut)),
        'y.jsonl': fileOf(...copied),
        'x.jsonl': fileOf(...shuffled.slice(0, cut)),
      };
      expect(outcome(readClass({ ...files, ...sheet, 'b.csv': sheet['a.csv'] }))).toEqual(
        outcome(withEntries(some, sheet)),
      );
    }),
    { seed: 15, numRuns: 60 },
  );
});

const PASSAGE = { file: 'leap.ts', from: 2, to: 2, code: 'let x = "```<b>";' };

test('a passage follows its code, but not a change to it', () => {
  expect(findPassage(PASSAGE, new Map([['leap.ts', `a\r\nb\r\n  ${PASSAGE.code}\r\n`]]))).toMatchObject({
    from: 3,
    to: 3,
  });
  expect(findPassage(PASSAGE, new Map([['new.ts', PASSAGE.code]]))?.file).toBe('new.ts');
  expect(findPassage(PASSAGE, new Map([['leap.ts', 'a\nlet y;']]))).toBe(null);
});

test("the report quotes code and gives each deduction, without staff's reasons or a hidden test", () => {
  const work = grade(CRITERIA, [
    pass('years'),
    fail('days'),
    { ...fail('days'), hidden: true, titles: ['SECRET'] },
  ]);
  const { ann, cy } = withEntries([
    item('1', 'names', -1.5),
    use('names', 'ann', { passage: PASSAGE }),
    entry(
      '2',
      'Ines',
      'adjustment',
      { student: 'ann', id: '1' },
      { points: -2, text: 'Repaired' },
      { reason: 'SECRET' },
    ),
    entry('3', 'Ines', 'test', { test: 't2' }, 'credit', { reason: 'SECRET' }),
    entry('4', 'Ines', 'cause', { cause: causeId(causesOf(work.tests)[0]) }, { text: 'Mind the centuries.' }),
  ]);
  const marked = (code) =>
    applyMarks(
      work,
      fitToWork(ann, work, () => new Map([['leap.ts', code]])),
      { days: 1, perDay: { value: 1, isPercent: false } },
    );
  const report = renderReport(marked(PASSAGE.code));
  expect(report).toContain(
    `### Line design: 4.5 / 6\n\nIn \`leap.ts\`, line 1:\n\n\`\`\`\`text\n${PASSAGE.code}\n\`\`\`\`\n\n**−1.5 points:** About names`,
  );
  for (const words of [
    'add up to 16.5',
    'make that 14.5',
    'leaves 13.5',
    '**−2 points:** Repaired',
    'Mind the centuries.',
    'A hidden test was faulty',
  ])
    expect(report).toContain(words);
  expect(report + reportHtml(report)).not.toMatch(/SECRET|Ines/);
  expect(reportHtml(report)).not.toContain('<b>');
  expect([marked(PASSAGE.code).flags, marked('').flags]).toEqual([
    [],
    [expect.stringContaining('leap.ts:2 has changed')],
  ]);
  expect(renderReport(marked(''))).toContain('line 2 of an earlier version');
  const flawless = grade(CRITERIA, [pass('years'), pass('days')]);
  expect(fitToWork(cy, flawless, () => new Map()).comments).toEqual([]);
});
