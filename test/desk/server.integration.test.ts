import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { withLock } from '../../grader/batch/store/folder.ts';
import { serveDesk } from '../../grader/desk/serve.ts';
import { PAIR_STYLE_SOURCE } from '../../grader/similarity/pages/index.ts';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';
import { clientOf, score, startDesk } from './client.ts';

const [RIGHT, WRONG] = [2, 3].map((value) => `export const two = () => ${value};\n`);
const rubric = makeAssignment(
  {
    'solution/work.ts': RIGHT,
    'starter/work.ts': 'export const two = () => 0;\n',
    'work.test.ts': `import { two } from './solution/work';
      test('two', { tags: ['all'] }, () => expect(two()).toBe(2));`,
  },
  {
    starter: 'starter',
    files: ['*.{ts,md}'],
    criteria: [
      { id: 'all', title: 'Everything', points: 12 },
      { id: 'style', title: 'Style', points: 4, kind: 'manual' },
    ],
  },
);
const download = makeFolder({ 'ada/work.ts': RIGHT, 'ada/why.md': '**So** <b>', 'bo/work.ts': WRONG });
const graded = join(makeFolder(), 'week');
const ITEM = { kind: 'item', key: { id: 'i' }, value: { text: 'Unclear', points: -1, criterion: 'style' } };
const use = (student, value = {}) => ({ kind: 'use', key: { student, item: 'i' }, value });
const scores = ({ students }) => Object.fromEntries(students.map((row) => [row.id, row.score]));

beforeAll(async () => {
  const { exitCode, stderr } = await rubricon(['batch', rubric, download, '--out', graded]);
  expect(exitCode, stderr).toBe(0);
});

function copyClass() {
  const out = join(makeFolder(), 'week');
  cpSync(graded, out, { recursive: true });
  return out;
}

async function open(out = copyClass(), port = 0) {
  const { address, close } = await serveDesk(out, { port, onFault: console.error });
  onTestFinished(close);
  return { out, ...clientOf(address) };
}

test('a marker reads, marks, previews and publishes', async () => {
  const desk = await open();
  await desk.post('publish');
  expect(await desk.get('class')).toMatchObject({
    isUnpublished: false,
    maxScore: 16,
    students: [{ id: 'ada', score: 12, pending: ['style'] }, { id: 'bo' }],
  });
  expect((await desk.get('students/ada')).files).toEqual([
    { path: 'why.md', text: '**So** <b>', isProvided: false, html: '<p><strong>So</strong> &lt;b&gt;</p>\n' },
    { path: 'work.ts', text: RIGHT, isProvided: false, starter: 'export const two = () => 0;\n' },
  ]);
  const passage = { file: 'work.ts', from: 1, to: 1, code: RIGHT.trim() };
  const saved = await desk.save('Robin', ITEM, use('ada', { passage }));
  expect(saved).toMatchObject({ students: [{ id: 'ada', score: 15, pending: [] }], items: [{ uses: 1 }] });
  expect((await desk.get('students/ada')).passages).toEqual({ [saved.entries[1].id]: passage });
  const harsher = { ...ITEM, value: { ...ITEM.value, points: -2 }, replaces: saved.items[0].heads };
  expect(scores(await desk.save('Robin', harsher))).toEqual({ ada: 14 });

  expect((await desk.get('class')).isUnpublished).toBe(true);
  const preview = await desk.get('students/ada/preview');
  expect((await desk.post('publish')).status).toBe(200);
  expect(readFileSync(join(desk.out, 'feedback/ada.md'), 'utf8')).toBe(preview.markdown);
  expect(readFileSync(join(desk.out, 'feedback/ada.html'), 'utf8')).toBe(preview.html);
  expect(readFileSync(join(desk.out, 'grades.csv'), 'utf8')).toMatch(/^ada,.*,14,/m);
  expect((await desk.get('class')).isUnpublished).toBe(false);
});

test('failures are listed by cause, and a faulty test is credited to all', async () => {
  const desk = await open();
  const { causes, tests } = await desk.get('failures');
  expect(causes).toMatchObject([{ students: ['bo'] }]);
  expect(tests).toMatchObject([{ title: 'two', hidden: false, passed: 1, ran: 2 }]);
  await desk.save('Robin', { kind: 'cause', key: { cause: causes[0].id }, value: { text: 'Count again' } });
  expect((await desk.get('students/bo/preview')).markdown).toContain('Count again');
  const saved = await desk.save('Robin', { kind: 'test', key: { test: tests[0].id }, value: 'credit' });
  expect(scores(saved).bo).toBe(12);
});

test('a save with one bad change is refused whole, with what to do', async () => {
  const desk = await open();
  const comment = (text) => ({ kind: 'comment', key: { student: 'ada', id: 'c' }, value: { text } });
  for (const [change, error] of [
    [score('cy', 'style', 1), 'There is no student "cy". Reload'],
    [score('ada', 'flair', 1), 'There is no criterion "flair"'],
    [score('ada', 'style', 5), 'The mark for "Style" cannot be 5. Give a number from 0 to 4.'],
    [score('ada', 'style', '3'), 'changes/1/value must be number'],
    [score('ada', 'style', 1, { replaces: ['lost'] }), 'There is no score entry "lost"'],
    [{ kind: 'total', key: { student: 'ada' }, value: -1 }, 'from 0 to 16'],
    [{ ...ITEM, value: { ...ITEM.value, points: -40 } }, 'from -4 to 4'],
    [use('ada'), 'There is no item "i"'],
    [{ kind: 'test', key: { test: 'three' }, value: 'drop' }, 'There is no test "three"'],
    [{ kind: 'grade', key: {}, value: 1 }, 'cannot be used'],
    [comment(' '), 'The text is empty'],
    [comment('x'.repeat(10_001)), 'The text is over 10000 characters. Shorten it.'],
  ]) {
    const refusal = { status: 400, error: expect.stringContaining(error) };
    expect(await desk.save('Robin', score('bo', 'style', 4), change)).toEqual(refusal);
  }
  expect((await desk.save(' ', score('bo', 'style', 4))).error).toContain('Give the marker a name');
  expect((await desk.post('changes', '{')).error).toContain('not JSON');
  expect((await desk.get('students/cy')).status).toBe(404);
  expect((await desk.get('students/bo')).history).toEqual([]);
  expect((await desk.post('changes', ' '.repeat(5_000_000))).status).toBe(413);
});

