import { expect, test, vi } from 'vitest';
import { startProgress } from '../../grader/cli/progress.ts';

function shown(isTTY, seconds) {
  vi.useFakeTimers({ toFake: ['performance'] });
  vi.stubEnv('TERM', 'xterm');
  let text = '';
  const progress = startProgress({ isTTY, write: (more) => (text += more) });
  vi.advanceTimersByTime(seconds * 1000);
  progress.show(1, 3);
  progress.clear();
  vi.useRealTimers();
  return text;
}

test('a terminal gets a bar that is wiped, and a log only an occasional line', () => {
  expect(shown(true, 0)).toBe(`\r${'█'.repeat(10)}${'░'.repeat(20)} 1 / 3\r\x1b[K`);
  expect([shown(false, 1), shown(false, 11)]).toEqual(['', 'Graded 1 of 3\n']);
});
