import { defineConfig } from 'vitest/config';

// Each test is tagged with the line of the rubric that it counts toward.
const tags = [
  'shores',
  'move',
  'full-circle',
  'portage',
  'grab',
  'item-limit',
  'help',
  'startle',
  'camera-single-use',
  'photograph',
  'random-parent',
];

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    tags: tags.map((name) => ({ name })),
    silent: 'passed-only',
  },
});
