import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { type Client, openClient } from '../../../grader/lms/canvas/api/client.ts';
import { planPush } from '../../../grader/lms/canvas/api/plan.ts';
import { checkPullFolder, pullAttempts } from '../../../grader/lms/canvas/api/pull.ts';
import { sendPlan } from '../../../grader/lms/canvas/api/push.ts';
import { pullRoster } from '../../../grader/lms/canvas/api/roster.ts';
import { openDownload } from '../../../grader/lms/download/index.ts';
import { startCanvas, TOKEN } from './stand-in.ts';

let canvas: Awaited<ReturnType<typeof startCanvas>>;
let client: Client;
let folder: string;
let pauses: number[];

beforeEach(async () => {
  canvas = await startCanvas();
  folder = mkdtempSync(join(tmpdir(), 'canvas-'));
  pauses = [];
  client = openClient({ url: canvas.url, course: 7 }, TOKEN, async (time) => pauses.push(time));
});

afterEach(() => {
  canvas.close();
  rmSync(folder, { recursive: true });
  const elsewhere = canvas.log.filter(({ host }) => host !== 'canvas');
  expect(JSON.stringify(elsewhere.map(({ url, headers, body }) => [url, headers, `${body}`]))).not.toContain(
    TOKEN,
  );
});

const read = (path) => readFileSync(join(folder, path), 'utf8');
const listed = () => JSON.parse(read('lab1/attempts.json'));
const rosterLines = () => read('roster.csv').trim().split(/\r?\n/);
const times = (limit, isMeant, fault) => {
  let seen = 0;
  canvas.fault = (request) => (isMeant(request) && ++seen <= limit ? fault : undefined);
};
const isComment = ({ method, body }) => method === 'PUT' && body.includes('text_comment');
const isGrade = ({ method, body }) => method === 'PUT' && !body.includes('text_comment');

async function pull() {
  const { students } = await pullRoster(client, join(folder, 'roster.csv'));
  return pullAttempts(client, { canvas: 45, submissions: join(folder, 'lab1') }, students);
}

describe('the client', () => {
  test.each([429, 403])('waits longer each time that it is throttled with %i', async (status) => {
    times(3, () => true, [status, '403 Forbidden (Rate Limit Exceeded)']);
    expect(await client.list('/users')).toHaveLength(3);
    expect(pauses).toEqual([500, 1000, 2000]);
  });

  test('gives up on endless throttling', async () => {
    canvas.fault = () => [429, 'Rate Limit Exceeded'];
    await expect(client.get('/users')).rejects.toThrow('wait a few minutes');
  });

  test('follows no page and no redirect of the API to another host', async () => {
    canvas.fault = () => [200, [], { link: `<${canvas.storeUrl}/users>; rel="next"` }];
    await expect(client.list('/users')).rejects.toThrow('next page is at');
    canvas.fault = () => [302, '', { location: `${canvas.storeUrl}/users` }];
    await expect(client.get('/users')).rejects.toThrow('does not answer as Canvas does');
    expect(canvas.log.map(({ host }) => host)).toEqual(['canvas', 'canvas']);
  });

  test('sends no token where another host redirects a download', async () => {
    times(1, ({ host }) => host === 'store', [302, '', { location: `${canvas.url}/api/v1/courses/7/users` }]);
    await expect(client.download(`${canvas.storeUrl}/1`, 1000)).rejects.toThrow('401');
  });

  test('keeps the token out of its errors', async () => {
    canvas.fault = ({ headers }) => [400, { message: `Bad ${headers.authorization}` }];
    await expect(client.get('/users')).rejects.toThrow('(Bad Bearer [token])');
    expect(() => openClient({ url: canvas.url, course: 7 }, 'two\nlines')).toThrow(/^Set CANVAS_TOKEN/);
    canvas.fault = () => undefined;
    await expect(openClient({ url: canvas.url, course: 7 }, 'old').get('/users')).rejects.toThrow(
      'a new token',
    );
  });

  test.each(['http://canvas.invalid', 'http://localhost.invalid', 'https://a:b@canvas.invalid', 'canvas'])(
    'does not open %s',
    (url) => expect(() => openClient({ url, course: 7 }, TOKEN)).toThrow('must start with https://'),
  );
});

