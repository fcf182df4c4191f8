import { defineConfig } from 'vitest/config';

// These install packages from the registry and try three Nodes, so they are not part of `npm test`.
export default defineConfig({
  test: { include: ['test/installed/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
