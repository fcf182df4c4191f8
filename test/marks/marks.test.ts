import { expect, test } from 'vitest';
import { applyMarks, renderMarksSheet } from '../../grader/marks/index.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { unscoredResult } from '../../grader/score/score.ts';
import { rubricOf } from '../score/grade.ts';
import { CRITERIA, enrolmentOf, graded, readClass } from './marks-class.ts';

const apply = (marks, result = graded()) => applyMarks(result, marks, undefined);
const annWith = (text, lines = CRITERIA) => apply(readClass({ 'marks.csv': text }, lines).ann, graded(lines));

test('a fresh sheet reads back as blank', () => {
  const summary = { student: { id: 'ann', name: '=Ann' }, status: 'graded', scores: [10, 2, 5] };
  const sheet = renderMarksSheet(rubricOf(CRITERIA), [summary]);
  expect(sheet).toBe(
    'id,name,status,automatic score,design (max 6),comment,override,reason,submitted,extension,late excused,excused,override years,override days,version\n' +
      "ann,'=Ann,graded,12,,,,,,,,,,,1\n",
  );
  const read = readClass({ 'marks.csv': sheet, 'b.csv': 'id,notes\nann,hello' });
  expect([read.isBlank(read.at('marks.csv')), read.isBlank(read.at('b.csv'))]).toEqual([true, false]);
  expect(read.unlisted.map(({ folder }) => folder)).toEqual(['bo', 'cy']);
  expect(apply(read.ann)).toEqual(graded());
});

test('blanks say nothing, equal values agree and comments are all kept', () => {
  const { ann, notices } = readClass({
    'a.csv': 'Comment;Design;ID\nNeat;4,1;ANN',
    'b.csv': 'id,design （max 6）,comment\nann,4.10,Well named\nann,,Neat',
  });
  expect(notices).toEqual([]);
  expect(JSON.parse(JSON.stringify(ann))).toEqual(ann);
  expect(apply(ann)).toMatchObject({ score: 16.1, pendingPoints: 0, comments: ['Neat', 'Well named'] });
});

test('0 is a mark', () => {
  expect(annWith('id,design\nann,0')).toMatchObject({ score: 12, pendingPoints: 0 });
});

test('a conflict names both places and leaves the line pending', () => {
  const { ann, notices } = readClass({ 'a.csv': 'id,design\nann,4', 'b.csv': 'id,design\nbo,\nann,5' });
  expect(notices).toEqual([expect.stringContaining('"4" in a.csv row 2 but "5" in b.csv row 3')]);
  expect(apply(ann)).toMatchObject({ status: 'graded', score: 12, pendingPoints: 6 });
});

test.each([
  ['good', 'not a number'],
  ['0x4', 'not a number'],
  ['-1', 'negative'],
  ['6.5', 'over the maximum of 6'],
  ['04-May', 'date'],
  ['04.05.2026', 'date'],
])('the mark %s stays pending, and stops nobody else', (text, why) => {
  const { ann, bo } = readClass({ 'a.csv': `id,design\nann,${text}\nbo,3` });
  expect(apply(ann)).toMatchObject({ pendingPoints: 6, flags: [expect.stringContaining(why)] });
  expect(apply(bo).score).toBe(15);
});

test.each([
  ['id,override\nann,15', 'no reason'],
  ['id,override days\nann,3', 'no reason'],
  ['id,override,reason\nann,21,x', 'over the maximum'],
  ['id,override,reason\nann,15,x\nann,16,y', 'conflict'],
  ['id,excused\nann,maybe', 'neither yes nor no'],
  ['id,design,comment\nann,4,5,Neat', 'more cells than headings'],
])('%j needs attention', (text, why) => {
  const result = annWith(text);
  expect(result).toMatchObject({
    status: 'needs-attention',
    score: null,
    reason: expect.stringContaining(why),
  });
  expect(result.criteria.map(({ score }) => score)).toEqual([null, null, null]);
});

