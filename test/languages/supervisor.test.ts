import { expect, test } from 'vitest';
import { supervisor } from '../../grader/languages/supervisor.ts';

/** A task that stays down, once it has failed, until it is reset. It first meets the `mishaps`, whatever its text. */
function fragile({ isDown = false, canRestart = true, mishaps = [] as string[] } = {}) {
  const supervise = supervisor(async () => {
    isDown = !canRestart;
  }, 20);
  const task = async (text: string) => {
    const fate = mishaps.shift() ?? text;
    if (fate === 'crash' || fate === 'hang') isDown = true;
    if (fate === 'hang') await new Promise(() => {});
    if (isDown) throw new Error('stopped');
    return text.toUpperCase();
  };
  return (text: string) => supervise(task, text, { milliseconds: 0 });
}

test('blames only the text that crashes the task', async () => {
  const outputs = await Promise.all(['a', 'crash', 'b'].map(fragile()));
  expect(outputs).toEqual(['A', undefined, 'B']);
});

test.each([
  ['hang', 'hang'],
  ['hang', 'crash'],
  ['crash', 'hang'],
])('a %s and then a %s are not blamed on the text, and stop no other', async (first, second) => {
  const run = fragile({ mishaps: [first, 'fine', second] });
  await expect(run('a')).rejects.toThrow('took more than');
  expect(await run('b')).toBe('B');
});

test('one timeout, as after a suspension, is tried again', async () => {
  expect(await fragile({ mishaps: ['hang'] })('a')).toBe('A');
});

test('does not blame a text for a process that was already down', async () => {
  expect(await fragile({ isDown: true })('a')).toBe('A');
});

test('throws when the task does not work at all', async () => {
  await expect(fragile({ isDown: true, canRestart: false })('a')).rejects.toThrow('does not work: stopped');
});
