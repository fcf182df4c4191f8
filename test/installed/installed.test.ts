import { chmodSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder } from '../helpers/assignment.ts';

const NODES = [
  process.execPath,
  ...(process.env.RUBRICON_TEST_NODES?.split(delimiter).filter(Boolean) ?? []),
];
const NOBODY = 65534;
/** Root may write anywhere, so only another user finds the folder read-only. */
const USER = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** Both ways install the last commit. */
const SOURCES = {
  'a git URL': async () => `git+${pathToFileURL(PACKAGE_ROOT)}`,
  'a tarball': async () => {
    const cwd = makeFolder();
    await execa('git', ['clone', '--quiet', PACKAGE_ROOT, '.'], { cwd });
    await execa('npm', ['ci'], { cwd });
    await execa('npm', ['pack'], { cwd });
    return join(
      cwd,
      readdirSync(cwd).find((name) => name.endsWith('.tgz')),
    );
  },
};

describe.each(Object.keys(SOURCES))('installed from %s, read-only', (source) => {
  const project = join(
    makeFolder({ 'mon cours é/package.json': { private: true, type: 'module' } }),
    'mon cours é',
  );
  const installed = join(project, 'node_modules/rubricon');
  const attempt = join(installed, 'rubrics/ogopogo/samples/first-attempt');
  beforeAll(async () => {
    await execa('npm', ['install', await SOURCES[source]()], { cwd: project });
    chmodSync(join(project, '..'), 0o755);
    await execa('chmod', ['-R', 'a+rX,a-w', 'node_modules'], { cwd: project });
  });
  afterAll(() => execa('chmod', ['-R', 'u+w', project]));

  test.each(NODES.map((node, index) => [index, node]))(
    'every command works with Node number %i',
    async (_, node) => {
      const cwd = makeFolder();
      chmodSync(cwd, 0o777);
      const run = async (...args) =>
        (
          await execa(node, [join(project, 'node_modules/.bin/rubricon'), ...args], {
            cwd,
            input: 'help\n',
            ...USER,
          })
        ).stdout;
      expect(await run('list')).toContain('blackbox');
      expect(await run('doctor')).toContain('Isolation level');
      expect(await run('grade', 'ogopogo', attempt, '--format', 'junit')).toContain('Score: 89 / 100');
      expect(await run('play', 'ogopogo')).toContain('portage');
      await run('init', 'leap');
      expect(await run('verify', 'leap')).toContain('is sound');
      await run('sample-class', 'leap', 'class', '--students', '3');
      expect(
        await run('batch', 'leap', 'class/submissions.zip', '--gradebook', 'class/gradebook.csv'),
      ).toContain('3 graded');
      await run('starter', 'dungeon', 'kit.zip');
      await run('gradescope', 'blackbox', 'autograder.zip');
      for (const zip of ['kit.zip', 'autograder.zip'])
        expect(statSync(join(cwd, zip)).size).toBeGreaterThan(50_000);
    },
  );

  test('the built-in assignments are sound there', async () => {
    const { stdout } = await execa(join(project, 'node_modules/.bin/rubricon'), ['verify', 'dungeon'], {
      cwd: project,
    });
    expect(stdout).toContain('is sound');
  });

  test('Python is graded there, and in a kit that is made there', async () => {
    const cwd = makeFolder();
    const run = async (...args) =>
      (await execa(join(project, 'node_modules/.bin/rubricon'), args, { cwd })).stdout;
    expect((await execa('find', [installed, '-name', '__pycache__', '-o', '-name', '.*_cache'])).stdout).toBe(
      '',
    );
    await run('init', 'leap', '--template', 'python');
    expect(await run('grade', 'leap', 'leap/reference')).toContain('Score: 10 / 10');
    await run('starter', 'leap', 'kit');
    const kit = join(cwd, 'kit');
    cpSync(join(cwd, 'leap/reference'), kit, { recursive: true });
    await execa('npm', ['install'], { cwd: kit });
    expect((await execa('npm', ['test'], { cwd: kit })).stdout).toContain('4 of 4 tests passed');
  });

  test("the manual's library example runs, and is typed", async () => {
    const [, example] = /```js\n(.*?)```/s.exec(
      readFileSync(join(PACKAGE_ROOT, 'docs/reference/library.md'), 'utf8'),
    );
    writeFileSync(join(project, 'example.js'), example);
    expect((await execa(process.execPath, ['example.js', attempt], { cwd: project })).stdout).toContain(
      'Score: 89 / 100',
    );
    writeFileSync(
      join(project, 'typed.ts'),
      "import { loadRubric } from 'rubricon';\nconst points: string = loadRubric('x').criteria.length;",
    );
    const tsc = [
      join(project, 'node_modules/.bin/tsc'),
      ['--noEmit', '--strict', '--module', 'nodenext', 'typed.ts'],
    ];
    const { stdout } = await execa(...tsc, { cwd: project, reject: false });
    expect(stdout).toMatch(/^typed.ts\(2,7\).*'number' is not assignable to type 'string'\.$/);
  });
});
