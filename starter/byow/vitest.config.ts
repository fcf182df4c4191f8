import { defineConfig } from 'vitest/config';

// Each test is tagged with the line of the rubric that it counts toward.
const tags = [
  'keys',
  'seeds',
  'walls',
  'connected',
  'hallways',
  'variety',
  'spawn',
  'movement',
  'hearts',
  'door',
  'combat',
  'enemies',
  'messages',
  'save',
];

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    tags: tags.map((name) => ({ name })),
    silent: 'passed-only',
  },
});
