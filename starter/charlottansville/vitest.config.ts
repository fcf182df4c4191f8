import { defineConfig } from 'vitest/config';

// Each test is tagged with the line of the rubric that it counts toward.
const tags = ['warm-up', 'professor', 'dean', 'student', 'arrest', 'patrol', 'extension-runs'];

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    tags: tags.map((name) => ({ name })),
    silent: 'passed-only',
  },
});
