import { expect, test } from 'vitest';
import { GAME, gameRubric, IO, rubricOf, STUB } from '../intake/support.ts';

test('a broad glob takes no suite, test, test helper or configuration', () => {
  const left = [
    'checks.ts',
    'leap.test.ts',
    'leap.spec.ts',
    'test/oracle.ts',
    'vitest.config.ts',
    'package.json',
    'rubric.json',
    'node_modules/x/index.ts',
    'drafts/leap.ts',
  ];
  const taken = ['game.config.ts', 'leap.ts', 'lib/rules.json'];
  const rubric = rubricOf({
    reference: Object.fromEntries([...left, ...taken].map((path) => [path, ''])),
    files: ['**/*.ts', '**/*.json', '!drafts/**'],
    suites: ['checks.ts'],
  });
  expect([...rubric.referenceFiles.keys()]).toEqual(taken);
});

test("the starter has the reference's provided files", () => {
  expect(Object.fromEntries(gameRubric.starterFiles)).toEqual({ 'src/game.ts': STUB, 'src/io.ts': IO });
});

test('a provided file is read even if no glob matches it, and no starter is an empty one', () => {
  const reference = { 'game.ts': `\ufeff${GAME.replaceAll('\n', '\r\n')}`, 'io.ts': IO };
  const rubric = rubricOf({ reference, files: ['game.ts'], provided: ['io.ts'] });
  expect(Object.fromEntries(rubric.referenceFiles)).toEqual({ 'game.ts': GAME, 'io.ts': IO });
  expect(rubric.starterFiles.size).toBe(0);
});
