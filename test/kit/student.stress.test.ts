import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { readSubmission } from '../../grader/intake/arrange.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

// One student's way through a kit, in order, on the code path of Windows and macOS.
const kit = join(makeFolder(), 'Zoë’s café (1)');
const npm = (args, input = '') =>
  execa('npm', ['run', '-s', ...args], {
    cwd: kit,
    input,
    reject: false,
    env: { RUBRICON_PORTABLE: '1', GITHUB_ACTIONS: '', NO_COLOR: '1' },
  });

beforeAll(async () => {
  expect((await rubricon(['starter', 'ogopogo', kit])).exitCode).toBe(0);
});

test('before npm install, the check asks for it', async () => {
  expect(await npm(['check'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('npm install') });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(kit, 'node_modules'), 'junction');
});

test('the check survives an endless loop', async () => {
  writeFileSync(join(kit, 'src/index.ts'), 'while (true) {}');
  const { stdout, stderr, exitCode } = await npm(['check']);
  expect([exitCode, stderr]).toEqual([0, 'A test ran to its limit. Tests done: 24 of 24.']);
  expect(stdout).toContain('Score so far: 0 / 100');
  expect(JSON.parse(readFileSync(join(kit, 'out/result.json'), 'utf8')).tests[0].outcome).toBe('timeout');
});

test("the command in the instructor's report shows that failure in the kit", async () => {
  writeFileSync(join(kit, 'src/index.ts'), 'export const newGame = () => { throw new Error("not yet"); };');
  const out = makeFolder();
  await rubricon(['grade', 'ogopogo', kit, '--out', out]);
  const [, code] = /`npm run check -- --only (\w+)`/.exec(readFileSync(join(out, 'report.md'), 'utf8'));
  const { stdout, exitCode } = await npm(['check', '--', '--only', code]);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/^✗ .*Error: not yet.*src\/index\.ts:1/s)]);
});

test('submit warns of code that does not build', async () => {
  writeFileSync(join(kit, 'src/index.ts'), 'export function broken( {');
  expect(await npm(['submit'])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('src/index.ts:1 does not build'),
  });
});

test('a check that cannot run leaves no old score behind', async () => {
  const path = join(kit, '.rubricon/assignment.json');
  const baked = readFileSync(path);
  expect(existsSync(join(kit, 'out/report.html'))).toBe(true);
  writeFileSync(path, '{');
  expect((await npm(['check'])).exitCode).toBe(2);
  writeFileSync(path, baked);
  expect(['report.md', 'report.html'].filter((name) => existsSync(join(kit, 'out', name)))).toEqual([]);
});

test("npm test runs only the student's copy of the suite, by tag", async () => {
  cpSync(join(PACKAGE_ROOT, 'reference/ogopogo/src'), join(kit, 'src'), { recursive: true });
  const { stdout } = await npm(['test', '--', '--run', '--tags-filter=portage']);
  expect(stdout).toMatch(/Test Files +1 passed \(1\)\s+Tests +2 passed/);
});

test('play runs their game', async () => {
  const { stdout, stderr } = await npm(['play', '--', '--seed', '7'], 'help\n');
  expect([stdout, stderr]).toEqual([expect.stringContaining('portage'), '']);
});

test('the zip and the whole folder are the same submission to the instructor', async () => {
  expect((await npm(['submit'])).stdout).toMatch(/submission\.zip.*src\/index\.ts/s);
  const rubric = loadAssignment('ogopogo');
  const zip = await readSubmission(rubric, join(kit, 'submission.zip'));
  expect(zip.submission.notes).toEqual([]);
  expect(zip.submission.files.get('src/index.ts')).toBe(readFileSync(join(kit, 'src/index.ts'), 'utf8'));
  expect((await readSubmission(rubric, kit)).submission.files).toEqual(zip.submission.files);
});

test('a solution gets every checkable point, whatever became of test/ and tsconfig.json', async () => {
  for (const path of ['test/helpers.ts', 'test/mine.test.ts', 'tsconfig.json'])
    writeFileSync(join(kit, path), 'broken {');
  const { stdout } = await npm(['check']);
  for (const text of [stdout, readFileSync(join(kit, 'out/report.md'), 'utf8')]) {
    expect(text).toMatch(
      /Score so far: 74\.73 \/ 100.*here passes\. That is 69\.73 of the 100 points, and 5 of extra credit.*other 30\.27/s,
    );
    expect(text).not.toMatch(/✗|100%/);
  }
});
