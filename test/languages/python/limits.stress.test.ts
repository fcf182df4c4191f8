import { expect, test } from 'vitest';
import { build } from './harness.ts';

test('a file that would keep the compiler busy is an error of that file alone', async () => {
  // The compiler copies each `finally` body at least twice, so the work doubles with every level.
  const levels = Array.from({ length: 17 }, (_, depth) =>
    'try: f()\nfinally:'.replace(/^/gm, ' '.repeat(depth)),
  );
  const bomb = `${levels.join('\n')} ${'f();'.repeat(2000)}`;
  const { modules } = (await build({ 'bomb.py': bomb, 'main.py': 'x = 1' })).program;
  expect(modules['bomb.py'].syntaxError.message).toMatch(/too large or too deeply nested/);
  expect(modules['main.py']).toHaveProperty('code');
});
