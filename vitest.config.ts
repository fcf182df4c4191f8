import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/**/fixtures/**', 'test/installed/**', 'test/stress/**'],
    maxWorkers: '100%',
    // Each concurrent test starts several processes of its own.
    maxConcurrency: 2,
    // Many tests start real sandboxes, and none of them measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
