import { expect, test } from 'vitest';
import { latenessNotices, latenessOf, parseLatePolicy } from '../../grader/lateness/lateness.ts';
import { applyMarks } from '../../grader/marks/index.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { UsageError } from '../../grader/support/errors.ts';
import { readTime } from '../../grader/support/tables/zones.ts';
import { enrolmentOf, graded, readClass } from '../marks/marks-class.ts';

const DUE = { due: '2026-10-31 20:00', zone: 'America/New_York' };

function resultOf(handIn, options = {}, cells = {}) {
  const row = (values) => values.map((value) => `"${value}"`).join();
  const { ann } = readClass({
    'a.csv': `${row(['id', ...Object.keys(cells)])}\n${row(['ann', ...Object.values(cells)])}`,
  });
  return applyMarks(
    graded(),
    ann,
    latenessOf(parseLatePolicy({ ...DUE, ...options }), enrolmentOf('ann', handIn), ann),
  );
}

test.each([
  ['2026-10-31T20:00:00', {}, 0],
  ['2026-11-01T00:00:01Z', {}, 1],
  ['2026-11-01T19:30:00', {}, 1],
  ['2026-11-01T20:01:00', {}, 2],
  ['2026-10-31T20:15:00', { grace: '15m' }, 0],
  ['2026-10-31T20:16:00', { grace: '15m' }, 1],
  ['2026-11-01T20:15:00', { grace: '15m' }, 1],
  ['2026-03-08T20:30:00', { due: '2026-03-07 20:00' }, 2],
  ['2026-10-31T20:30:00-04:00', { due: '2026-10-31 8pm America/Chicago', zone: undefined }, 0],
  ['2026-11-01T19:30:00-05:00', { due: '2026-10-31T20:00-04:00', zone: undefined }, 2],
])('%s with %j is %i days late', (submittedAt, options, days) => {
  const { late, score } = resultOf({ submittedAt }, options);
  expect({ late, score }).toEqual({ late: days ? { days, penalty: 0 } : undefined, score: 12 });
});

test.each([
  [{ latePenalty: '10%' }, {}, 6],
  [{ latePenalty: '0,1' }, {}, 11.7],
  [{ latePenalty: '10%', lateCap: '25%' }, {}, 7],
  [{ latePenalty: '50%' }, {}, 0],
  [{ latePenalty: '1' }, { override: 15, reason: 'appeal' }, 15],
  [{ latePenalty: '1' }, { extension: 2 }, 11],
  [{ latePenalty: '1' }, { extension: '2 days' }, 11],
  [{ latePenalty: '1' }, { extension: '2026-11-03' }, 12],
  [{ latePenalty: '1' }, { extension: 'Nov 3, 2026 9am' }, 11],
  [{ latePenalty: '1' }, { 'late excused': 'TRUE' }, 12],
  [{ latePenalty: '1' }, { excused: 'yes' }, 12],
  [{ latePenalty: '1' }, { submitted: '2026-10-30' }, 12],
  [{ latePenalty: '1' }, { submitted: '2026-10-31' }, null],
  [{ latePenalty: '1' }, { submitted: '01/02/2026 10:00' }, null],
  [{ latePenalty: '1' }, { extension: 'soon' }, null],
  [{ latePenalty: '1' }, { extension: '-1' }, null],
])('three days late with %j and %j leaves %s of 12', (options, cells, score) => {
  const status = score === null ? 'needs-attention' : 'graded';
  expect(resultOf({ submittedAt: '2026-11-03T10:00:00' }, options, cells)).toMatchObject({ score, status });
});

test("the report's arithmetic adds up", () => {
  expect(renderReport(resultOf({ submittedAt: '2026-11-02T10:00:00' }, { latePenalty: '10%' }))).toContain(
    'Your work was 2 days late. The lines below add up to 12, and a late penalty of 4 points leaves 8.',
  );
});

test.each([
  '2026-10-31 20:05',
  '2026-11-01T00:05:00.000Z',
  '2026-10-31 17:05:00 -0700',
  '2026/10/31 8:05 PM',
  '10/31/26 20:05',
  '31/10/2026 20:05:00',
  '31.10.2026, 20:05',
  '31-Oct-26 20:05',
  'Saturday, 31 October 2026, 8:05\u202fPM',
  'Saturday, October 31, 2026 8:05:00 PM EDT',
  'Oct 31st, 2026 at 8:05pm',
  'Samstag, 31. Oktober 2026, 20:05',
  'sábado, 31 de octubre de 2026, 20:05',
  '31 oct. 2026 20h05',
  '31. Oktober 2026 20:05 Uhr',
  '31 Ekim 2026 Cumartesi 20:05',
  '2026年10月31日 下午8:05',
  '46326.8368055556',
])('reads %s', (text) => {
  expect(readTime(text, parseLatePolicy(DUE).due.zone).value?.at.toISO()).toBe(
    '2026-10-31T20:05:00.000-04:00',
  );
});

