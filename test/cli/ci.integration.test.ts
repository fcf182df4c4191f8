import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

const LEAP = join(PACKAGE_ROOT, 'templates/function');
const MEBIBYTE = 1024 * 1024;

async function onActions(files, args) {
  const cwd = makeFolder(files);
  const env = {
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: cwd,
    GITHUB_STEP_SUMMARY: join(cwd, 'summary'),
    GITHUB_OUTPUT: join(cwd, 'outputs'),
  };
  const { exitCode, all } = await rubricon(['grade', LEAP, ...args], { cwd, env, all: true });
  const commands = all.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
  return { cwd, exitCode, all, commands, read: (path) => readFileSync(join(cwd, path), 'utf8') };
}

test('annotates the student’s line, and prints none of their commands', async () => {
  const noise = JSON.stringify('\n  ::warning::mine\r::notice::mine ##[warning]mine');
  const source = `export function isLeap(year: number) {
  console.log(${noise}); console.error(${noise});
  throw new Error(${noise});
}`;
  const { exitCode, all, commands, read } = await onActions(
    { 'work/lab 1/src/index.ts': source, 'work/lab 1/src/##[warning]\n::notice::.ts': 'export {' },
    ['work', '--format', 'junit,gradescope', '--min-score', '0.5'],
  );
  expect(exitCode).toBe(1);
  expect(all).toContain('0 / 10, is below --min-score 0.5');
  expect(commands[0]).toMatch(/^::error file=work\/lab 1\/src\/index.ts,line=3,title=.*mine/);
  expect(commands.filter((line) => !line.startsWith('::error ') || line.includes('##['))).toEqual([]);
  expect(read('outputs')).toBe('score=0\nmax-score=10\nstatus=graded\n');
  expect(read('summary')).toBe(read('out/report.md'));
  expect(read('out/junit.xml')).toContain('<failure ');
  expect(JSON.parse(read('out/results.json')).score).toBe(0);
});

test('passes at exactly --min-score, and keeps a nearly full summary under its limit', async () => {
  const { cwd, exitCode, commands, read } = await onActions({ summary: '\n'.repeat(MEBIBYTE - 120) }, [
    join(LEAP, 'reference'),
    '--min-score',
    '10',
  ]);
  expect([exitCode, commands]).toEqual([0, []]);
  expect(statSync(join(cwd, 'summary')).size).toBeLessThanOrEqual(MEBIBYTE);
  expect(read('summary')).toMatch(/Score: 10 \/ 10.*cut short/s);
});

test('no mark is an empty output, and fails even --min-score 0', async () => {
  const { exitCode, commands, read } = await onActions({ 'work/##[error]\n::error::.zip': 'not a zip' }, [
    'work',
    '--min-score',
    '0',
  ]);
  expect(exitCode).toBe(1);
  expect(commands).toEqual([expect.stringMatching(/^::warning title=No mark yet::/)]);
  expect(read('outputs')).toMatch(/^score=\nmax-score=10\n/);
});

test.each([
  ['--format', 'tap', 'Choose from junit, gradescope'],
  ['--min-score', '70%', 'Give a number of points'],
])('refuses %s %s', async (option, value, message) => {
  const { exitCode, stderr } = await rubricon(['grade', LEAP, '.', option, value]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(message);
});
