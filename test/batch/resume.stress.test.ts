import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';
import { REQUIRES_ISOLATION } from '../helpers/requirements.ts';
import { HALF, makeSums, RIGHT } from './sums.ts';

const IDS = Array.from({ length: 16 }, (_, number) => `s${10 + number}`);
const folder = makeFolder(
  Object.fromEntries(IDS.map((id, number) => [`${id}/sums.ts`, `${number % 2 ? HALF : RIGHT}// ${id}\n`])),
);
const rubric = makeSums();
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', folder]).status === 0;

function expectWhole(out) {
  const rows = readFileSync(join(out, 'grades.csv'), 'utf8').trim().split('\n').slice(1);
  expect(rows.map((row) => row.split(',').slice(2, 4).join())).toEqual(
    IDS.map((_, number) => (number % 2 ? 'graded,4' : 'graded,8')),
  );
  expect(readdirSync(join(out, 'feedback'))).toEqual(IDS.flatMap((id) => [`${id}.html`, `${id}.md`]));
  expect(readdirSync(out, { recursive: true }).filter((name) => /\.\d+$/.test(name))).toEqual([]);
}

test.each(['SIGINT', 'SIGKILL'])('after %s the same command finishes the job', async (signal) => {
  const out = makeFolder();
  const args = ['batch', rubric, folder, '--out', out, '--jobs', '1'];
  const stopped = rubricon(args);
  await vi.waitUntil(() => existsSync(join(out, 'students/s10/result.json')), {
    timeout: 100_000,
    interval: 5,
  });
  stopped.kill(signal);
  await stopped;
  const done = readdirSync(join(out, 'evidence')).filter((name) => name.endsWith('.json')).length;
  expect(existsSync(join(out, '.lock'))).toBe(signal === 'SIGKILL');
  expect(done).toBeLessThan(IDS.length);
  expect((await rubricon(args)).stdout).toContain(`The tests ran on ${IDS.length - done} submission`);
  expectWhole(out);
});

test.runIf(canMount || REQUIRES_ISOLATION)(
  'on a full disk it stops with the cause, and finishes once there is room',
  async () => {
    const [disk, copy] = [makeFolder(), makeFolder()];
    const script = `mount -t tmpfs -o size=120k none "$DISK"; "$@"; echo "exit $?"
    mount -o remount,size=8m "$DISK"; "$@" && cp -r "$DISK/." "$COPY"`;
    const command = [
      process.execPath,
      join(PACKAGE_ROOT, 'bin/rubricon.js'),
      'batch',
      rubric,
      folder,
      '--out',
      disk,
    ];
    const { stdout, stderr } = await execa('unshare', ['-rm', 'sh', '-c', script, 'sh', ...command], {
      env: { DISK: disk, COPY: copy },
    });
    expect(stderr).toContain('Free some space and run the same command again.');
    expect(stdout).toContain('exit 2');
    expect(Number(/ran on (\d+)/.exec(stdout)[1])).toBeLessThan(IDS.length);
    expectWhole(copy);
  },
);
