import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';

const NODES = [
  process.execPath,
  ...(process.env.RUBRICON_TEST_NODES?.split(delimiter).filter(Boolean) ?? []),
];
const PORTABLE = { RUBRICON_PORTABLE: '1' };
const assignment = (testSeconds) =>
  makeAssignment(
    {
      'solution/two.ts': 'export const first = () => 1; export const second = async (task) => task(2);',
      'two.test.ts': `import { expect, test } from 'vitest';
import { first, second } from './solution/two';
test('first', { tags: ['all'] }, () => expect(first()).toBe(1));
test('second', { tags: ['all'] }, async () => expect(await second((n) => [n])).toEqual([2]));`,
    },
    { limits: { testSeconds } },
  );
const hanging = () =>
  makeFolder({
    'two.ts': `import fs from 'node:fs';
export function first() { fs.writeFileSync('started', ''); for (;;) {} }
export const second = async (task) => task(2);`,
  });

describe.each(NODES.map((node, index) => [index, node]))('with Node number %i', (_, node) => {
  test.each([
    ['bubblewrap', 'bubblewrap', {}],
    ['unshare', 'unshare', {}],
    ['node', 'node', {}],
    ['auto', 'node', PORTABLE],
  ])('--isolation %s grades at level %s %j', async (asked, level, env) => {
    const out = makeFolder();
    const { stderr } = await rubricon(
      ['grade', assignment(0.3), hanging(), '--isolation', asked, '--out', out],
      { node, env },
    );
    expect(JSON.parse(readFileSync(join(out, 'result.json'), 'utf8'))).toMatchObject({
      score: 6,
      isolation: level,
    });
    expect(stderr.match(/without namespaces/g) ?? []).toHaveLength(level === 'node' ? 1 : 0);
  });
});

test('strict refuses to grade without namespaces', async () => {
  const out = makeFolder();
  const run = await rubricon(['grade', assignment(1), hanging(), '--isolation', 'strict', '--out', out], {
    env: PORTABLE,
  });
  expect([run.exitCode, readdirSync(out)]).toEqual([2, []]);
});

test('doctor names the level, and how to get a stronger one', async () => {
  const { stdout, exitCode } = await rubricon(['doctor'], { env: PORTABLE });
  expect(stdout).toMatch(/bubblewrap +does not work: .+\n +\S.+/);
  expect(stdout).toContain('Isolation level: node');
  expect(stdout).toMatch(/no permission model.*Work in Python cannot be graded here/s);
  expect(exitCode).toBe(0);
});

test('doctor says how to get Python, and does not fail for lack of it', async () => {
  const { stdout, exitCode } = await rubricon(['doctor'], { env: { RUBRICON_PYTHON: 'no-such-python' } });
  expect([stdout, exitCode]).toEqual([expect.stringContaining('Install Python 3.10 or later'), 0]);
});

test.each([
  ['SIGINT', 'auto'],
  ['SIGKILL', 'node'],
])('after %s at level %s, no process or scratch folder is left', async (signal, level) => {
  const temporary = makeFolder();
  const run = rubricon(['grade', assignment(60), hanging(), '--isolation', level, '--out', makeFolder()], {
    env: { TMPDIR: temporary },
  });
  const patience = { timeout: 30_000 };
  const files = () => readdirSync(temporary, { recursive: true });
  await vi.waitFor(() => expect(files().some((path) => path.endsWith('started'))).toBe(true), patience);
  const family = descendantsOf(run.pid);
  expect(family.length).toBeGreaterThan(1);
  run.kill(signal);
  await run;
  await vi.waitFor(() => expect([files(), family.filter(isRunning)]).toEqual([[], []]), patience);
});

function descendantsOf(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' '),
  );
  return children.filter(Boolean).flatMap((child) => [child, ...descendantsOf(child)]);
}

function isRunning(pid) {
  return existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}
