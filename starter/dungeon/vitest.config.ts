import { defineConfig } from 'vitest/config';

// Each test is tagged with the line of the rubric that it counts toward.
const tags = [
  'reading',
  'errors',
  'rooms',
  'moves',
  'ending',
  'score-lost',
  'score-prize',
  'score-explore',
  'replay',
  'theme',
];

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    tags: tags.map((name) => ({ name })),
    silent: 'passed-only',
  },
});
