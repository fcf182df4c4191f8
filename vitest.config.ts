import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/**/fixtures/**', 'test/installed/**'],
    maxWorkers: '100%',
    // Many tests start real sandboxes, and none of them measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