describe('pull', () => {
  test('fetches every attempt once, with its time and each own due time', async () => {
    canvas.submit('1001', { 'leap.ts': 'first' });
    canvas.submit('1003', { 'leap.ts': 'third' });
    canvas.submissions[1003].cached_due_date = '2026-10-05T00:00:00Z';
    await pull();
    canvas.submit('1001', { 'leap.ts': 'second' }, '2026-10-03T08:00:00Z');
    expect(await pull()).toEqual({ attempts: 3, fetched: 1, notices: [], failures: [] });
    expect(canvas.log.filter(({ host }) => host === 'store')).toHaveLength(3);
    expect([read('lab1/1001/1/leap.ts'), read('lab1/1001/2/leap.ts')]).toEqual(['first', 'second']);
    expect(listed().due).toEqual({ 1003: '2026-10-05T00:00:00Z' });
    const { handIns } = await openDownload(join(folder, 'lab1'), { skip: [] });
    expect(handIns.map(({ students, submittedAt }) => [students[0].id, submittedAt])).toEqual([
      ['1001', '2026-10-03T08:00:00Z'],
      ['1003', '2026-10-01T12:00:00Z'],
    ]);
  });

  test("keeps the roster's ids, its columns and those who left", async () => {
    const rows = [
      'id,name,email,note',
      's1,Bo Ash,ASH@example.edu,front row',
      '1002,Ed Elm,elm@example.edu,left',
    ];
    writeFileSync(join(folder, 'roster.csv'), rows.join('\n'));
    canvas.submit('1001', { 'leap.ts': 'first' });
    await pull();
    canvas.users.shift();
    delete canvas.submissions[1001];
    canvas.users[1].enrollments = [{ course_section_id: '2' }];
    await pull();
    expect(rosterLines().map((line) => line.replace(/["\ufeff]/g, ''))).toEqual([
      'id,name,email,note,section,canvas id',
      's1,Bo Ash,ASH@example.edu,front row,Monday,1001',
      '1002,Ed Elm,elm@example.edu,left,,',
      'canvas-1002,Birch, Cy,birch@example.edu,,Monday,1002',
      '1003,Cedar, Di,cedar@example.edu,,Friday,1003',
    ]);
    expect(listed().attempts).toMatchObject([{ folder: '1001/1', students: [{ id: 's1' }] }]);
  });

  test("fetches a group's attempt once, for all its members", async () => {
    canvas.addGroup('Otters', ['1001', '1002']);
    canvas.submit('1002', { 'leap.ts': 'ours' });
    canvas.groups[0].members.push('1003');
    expect(await pull()).toMatchObject({ attempts: 1, fetched: 1 });
    const [{ team, students }] = listed().attempts;
    expect([team, students.map(({ id }) => id)]).toEqual(['Otters', ['1001', '1002', '1003']]);
  });

  test("keeps each file inside its attempt's folder, under a name of its own", async () => {
    const names = [
      '../../out.ts',
      '..',
      'a\\b\u001b.ts',
      'NUL.ts',
      '.git',
      'a.ts',
      'A.ts',
      `${'語'.repeat(300)}.ts`,
    ];
    canvas.submit('1001', Object.fromEntries(names.map((name) => [name, name])));
    await pull();
    expect(readdirSync(join(folder, 'lab1/1001/1')).sort()).toEqual(
      [
        '.._.._out.ts',
        '._',
        'a_b_.ts',
        '_NUL.ts',
        '_.git',
        'a.ts',
        '9007_A.ts',
        `${'語'.repeat(36)} … ${'語'.repeat(33)}.ts`,
      ].sort(),
    );
  });

  test.each([
    [200 * 2 ** 20, '128 MB'],
    [2, 'more than the 2 bytes'],
    [9, '5 of its 9 bytes'],
  ])('refuses a file of 5 bytes that is listed with %i', async (size, words) => {
    canvas.submit('1001', { 'leap.ts': 'first' })[0].size = size;
    const { notices, failures } = await pull();
    expect([...notices, ...failures]).toEqual([expect.stringContaining(words)]);
    expect(existsSync(join(folder, 'lab1/1001/1'))).toBe(false);
  });

  test('leaves half an attempt ungraded, fetches the others, and finishes next time', async () => {
    const [, second] = canvas.submit('1001', { 'a.ts': 'a', 'b.ts': 'b' });
    canvas.submit('1002', { 'a.ts': 'c' });
    canvas.fault = ({ path }) => (path === `/${second.id}` ? 'drop' : undefined);
    expect(await pull()).toMatchObject({ fetched: 1, failures: [expect.stringContaining('No answer came')] });
    const { handIns } = await openDownload(join(folder, 'lab1'), { skip: [] });
    expect(handIns.map(({ problem }) => Boolean(problem))).toEqual([true, false]);
    canvas.fault = () => undefined;
    canvas.log.length = 0;
    expect(await pull()).toMatchObject({ fetched: 1, failures: [] });
    expect(canvas.log.filter(({ host }) => host === 'store')).toHaveLength(1);
    expect(readdirSync(join(folder, 'lab1/1001/1'))).toEqual(['a.ts', 'b.ts']);
  });

  test('takes over no download', () => {
    writeFileSync(join(folder, 'lab1.zip'), '');
    for (const path of [folder, join(folder, 'lab1.zip')])
      expect(() => checkPullFolder(path)).toThrow('no pull made');
  });
});

describe('push', () => {
  const grades = () =>
    Object.values(canvas.submissions).map((own) => (own.excused ? 'excused' : own.entered_score));
  const comments = () => Object.values(canvas.submissions).map((own) => own.submission_comments.length);
  const reasons = ({ held }) => held.map(({ student, reason }) => `${student.id} ${reason}`);

  /** One mark for each student in turn: a score, 'excused' or 'pending'. */
  function plan(marks, options = {}) {
    const students = new Map(canvas.users.map(({ id, name }) => [id, { id: `s${id}`, name, aliases: [] }]));
    const handbacks = marks.map((score, at) => {
      const student = students.get(String(1001 + at));
      if (score === 'pending') return { student, withheld: 'pending' };
      const report = Buffer.from(`${student.id} has ${score}`);
      const mark = { score, maxScore: 10, report, excused: score === 'excused' };
      return { student, mark, lastHandIn: Date.parse('2026-10-03T12:00:00Z') };
    });
    const usual = { canvas: 45, out: folder };
    return planPush(client, { ...usual, ...options }, handbacks, students);
  }
  const push = async (marks, options) => sendPlan(client, await plan(marks, options));

  test('sends final grades and reports, once', async () => {
    canvas.submit('1001', { 'leap.ts': '' });
    const planned = await plan([0, 'excused', 'pending']);
    expect(canvas.log.every(({ method }) => method === 'GET')).toBe(true);
    expect(await sendPlan(client, planned)).toEqual({ done: 2, failures: [] });
    expect([grades(), comments()]).toEqual([
      [0, 'excused', null],
      [1, 1, 0],
    ]);
    expect(canvas.submissions[1001].submission_comments).toMatchObject([
      { attempt: 1, attachments: [{ name: 'report.html', text: 's1001 has 0' }] },
    ]);
    expect(read('canvas.json')).not.toContain(TOKEN);
    rmSync(join(folder, 'canvas.json'));
    expect(await plan([0, 'excused', 'pending'])).toMatchObject({ steps: [], unchanged: 2 });
  });

  test('changes its own grade, and one that somebody set or removed only if told to', async () => {
    await push([7, 7, 7]);
    canvas.submissions[1002].entered_score = 9;
    canvas.submissions[1003].entered_score = null;
    await push([8, 8, 7]);
    expect([grades(), comments()]).toEqual([
      [8, 9, null],
      [2, 1, 1],
    ]);
    await push([8, 8, 7], { overwrite: true });
    expect([grades(), comments()]).toEqual([
      [8, 8, 7],
      [2, 2, 1],
    ]);
  });

  test('leaves a grade that was set while it waited for a yes', async () => {
    const planned = await plan([7]);
    canvas.submissions[1001].entered_score = 9;
    expect((await sendPlan(client, planned)).failures).toHaveLength(1);
    expect([grades()[0], comments()[0]]).toEqual([9, 0]);
  });

  test('finds that a change was made although its answer was lost', async () => {
    canvas.fault = ({ method }) => (method === 'PUT' ? 'lose' : undefined);
    expect(await push([7])).toEqual({ done: 1, failures: [] });
    expect([grades()[0], comments()[0]]).toEqual([7, 1]);
  });

  test.each(['drop', 'lose'])('can be cut off at any request (%s), and run again', async (fault) => {
    for (let last = 1; last <= 8; last++) {
      Object.assign(canvas.submissions[1001], { entered_score: null, submission_comments: [] });
      rmSync(join(folder, 'canvas.json'), { force: true });
      const planned = await plan([7]);
      let seen = 0;
      canvas.fault = () => (++seen < last ? undefined : seen === last ? fault : 'drop');
      expect((await sendPlan(client, planned)).done).toBe(0);
      canvas.fault = () => undefined;
      await push([7]);
      expect([grades()[0], comments()[0]]).toEqual([7, 1]);
      expect((await plan([8])).steps).toMatchObject([{ from: 7, to: 8 }]);
    }
  });

  test('goes on after one student fails, and repeats no refused comment', async () => {
    times(1, isComment, [500, 'Internal Server Error']);
    expect(await push([7, 8, 9])).toMatchObject({ done: 2, failures: [{ student: { id: 's1001' } }] });
    expect(comments()).toEqual([0, 1, 1]);
    times(2, isComment, [429, 'Rate Limit Exceeded']);
    expect(await push([7, 8, 9])).toEqual({ done: 1, failures: [] });
    expect(comments()).toEqual([1, 1, 1]);
  });

  test('believes only what it reads back', async () => {
    times(1, isGrade, [200, {}]);
    expect((await push([7])).failures[0].reason).toContain('does not show it');
    expect(comments()[0]).toBe(0);
  });

  test("takes no student's comment for the report", async () => {
    const [{ comment }] = (await plan([7])).steps;
    canvas.submissions[1001].submission_comments.push({
      id: '1',
      author_id: '1001',
      comment: comment.text,
      attachments: [{}],
    });
    await push([7]);
    expect(comments()[0]).toBe(2);
  });

  test("sends a group's grade only if it is right for every member", async () => {
    canvas.addGroup('Otters', ['1001', '1002', '1003']);
    for (const marks of [
      [7, 7, 8],
      [7, 7, 'pending'],
    ])
      expect((await plan(marks)).steps).toEqual([]);
    times(1, isGrade, [500, '']);
    await push([7, 7, 'excused']);
    expect(grades()).toEqual([null, null, null]);
    await push([7, 7, 'excused']);
    expect([grades(), comments()]).toEqual([
      [7, 7, 'excused'],
      [1, 1, 1],
    ]);
    await push([8, 8, 'excused']);
    expect(grades()).toEqual([8, 8, 'excused']);
    canvas.submissions[1002].entered_score = 10;
    expect((await plan([9, 9, 'excused'])).steps).toEqual([]);
    canvas.assignment.grade_group_students_individually = true;
    await push([9, 9, 'excused']);
    expect(grades()).toEqual([9, 10, 'excused']);
  });

  test('lets lateness cost points once', async () => {
    canvas.deduction = 2;
    canvas.submit('1001', { 'leap.ts': '' }, '2026-10-03T12:00:00Z');
    const score = async () => (await client.get('/assignments/45/submissions/1001')).score;
    expect((await plan([7])).notices.at(-1)).toContain("Canvas's late policy will deduct");
    await push([7]);
    expect([await score(), (await plan([7])).steps]).toEqual([5, []]);
    await push([7], { countsLateness: true });
    expect([await score(), (await plan([7], { countsLateness: true })).steps]).toEqual([7, []]);
    canvas.submissions[1001].late_policy_status = 'late';
    expect(reasons(await plan([7], { countsLateness: true }))).toEqual([
      expect.stringContaining('--overwrite'),
    ]);
  });

  test("scales to Canvas's points, and says whether students will see them", async () => {
    Object.assign(canvas.assignment, { points_possible: 25, post_manually: true });
    const { steps, notices } = await plan([7, 11]);
    expect(steps.map(({ to }) => to)).toEqual([17.5, 27.5]);
    expect(notices.join()).toMatch(/grades are scaled.*stay hidden/);
  });

  test('holds back the mark of work that has been replaced', async () => {
    canvas.submit('1001', { 'leap.ts': '' }, '2026-10-04T12:00:00Z');
    expect(reasons(await plan([7]))).toEqual([expect.stringContaining('handed in again')]);
  });

  test.each([
    { published: false },
    { moderated_grading: true },
    { anonymize_students: true },
    { grading_type: 'pass_fail' },
  ])('refuses an assignment with %o', async (fields) => {
    Object.assign(canvas.assignment, fields);
    await expect(plan([7])).rejects.toThrow('Canvas');
  });
});