test('lines and the time hold for the team, and the rest is personal', () => {
  const { bo, cy } = readClass({
    'a.csv':
      'id,design,override days,override,reason,comment,submitted,excused\nbo,5,3,7,why,Hi,2026-11-01 10:00,x',
  });
  expect(apply(bo)).toMatchObject({ score: 7, comments: ['Hi'], excused: true });
  expect(apply(cy).score).toBe(18);
  expect(cy).toMatchObject({ comments: [], excused: false, timing: bo.timing });
});

test('stray rows, unknown columns and a changed maximum get notices', () => {
  const { notices } = readClass({
    'a.csv': 'id,desing,days,empty,design (max 5)\nann,4,1,,\nzed,,,,3\nnobody,,,,',
  });
  expect(notices).toEqual([
    expect.stringMatching(/"desing".*"design \(max 6\)"/),
    expect.stringMatching(/"days".*"override days"/),
    expect.stringContaining('now out of 6'),
    expect.stringMatching(/row 3.*"zed"/),
  ]);
});

test('a later version is refused', () => {
  expect(() => readClass({ 'a.csv': 'id,version\nann,2' })).toThrow(/version 2/);
});

test("line ids may be the sheet's own headings, or differ only in punctuation", () => {
  const manual = ['comment', 'id', 'version', 'a-b', 'ab'].map((id) => ({ id, kind: 'manual', points: 5 }));
  const lines = [...CRITERIA, ...manual];
  const header = 'id (max 5),id,comment (max 5),comment,version (max 5),a-b,ab';
  const result = annWith(`${header}\n2,ann,1,Hi,3,4,5`, lines);
  expect(result.criteria.slice(3).map(({ score }) => score)).toEqual([1, 2, 3, 4, 5]);
  expect(result.comments).toEqual(['Hi']);
  expect(readClass({ 'a.csv': 'id,comment\nann,4' }, lines).notices[0]).toContain('comment (max 5)');
});

test('an unmet requirement holds a mark at 0 until an override meets it', () => {
  const lines = [{ ...CRITERIA[0], requires: 'days' }, CRITERIA[1], { ...CRITERIA[2], requires: 'days' }];
  const blocked = annWith('id,design\nann,5', lines);
  expect(blocked).toMatchObject({
    score: 2,
    pendingPoints: 0,
    flags: [expect.stringContaining('counts as 0')],
  });
  expect(renderReport(blocked)).toContain('## Line design: 0 / 6\n\nThis line earns nothing until');
  expect(annWith('id,design\nann,', lines).pendingPoints).toBe(6);
  expect(annWith('id,design,override days,reason\nann,5,4,flaky', lines).score).toBe(19);
});

test('the report says what staff set, and never why', () => {
  const result = annWith('id,override days,override,reason,comment\nann,4,17,SECRET,"# Big <b>\nidea"');
  const report = renderReport({ ...result, student: enrolmentOf('ann').student, partners: ['Bo'] });
  expect(report).toContain('Report for Student ann, who worked with Bo');
  expect(report).toContain('**Score: 17 / 20 (85%)**\n\nStaff set your total');
  expect(report).toContain('set by staff');
  expect(report).toContain('`#` Big `<b>`\n\nidea');
  expect(report).not.toMatch(/SECRET|Every automatic check passed|waits for a person/);
});

test('a lowered line with nothing to fix is not what to fix first', () => {
  const report = renderReport(annWith('id,override years,reason\nann,0,copied'));
  expect(report).toContain('You have the most to gain on this line: Line days');
});

test('a missing student can be given a total, or be excused', () => {
  const missing = unscoredResult(rubricOf(CRITERIA), 'missing', 'Nothing came.');
  const { ann, bo } = readClass({ 'a.csv': 'id,override,reason,excused\nann,0,absent,\nbo,,,yes' });
  const result = apply(ann, missing);
  expect(result).toMatchObject({ status: 'graded', score: 0, pendingPoints: 0 });
  expect(result.reason).toBeUndefined();
  expect(renderReport(result)).toBe('# Leap years\n\n**Score: 0 / 20 (0%)**\n\nStaff set your total.\n');
  expect(renderReport(apply(bo, missing))).toBe(
    '# Leap years\n\n**You are excused from this assignment.**\n',
  );
});
