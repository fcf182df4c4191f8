import { defineConfig } from 'vitest/config';

// These load the machine, so they are not part of `npm test`.
export default defineConfig({
  test: { include: ['test/stress/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
