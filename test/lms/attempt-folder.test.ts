import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { latenessOf, parseLatePolicy } from '../../grader/lateness/lateness.ts';
import { openDownload } from '../../grader/lms/download/index.ts';
import { enrolClass } from '../../grader/roster/enrol.ts';
import { folderOf } from '../intake/support.ts';

const attempt = (folder, submittedAt = '2026-10-02T12:00:00Z') => ({
  folder,
  students: [{ id: '1001', name: 'Ash, Bo' }],
  submittedAt,
});
const folderWith = (index) =>
  folderOf({
    'attempts.json': JSON.stringify({ version: 1, ...index }),
    '1001/1/a.ts': '1',
    '1001/2/b.ts': '2',
  });
const open = (index) => openDownload(folderWith(index), { skip: [] });

test("the latest attempt is the hand-in, and the student's own due time counts", async () => {
  const attempts = [attempt('1001/2'), attempt('1001/1', '2026-10-02T13:00:00+05:00')];
  const download = await open({ attempts, due: { 1001: '2026-10-03T00:00:00Z' } });
  const [bo] = enrolClass(download, undefined).enrolments;
  expect((await bo.handIn.list()).map(({ path }) => path)).toEqual(['b.ts']);
  expect(bo.handIn.earlier.map(({ label }) => label)).toEqual(['1001/1']);
  const policy = parseLatePolicy({ due: '2026-10-01 20:00', zone: 'UTC' });
  const timing = { submitted: [], due: [], extension: [], lateExcused: [] };
  expect(latenessOf(policy, bo, { timing }).days).toBe(0);
  expect(latenessOf(policy, { ...bo, due: undefined }, { timing }).days).toBe(1);
});

test('nobody need have handed in', async () => {
  expect((await open({ attempts: [] })).handIns).toEqual([]);
});

test.each([
  [{ version: 2 }, 'a later Rubricon'],
  [{ attempts: [null] }, 'attempts[0].folder'],
  [{ attempts: [attempt('1001/../../x')] }, 'a path inside the download'],
  [{ attempts: [attempt('/x')] }, 'a path inside the download'],
  [{ attempts: [attempt('1001/1', '2026-02-30T10:00:00Z')] }, 'attempts[0].submittedAt'],
  [{ attempts: [], due: { 1001: 'Friday' } }, 'due["1001"]'],
])('%j is refused', async (index, words) => {
  await expect(open(index)).rejects.toThrow(words);
});

test('a link is not followed', async () => {
  const folder = folderWith({ attempts: [attempt('link/1')] });
  symlinkSync(folderOf({ '1/secret.ts': '' }), join(folder, 'link'));
  const [handIn] = (await openDownload(folder, { skip: [] })).handIns;
  expect(handIn.problem).toContain('not a folder in the download');
  expect(await handIn.list()).toEqual([]);
});
