import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeAssignment, makeFolder, rubricon } from '../../helpers/assignment.ts';
import { startCanvas, TOKEN } from './stand-in.ts';

const RIGHT = 'export const double = (n: number) => n * 2;';
const SUITE = `/** @module-${'tag'} all */
import { expect, test } from 'vitest';
import { double } from './double';
test('doubles 2', () => expect([double(2), process.env.CANVAS_TOKEN]).toEqual([4, undefined]));
test('doubles 3', () => expect(double(3)).toBe(6));`;

test('work goes from Canvas to its mark, and back through a kill', async () => {
  const canvas = await startCanvas();
  onTestFinished(canvas.close);
  canvas.submit('1001', { 'double.ts': '' });
  // Canvas numbers a file whose name the student has used before.
  canvas.submit('1001', { 'double-1.ts': RIGHT }, '2026-10-01T13:00:00Z');
  canvas.submit('1002', { 'double.ts': RIGHT.replace('*', '+') });
  const files = { 'solution/double.ts': RIGHT, 'solution/double.test.ts': SUITE };
  const rubric = makeAssignment(files, { files: ['double.ts'] });
  const cwd = makeFolder({
    'course.json': {
      version: 1,
      title: 'Programming 1',
      roster: 'roster.csv',
      zone: 'UTC',
      canvas: { url: canvas.url, course: 7 },
      assignments: [
        { id: 'lab1', assignment: rubric, submissions: 'lab1', due: '2026-10-02 00:00', canvas: 45 },
      ],
    },
  });
  vi.stubEnv('CANVAS_TOKEN', TOKEN);
  onTestFinished(vi.unstubAllEnvs);
  const push = (...flags) => rubricon(['push', 'course.json', '--out', 'term', ...flags], { cwd });
  const held = () =>
    Object.values(canvas.submissions).map((own) => [own.entered_score, own.submission_comments.length]);

  expect(await rubricon(['pull', 'course.json'], { cwd })).toMatchObject({
    stdout: 'Roster: 3 students, 3 new.\nlab1: 3 attempts, 3 fetched now.',
    stderr: '',
  });
  const out = join(cwd, 'term/lab1');
  expect(await rubricon(['course', 'course.json', '--out', 'term'], { cwd })).toMatchObject({ exitCode: 0 });
  expect((await push()).stdout.split('\n')).toEqual([
    'lab1, which is "Lab 1" in Canvas: 2 to send, 0 up to date, 1 held back.',
    '  Ash, Bo (1001): no grade -> 10, with the report',
    '  Birch, Cy (1002): no grade -> 5, with the report',
    '  Held back: Cedar, Di (1003), since nothing was handed in.',
    '  It is out of 10 in Canvas and 12 in the rubric, so grades are scaled.',
    '  Students see each grade and comment as soon as it is sent.',
    'Nothing was sent. To send without being asked, add --yes.',
  ]);
  expect(canvas.log.every(({ method }) => method === 'GET')).toBe(true);

  const killed = push('--yes');
  canvas.fault = ({ method, body }) =>
    void (method === 'PUT' && body.includes('comment') && killed.kill('SIGKILL'));
  expect([(await killed).signal, held()]).toEqual([
    'SIGKILL',
    [
      [10, 1],
      [null, 0],
      [null, 0],
    ],
  ]);
  canvas.fault = () => undefined;
  expect(await push('--yes')).toMatchObject({ exitCode: 0, stderr: '' });
  expect(held()).toEqual([
    [10, 1],
    [5, 1],
    [null, 0],
  ]);
  const [{ attachments }] = canvas.submissions[1002].submission_comments;
  expect(attachments[0].text).toBe(readFileSync(join(out, 'feedback/1002.html'), 'utf8'));

  canvas.submit('1002', { 'double.ts': RIGHT }, '2026-10-01T14:00:00Z');
  expect((await push('--yes')).stdout).toContain('Birch, Cy (1002), since they have handed in again');
  writeFileSync(join(out, 'marks-ta.csv'), 'id,excused\n1003,yes\n');
  expect((await push('--yes')).stdout).toMatch(
    /Cedar, Di \(1003\), since the result is out of date.*\nNothing to send/,
  );
  for (const path of globSync('**', { cwd, dot: true, absolute: true }))
    expect(readFileSync(path, 'utf8')).not.toContain(TOKEN);
}, 60_000);
