import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

const guide = readFileSync(join(PACKAGE_ROOT, 'docs/guide/author.md'), 'utf8');

/** Writes the files that a section of the guide shows, runs its commands, and returns what they printed. */
async function follow(heading, extraCommands = []) {
  const section = guide.split('\n## ').find((text) => text.startsWith(heading));
  const blocks = [...section.matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)];
  const cwd = makeFolder(
    Object.fromEntries(blocks.filter(([, , path]) => path).map(([, , path, text]) => [path, text])),
  );
  const commands = blocks
    .filter(([, language]) => language === 'sh')
    .flatMap(([, , , text]) => text.trim().split('\n'));
  let printed = '';
  for (const command of [...commands, ...extraCommands]) {
    const { exitCode, stdout, stderr } = await rubricon(command.split(' ').slice(1), { cwd });
    expect(exitCode, `${command}\n${stdout}\n${stderr}`).toBe(0);
    printed += stdout;
  }
  return printed;
}

test('from an empty folder', async () => {
  const printed = await follow('From an empty folder', ['rubricon grade lakes lakes/reference']);
  expect(printed).toMatch(/Leap years is sound.*Score: 0 \/ 10.*Score: 110 \/ 100/s);
  expect(printed).not.toContain('warning');
});

test('from a Vitest project', async () => {
  expect(await follow('From a Vitest project')).toMatch(/Sums is sound.*Score: 6 \/ 10/s);
});

test('init leaves a folder that holds something alone', async () => {
  const { exitCode, stderr } = await rubricon(['init', makeFolder({ 'mine.txt': 'work' })]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('new or empty folder')]);
});
