import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';

// Only the reference's hint says that the point is a tuple, and the work cannot do without that.
const SOLVED = 'def is_home(point):\n    return point == (0, 0)\n';
const TERMINAL = `from map import is_home

def run(terminal):
    terminal.write(f"Home: {is_home((int(terminal.ask('East? ')), 0))}\\n")
`;
const FILES = {
  'solution/map.ts': 'export const isHome = ([x, y]: number[]) => x === 0 && y === 0;',
  'starter/map.ts': "export const isHome = (point: number[]): boolean => { throw new Error('TODO'); };",
  'starter/map.test.ts': `import { expect, test } from 'vitest'; import { isHome } from './map';
    test('the origin is home', { tags: ['all'] }, () => expect(isHome([0, 0])).toBe(true));
    test('north is away', { tags: ['all'] }, () => expect(isHome([0, 1])).toBe(false));`,
  'hidden.test.ts': `import { expect, test } from 'vitest'; import { isHome } from './solution/map';
    test('far', { tags: ['all', 'hidden'] }, () => expect(isHome([731905, 0])).toBe(false));`,
  'py/solution/map.py': `def private_helper(steps: tuple[int, int]) -> int:
    return abs(steps[0]) + abs(steps[1])

def is_home(point: tuple[int, int]) -> bool:
    return private_helper(point) == 0
`,
  'py/solution/terminal.py': TERMINAL,
  'py/starter/terminal.py': TERMINAL,
  'py/starter/map.py': 'def is_home(point):\n    raise NotImplementedError("not yet")\n',
  'py/starter/README.md': '# Map',
};
const rubric = makeAssignment(FILES, {
  starter: 'starter',
  files: ['map.ts'],
  suites: ['starter/map.test.ts', 'hidden.test.ts'],
  python: { reference: 'py/solution', starter: 'py/starter', provided: ['terminal.py'], play: 'terminal.py' },
});
const NO_NAMESPACES = { RUBRICON_PORTABLE: '1', GITHUB_ACTIONS: '', NO_COLOR: '1' };

describe('verify', () => {
  test('proves both languages', async () => {
    const { exitCode, stdout } = await rubricon(['verify', rubric]);
    expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/is sound.* in Python is sound/s)]);
  });

  test('with no Python, says so, and fails only if Python was asked for', async () => {
    const env = { RUBRICON_PYTHON: join(makeFolder(), 'absent') };
    expect(await rubricon(['verify', rubric], { env })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/is sound.*RUBRICON_PYTHON.*in Python was not proved/s),
    });
    expect((await rubricon(['verify', rubric, '--language', 'python'], { env })).exitCode).toBe(2);
  });
});

test('play runs the Python reference, and a submission by its files', async () => {
  const play = async (...args) => (await rubricon(['play', rubric, ...args], { input: '0\n' })).stdout;
  expect(await play('--language', 'python')).toContain('Home: True');
  const work = makeFolder({ 'map.py': 'def is_home(point):\n    return "never"\n' });
  expect(await play('--from', work)).toContain('Home: never');
});

describe("one student's way through a Python kit, with no namespaces", () => {
  const kit = join(makeFolder(), 'Zoë’s café (1)');
  const npm = (args, input = '') =>
    execa('npm', ['run', '-s', ...args], { cwd: kit, input, reject: false, env: NO_NAMESPACES });
  beforeAll(async () => {
    await rubricon(['starter', rubric, kit, '--language', 'python'], { reject: true });
  });

  test('it shows only Python, and holds nothing secret', async () => {
    const shown = readdirSync(kit).filter((name) => !name.startsWith('.'));
    expect(shown).toEqual(['README.html', 'README.md', 'map.py', 'package.json', 'terminal.py']);
    const found = await execa('grep', ['-rlE', 'private_helper|731905|=> x === 0', kit], { reject: false });
    expect([found.exitCode, found.stdout]).toEqual([1, '']);
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(kit, 'node_modules'), 'junction');
  });

  test('npm test explains a failure once', async () => {
    const { exitCode, stdout } = await npm(['test']);
    expect([exitCode, stdout.match(/NotImplementedError: not yet/g).length]).toEqual([1, 1]);
    expect(stdout).toContain('0 of 2 tests passed');
  });

  test("the command in the instructor's report shows that failure", async () => {
    writeFileSync(join(kit, 'map.py'), 'def is_home(point):\n    return 1 / 0\n');
    const out = makeFolder();
    await rubricon(['grade', rubric, kit, '--out', out]);
    const [, code] = /`npm run check -- --only (\w+)`/.exec(readFileSync(join(out, 'report.md'), 'utf8'));
    const { stdout, exitCode } = await npm(['check', '--', '--only', code]);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/"map\.py", line 2.*ZeroDivisionError/s)]);
  });

  test("the check has the reference's type hints, and the zip earns the rest", async () => {
    writeFileSync(join(kit, 'map.py'), SOLVED);
    expect((await npm(['check'])).stdout).toContain('Score so far: 8 / 12');
    expect((await npm(['play'], '3\n')).stdout).toContain('Home: False');
    expect((await npm(['submit'])).stdout).toContain('with 1 file:\n  map.py');
    const { stdout } = await rubricon(['grade', rubric, join(kit, 'submission.zip'), '--out', makeFolder()]);
    expect(stdout).toContain('Score: 12 / 12');
  });

  test("someone else's Python is not run unconfined", async () => {
    const { exitCode, stderr } = await npm(['check', '--', '--work', makeFolder({ 'map.py': SOLVED })]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('namespaces')]);
  });
});

describe('a platform grades Python, or says why it cannot', () => {
  const readResults = (job) => JSON.parse(readFileSync(join(job, 'results/results.json'), 'utf8'));

  test('Gradescope', async () => {
    const job = makeFolder({ 'submission/map.py': SOLVED });
    const { stderr } = await rubricon(['gradescope', rubric, join(job, 'autograder.zip')]);
    expect(stderr).toContain('allow namespaces');
    await execa('unzip', ['-q', 'autograder.zip', '-d', 'source'], { cwd: job });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(job, 'source/grader/node_modules'));
    await execa('source/run_autograder', { cwd: job });
    expect(readResults(job).score).toBe(12);
    const refused = await execa('source/run_autograder', { cwd: job, env: NO_NAMESPACES });
    expect(refused.stderr).toContain('namespaces');
    expect(readResults(job)).not.toHaveProperty('score');
    expect(readResults(job).output).toMatch(/not a zero.*cannot run work in your language/);
  });

  test('PrairieLearn', async () => {
    const made = join(makeFolder(), 'made');
    await rubricon(['prairielearn', rubric, made, '--image', 'made/up']);
    const job = join(made, 'question');
    mkdirSync(join(job, 'student'));
    writeFileSync(join(job, 'student/map.py'), SOLVED);
    const run = (env) =>
      execa('sh', [join(job, 'tests/run.sh')], { env: { RUBRICON_HOME: PACKAGE_ROOT, ...env } });
    await run({});
    expect(readResults(job)).toMatchObject({ gradable: true, score: 1 });
    expect((await run(NO_NAMESPACES)).stderr).toContain('namespaces');
    expect(readResults(job)).toEqual({
      gradable: false,
      format_errors: [expect.stringContaining('cannot run work in your language')],
    });
  });
});
