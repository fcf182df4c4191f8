import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const FIXTURES = 'test/**/fixtures/**';
// These need the package registry, so they have a config of their own.
const INSTALLED = 'test/installed/**';
const INTEGRATION = 'test/**/*.integration.test.ts';
const STRESS = 'test/**/*.stress.test.ts';

// A file's name chooses its project. docs/internals/testing.md says what belongs in each.
export default defineConfig({
  test: {
    maxWorkers: '100%',
    env: { XDG_CACHE_HOME: resolve('node_modules/.cache') },
    // Each concurrent test starts several processes of its own.
    maxConcurrency: 2,
    // No test measures speed, so a busy machine must fail none.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [FIXTURES, INSTALLED, INTEGRATION, STRESS],
          // Starting a process for each file would take longer than its tests do.
          isolate: false,
          setupFiles: 'test/helpers/reset.ts',
        },
      },
      { extends: true, test: { name: 'integration', include: [INTEGRATION], exclude: [FIXTURES] } },
      {
        extends: true,
        test: {
          name: 'stress',
          include: [STRESS],
          exclude: [FIXTURES],
          testTimeout: 600_000,
          hookTimeout: 600_000,
          // These load the machine, so they run after all the others.
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
