import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { runBatch, runPublish } from '../../grader/batch/batch.ts';
import { withRepository } from '../../grader/batch/commits/repository.ts';
import { runCourse } from '../../grader/course/course.ts';
import { loadCourse } from '../../grader/course/file.ts';
import { folderOf } from '../intake/support.ts';
import { HALF, makeSums, RIGHT } from './sums.ts';

const LATE_POLICY = { due: '2026-10-01 20:00', zone: 'UTC', latePenalty: '1' };
const [EARLY, ON_TIME, LATE] = ['2026-09-30T10:00:00Z', '2026-10-01T20:00:00Z', '2026-10-02T10:00:00Z'];
const assignment = loadAssignment(makeSums());

const scoresOf = ({ summaries }) =>
  Object.fromEntries(summaries.map(({ student, score, status }) => [student.id, score ?? status]));
const batchInto =
  (out) =>
  (source, options = {}) =>
    runBatch(assignment, source, { out, jobs: 1, isolation: 'auto', ...options });

function attemptsOf(rows) {
  const attempts = rows.map(([id, submittedAt], at) => ({
    folder: `${id}/${at}`,
    students: [{ id, name: id }],
    submittedAt,
  }));
  const files = rows.map(([id, , text], at) => [`${id}/${at}/sums.ts`, text]);
  return folderOf({
    'attempts.json': JSON.stringify({ version: 1, attempts }),
    ...Object.fromEntries(files),
  });
}

test('every policy picks among all the attempts ever seen', async () => {
  const out = join(folderOf({}), 'out');
  const batch = batchInto(out);
  const first = attemptsOf([
    ['ada', EARLY, RIGHT],
    ['ada', ON_TIME, HALF],
    ['bo', ON_TIME, HALF],
  ]);
  const latest = await batch(first, LATE_POLICY);
  expect([scoresOf(latest), latest.runCount]).toEqual([{ ada: 4, bo: 4 }, 2]);
  expect(scoresOf(await runPublish({ out, attempt: 'best' }))).toEqual({ ada: 'needs-attention', bo: 4 });

  const second = attemptsOf([
    ['ada', LATE, HALF],
    ['bo', LATE, RIGHT],
  ]);
  expect(scoresOf(await batch(second))).toEqual({ ada: 8, bo: 7 });
  for (const path of ['feedback/ada.md', 'staff/ada.html'])
    expect(readFileSync(join(out, path), 'utf8')).toMatch(
      /You made 3 attempts. Attempt 1 .* better automatic score/,
    );
  expect((await batch(second)).runCount).toBe(0);

  expect(scoresOf(await runPublish({ out, attempt: 'on-time' }))).toEqual({ ada: 4, bo: 4 });
  writeFileSync(join(out, 'marks-extra.csv'), 'id,extension\nbo,1\n');
  expect(scoresOf(await runPublish({ out }))).toEqual({ ada: 4, bo: 8 });
  expect(scoresOf(await batch(attemptsOf([['bo', LATE, RIGHT]]), { attempt: 'latest' }))).toEqual({ bo: 8 });
  expect(scoresOf(await batch(second))).toEqual({ ada: 3, bo: 8 });
  expect(scoresOf(await batch(second, { attempt: 'best' }))).toEqual({ ada: 8, bo: 8 });
}, 120_000);

test('downloads with no times make an attempt only of new work', async () => {
  const out = join(folderOf({}), 'out');
  const batch = batchInto(out);
  for (const text of [RIGHT, HALF, HALF]) await batch(folderOf({ 'ada/sums.ts': text, 'bo/sums.ts': HALF }));
  expect(scoresOf(await runPublish({ out, attempt: 'best' }))).toEqual({ ada: 8, bo: 4 });
  expect(readFileSync(join(out, 'feedback/ada.md'), 'utf8')).toContain('You made 2 attempts');
  expect(readFileSync(join(out, 'feedback/bo.md'), 'utf8')).not.toContain('attempts');
}, 120_000);

function git(cwd, args, date = EARLY) {
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1', GIT_COMMITTER_DATE: date };
  const who = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.invalid'];
  return execFileSync('git', [...who, ...args], { cwd, env, stdio: 'pipe' })
    .toString()
    .trim();
}

function cloneAt(path, commits) {
  mkdirSync(path, { recursive: true });
  git(path, ['init']);
  for (const [date, text, name = 'sums.ts'] of commits) {
    writeFileSync(join(path, name), text);
    git(path, ['add', '.']);
    git(path, ['commit', '-m', 'Work'], date);
  }
  return path;
}

test("a clone is graded at the student's own due time, and one with nothing by then needs a person", async () => {
  const clones = folderOf({});
  const improving = [
    [EARLY, 'Hello', 'README.md'],
    [ON_TIME, HALF],
    [LATE, RIGHT],
  ];
  git(cloneAt(join(clones, 'ada'), improving), ['gc']);
  cloneAt(join(clones, 'bo'), improving);
  cloneAt(join(clones, 'cy'), [[LATE, RIGHT]]);
  cloneAt(join(clones, 'di'), [improving[0], improving[2]]);
  const out = folderOf({ 'marks-extra.csv': 'id,extension\nbo,1\n' });
  const outcome = await batchInto(out)(clones, { ...LATE_POLICY, commit: 'deadline' });
  expect(scoresOf(outcome)).toEqual({ ada: 4, bo: 8, cy: 'needs-attention', di: 'needs-attention' });
  expect(outcome.notices.join()).toContain("A student can set a commit's date");
  expect((await batchInto(out)(clones)).runCount).toBe(0);
}, 120_000);

