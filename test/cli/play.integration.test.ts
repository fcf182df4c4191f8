import { expect, test } from 'vitest';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

test('plays the reference from piped input, and ends with it', async () => {
  const { stdout, stderr, exitCode } = await rubricon(['play', 'ogopogo', '--seed', '1'], {
    input: 'HELP\r\nleft\n',
  });
  expect(stdout).toContain('portage');
  expect(stdout).toMatch(/southeast/i);
  expect([exitCode, stderr]).toEqual([0, '']);
});

test('plays a submission, keeps its text as text, and points at the line that threw', async () => {
  const source = `export function play(ask) {\n  console.log('\\x1b]0;title\\x07', ask('> '));\n  null.oops;\n}`;
  const from = makeFolder({ 'src/index.ts': source });
  const { stdout, stderr } = await rubricon(['play', 'ogopogo', '--from', from], { input: 'hello\n' });
  expect(stdout).toContain('\\x1b]0;title\\x07 hello');
  expect(stderr).toContain('src/index.ts:3: null.oops;');
});

test('stops a game that ignores the end of its input', async () => {
  const from = makeFolder({ 'src/index.ts': "export function play(ask) { for (;;) ask('> '); }" });
  const { stderr } = await rubricon(['play', 'ogopogo', '--from', from], { input: '' });
  expect(stderr).toContain('kept asking');
});

test('a word that the game does not know is wrong usage, and lists the choices', async () => {
  const { stderr, exitCode } = await rubricon(['play', 'dungeon', 'nowhere'], { input: '' });
  expect(stderr).toMatch(/"nowhere".*Dungeons: /s);
  expect(exitCode).toBe(2);
});