test.each([
  '01/02/2026',
  'Oct 31 20:00',
  '2026-02-30 10:00',
  '2026-10-31 20:00 IST',
  '2026-10-31 2000',
  '2026 Oct 5 10',
  '2026-10-31 plus two days',
  'yes',
])('does not guess at %s', (text) =>
  expect(readTime(text, parseLatePolicy(DUE).due.zone)).toEqual({ problem: expect.any(String) }),
);

test("the roster's times count, and must agree with the sheet's", () => {
  const { ann, bo } = readClass({
    'roster.csv':
      'id,name,Last modified (submission)\nann,Ann,"1 November 2026, 9:00 AM"\nbo,Bo,2026-11-01 09:00\ncy,Cy,-',
    'a.csv': 'id,submitted at\nann,2026-11-01 09:00\ncy,2026-11-02 09:00',
  });
  const policy = parseLatePolicy(DUE);
  expect(latenessOf(policy, enrolmentOf('ann'), ann)).toEqual({ days: 1 });
  expect(latenessOf(policy, enrolmentOf('bo'), bo).problem).toMatch(
    /conflict.*a\.csv row 3.*roster\.csv row 3/,
  );
});

test("an extension in Moodle's worksheet counts, unless staff entered another", () => {
  const status = 'Submitted for grading - Extension granted until: Tuesday, 3 November 2026, 8:00 PM - ';
  const row = (id) => `${id},${id},"${status}","Tuesday, 3 November 2026, 9:00 AM",`;
  const { ann, bo } = readClass({
    'roster.csv': [
      'Identifier,Full name,Status,Last modified (submission),Grade',
      row('ann'),
      row('bo'),
    ].join('\n'),
    'a.csv': 'id,extension\nbo,1',
  });
  const policy = parseLatePolicy(DUE);
  expect(latenessOf(policy, enrolmentOf('ann'), ann)).toEqual({ days: 0 });
  expect(latenessOf(policy, enrolmentOf('bo'), bo)).toEqual({ days: 2 });
});

test.each([
  [{ 'due date': 'Tuesday, 3 November 2026, 8:00 PM' }, 12, 'counts in place of --due'],
  [{ 'due date': '2026-11-02' }, 11, 'counts in place of --due'],
  [{ 'due date': '2026-11-02 20:00', extension: 1 }, 12, 'counts in place of --due'],
  [{ 'due date': '2026-10-31 20:00' }, 9, undefined],
  [{ 'due date': '-' }, 9, undefined],
  [{ 'due date': '2026-10-20 20:00' }, 9, 'is before --due'],
  [{ 'due date': 'soon' }, null, undefined],
  [{ 'due date': 'soon', submitted: '2026-10-30' }, 12, undefined],
])('three days after --due, %j leaves %s of 12', (cells, score, flag) => {
  expect(resultOf({ submittedAt: '2026-11-03T10:00:00' }, { latePenalty: '1' }, cells)).toMatchObject({
    score,
    flags: flag ? [expect.stringContaining(flag)] : [],
  });
});

test('without a time nothing is deducted, and staff are told', () => {
  const result = resultOf({ isCalledLate: true }, { latePenalty: '10%' });
  expect(result).toMatchObject({ score: 12, flags: [expect.stringContaining('calls this work late')] });
  const lateness = latenessOf(parseLatePolicy(DUE), enrolmentOf('ann'), readClass({}).ann);
  const download = { handIns: [{}] };
  expect(latenessNotices(download, [lateness])[0]).toMatch(/no submission times.* 1 student/);
  expect(latenessNotices(download, [{ days: 0 }])).toEqual([]);
});

test.each([
  { zone: undefined },
  { zone: 'local' },
  { zone: 'EST' },
  { zone: 'Mars/Olympus' },
  { due: '2026-10-31' },
  { due: '01/02/2026 20:00' },
  { due: '2026-10-31 20:00 Europe/Paris' },
  { grace: '15' },
  { grace: '-5m' },
  { grace: '1 month' },
  { latePenalty: '110%' },
  { latePenalty: '' },
  { lateCap: '30%' },
])('refuses %j', (options) => {
  expect(() => parseLatePolicy({ ...DUE, ...options })).toThrow(UsageError);
});