test("a course picks attempts and commits by each student's section and extra time", async () => {
  const clones = folderOf({});
  const history = [
    [ON_TIME, HALF],
    [LATE, RIGHT],
  ];
  const ids = ['ada', 'bo', 'cy'];
  for (const id of ids) cloneAt(join(clones, id), history);
  const attempts = attemptsOf(ids.flatMap((id) => history.map((one) => [id, ...one])));
  const lab = { assignment: assignment.path, due: LATE_POLICY.due, sections: { Friday: '2026-10-02 20:00' } };
  const home = folderOf({
    'roster.csv': 'id,name,section\nada,ada,Thursday\nbo,bo,Friday\ncy,cy,Thursday\n',
    'course.json': JSON.stringify({
      version: 1,
      title: 'Sums',
      roster: 'roster.csv',
      zone: 'UTC',
      slipDays: 1,
      latePenalty: 5,
      accommodations: [{ student: 'cy', extraTime: '1d' }],
      assignments: [
        { ...lab, id: 'clones', submissions: clones, commit: 'deadline' },
        { ...lab, id: 'on-time', submissions: attempts, attempt: 'on-time' },
        { ...lab, id: 'with-a-slip-day', submissions: attempts, attempt: 'best' },
        { ...lab, id: 'with-none-left', submissions: attempts, attempt: 'best' },
      ],
    }),
  });
  const options = { out: join(home, 'out'), jobs: 1, isolation: 'auto' };
  const { graded, rows } = await runCourse(loadCourse(join(home, 'course.json')), options);
  expect(graded.map(({ outcome }) => scoresOf(outcome))).toEqual(
    [4, 4, 8, 4].map((ada) => ({ ada, bo: 8, cy: 8 })),
  );
  expect(rows.map(({ slipDaysLeft }) => slipDaysLeft)).toEqual([0, 1, 1]);
}, 120_000);

const oldestText = (clone) =>
  withRepository(clone, async ({ history, filesAt }) => {
    const files = (await filesAt((await history()).at(-1)))();
    return Buffer.from(await files.find(({ path }) => path === 'sums.ts').read()).toString();
  });

test('settings, hooks, filters and replacements in a clone do nothing', async () => {
  const home = folderOf({});
  const clone = cloneAt(join(home, 'ada'), [
    [EARLY, HALF],
    [LATE, RIGHT],
  ]);
  git(clone, [
    'replace',
    git(clone, ['rev-parse', 'HEAD~:sums.ts']),
    git(clone, ['rev-parse', 'HEAD:sums.ts']),
  ]);
  const [trap, sprung] = [join(home, 'trap'), join(home, 'sprung')];
  for (const path of [
    trap,
    ...['post-checkout', 'post-index-change'].map((name) => join(clone, '.git/hooks', name)),
  ])
    writeFileSync(path, `#!/bin/sh\ntouch "${sprung}"\n`, { mode: 0o755 });
  writeFileSync(
    join(home, 'included'),
    `[core]\nfsmonitor = ${trap}\npager = ${trap}\n[filter "x"]\nsmudge = ${trap}\nclean = ${trap}\n[diff "x"]\ntextconv = ${trap}\n`,
  );
  appendFileSync(join(clone, '.git/config'), `[include]\npath = ${join(home, 'included')}\n`);
  writeFileSync(join(clone, '.git/info/attributes'), '* filter=x diff=x\n');
  expect(await oldestText(clone)).toBe(HALF);
  expect(existsSync(sprung)).toBe(false);
  // The trap is live for a Git that runs there.
  git(clone, ['status']);
  expect(existsSync(sprung)).toBe(true);
});

const takeAway = (name, inPlace) => (dotGit, away) => {
  renameSync(join(dotGit, name), away);
  inPlace(join(dotGit, name), away);
};
const link = (path, away) => symlinkSync(away, path);

test.each([
  ['a link for .git', takeAway('.', link)],
  ['a .git file', takeAway('.', (path, away) => writeFileSync(path, `gitdir: ${away}\n`))],
  ['a link for the objects', takeAway('objects', link)],
  ['a link for the refs', takeAway('refs', link)],
  [
    'alternates',
    takeAway('objects', (path, away) => {
      mkdirSync(join(path, 'info'), { recursive: true });
      writeFileSync(join(path, 'info/alternates'), away);
    }),
  ],
  [
    'a promisor remote',
    takeAway('objects', (path, away) => {
      mkdirSync(path);
      const remote = `[remote "origin"]\nurl = ${away}\npromisor = true\nuploadpack = touch ${away}.sprung #\n`;
      appendFileSync(join(path, '../config'), `[extensions]\npartialClone = origin\n${remote}`);
    }),
  ],
])('%s leads nowhere', async (_, lay) => {
  const home = folderOf({});
  const clone = cloneAt(join(home, 'ada'), [[EARLY, RIGHT]]);
  lay(join(clone, '.git'), join(home, 'away'));
  await expect(oldestText(clone)).rejects.toMatchObject({ name: 'Refusal' });
  expect(existsSync(join(home, 'away.sprung'))).toBe(false);
});
