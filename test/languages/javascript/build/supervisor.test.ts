import { expect, test } from 'vitest';
import { supervisor } from '../../../../grader/languages/javascript/build/supervisor.ts';

/** A service that stays down, once it has failed, until it is reset. */
function fragile({ isDown = false, canRestart = true } = {}) {
  const supervise = supervisor({
    async run(input) {
      if (input === 'crash' || input === 'hang') isDown = true;
      if (input === 'hang') await new Promise(() => {});
      if (isDown) throw new Error('stopped');
      return input.toUpperCase();
    },
    async reset() {
      isDown = !canRestart;
    },
    harmless: () => 'harmless',
    deadlineMs: 20,
  });
  return (input) => supervise(input, { milliseconds: 0 });
}

test('blames only the input that crashes or hangs the service', async () => {
  const outputs = await Promise.all(['a', 'crash', 'b', 'hang', 'c'].map(fragile()));
  expect(outputs).toEqual(['A', undefined, 'B', undefined, 'C']);
});

test('does not blame an input for a service that was already down', async () => {
  expect(await fragile({ isDown: true })('a')).toBe('A');
});

test('throws when the service does not work at all', async () => {
  await expect(fragile({ isDown: true, canRestart: false })('a')).rejects.toThrow('does not work: stopped');
});
