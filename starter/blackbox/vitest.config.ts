import { defineConfig } from 'vitest/config';

// Each test is tagged with the line of the rubric that it counts toward.
const tags = [
  'misses',
  'invalid-rays',
  'hits',
  'deflections',
  'reflections',
  'hit-first',
  'detours',
  'ray-score',
  'guesses',
  'game-end',
  'display',
  'independence',
];

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    tags: tags.map((name) => ({ name })),
    silent: 'passed-only',
  },
});