test('two desks share a folder, and a disagreement stays until it is settled with a reason', async () => {
  const one = await open();
  const other = await open(one.out);
  await Promise.all([
    one.save('Robin', score('ada', 'style', 1)),
    other.save('Sam', score('ada', 'style', 3)),
  ]);
  const { heads, row } = await one.get('students/ada');
  expect(heads).toHaveLength(2);
  expect(row.attention.join()).toMatch(/Robin.*Sam|Sam.*Robin/);
  const settle = (reason) => one.save('Robin', score('ada', 'style', 2, { replaces: heads, reason }));
  expect(await settle(undefined)).toMatchObject({ needsReason: true, error: expect.stringContaining('Sam') });
  await settle('We met halfway');
  expect((await other.get('students/ada')).row).toMatchObject({ score: 14, attention: [] });
});

test('a spreadsheet and a new run of batch are noticed', async () => {
  const desk = await open();
  await desk.get('class');
  writeFileSync(join(desk.out, 'marks-ta.csv'), 'id,style\nbo,3\n');
  expect(scores(await desk.get('class'))).toEqual({ ada: 12, bo: 3 });
  await rubricon([
    'batch',
    rubric,
    makeFolder({ 'ada/work.ts': RIGHT, 'bo/work.ts': RIGHT, 'cy/work.ts': WRONG }),
    '--out',
    desk.out,
  ]);
  expect(scores(await desk.get('class'))).toEqual({ ada: 12, bo: 15, cy: 0 });
});

test('while another run has the folder, reading works and a save says why it cannot', async () => {
  const desk = await open();
  await withLock(desk.out, async () => {
    // The wait for the lock passes at once.
    const { setTimeout: later } = globalThis;
    const hurry = vi
      .spyOn(globalThis, 'setTimeout')
      .mockImplementation((run, delay, ...rest) => later(run, delay === 25 ? 0 : delay, ...rest));
    onTestFinished(() => hurry.mockRestore());
    const refusal = await desk.save('Robin', score('ada', 'style', 4));
    expect(refusal).toEqual({ status: 423, error: expect.stringContaining('"rubricon batch"') });
    expect(scores(await desk.get('class')).ada).toBe(12);
  });
  expect(scores(await desk.save('Robin', score('ada', 'style', 4)))).toEqual({ ada: 16 });
});

test('a killed desk has lost nothing that it called saved', async () => {
  const out = copyClass();
  const desk = await startDesk(['desk', out, '--port', '0', '--marker', 'Robin']);
  onTestFinished(desk.kill);
  expect(desk.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
  expect((await desk.get('class')).marker).toBe('Robin');
  const saved = [];
  await Promise.allSettled(
    Array.from({ length: 30 }, async (_, id) => {
      const comment = { kind: 'comment', key: { student: 'bo', id: `${id}` }, value: { text: `Note ${id}` } };
      if (saved.push(...(await desk.save('Robin', comment)).entries) === 10) await desk.kill();
    }),
  );
  expect(saved.length).toBeGreaterThanOrEqual(10);
  expect((await (await open(out)).get('students/bo')).history).toEqual(expect.arrayContaining(saved));
});

test('the class is given only for the token, and only to the desk’s own page', async () => {
  const { origin, headers, get: call } = await open();
  for (const path of ['class', 'failures', 'students/ada', 'students/ada/preview'])
    expect((await call(path, { headers: {} })).status).toBe(401);
  for (const path of ['changes', 'publish'])
    expect((await call(path, { method: 'POST', headers: { Authorization: 'Bearer x' } })).status).toBe(401);
  const statusWith = (more) =>
    new Promise((resolve) =>
      get(`${origin}/api/class`, { headers: { ...headers, ...more } }, (answer) =>
        resolve(answer.resume().statusCode),
      ),
    );
  expect(await statusWith({ Origin: origin })).toBe(200);
  for (const more of [{ Host: 'localhost.invalid' }, { Origin: 'http://127.0.0.1:1' }, { Origin: 'null' }])
    expect(await statusWith(more)).toBe(403);

  const [previewStyle] = /'sha256-[^']+'/.exec((await call('students/ada/preview')).html);
  for (const path of ['/', '/api/class']) {
    const sent = Object.fromEntries((await fetch(origin + path)).headers);
    expect(sent).toMatchObject({ 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' });
    expect(sent['content-security-policy']).toContain(
      `default-src 'none'; script-src 'self'; style-src 'self' ${previewStyle} ${PAIR_STYLE_SOURCE};`,
    );
  }
});

test('a desk that cannot start says what to do', async () => {
  await expect(open(makeFolder())).rejects.toThrow(/no graded class.*rubricon batch/);
  const { out, origin } = await open();
  await expect(open(out, Number(new URL(origin).port))).rejects.toThrow('Give another --port');
  rmSync(join(out, 'class.json'));
  await expect(open(out)).rejects.toThrow(/Rubricon 0\.1.*rubricon batch/);
});
