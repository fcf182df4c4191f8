import { expect, test } from 'vitest';
import { interfaceFor } from '../../../grader/languages/python/interface.ts';

const translation = { modules: {}, names: {}, errors: {}, returns: {}, camelCase: true };
const signature = (...parameters) => ({ parameters, required: 0, keywords: {}, returns: null });
const record = (fields) => ({ kind: 'TypedDict', module: 'game.py', fields, isPlain: false });

const hintsFor = (text: string) =>
  interfaceFor(new Map([['game.py', text]]), translation, {
    starter: { functions: { play: signature(['tuple', null], null) }, classes: {} },
    reference: {
      functions: {
        play: signature(['list', null], ['class', 'Setup']),
        secret_step: signature(['class', 'Secret']),
        'Quest.begin': signature(['float']),
      },
      classes: { Setup: record({ at: ['class', 'Place'] }), Place: record({}), Secret: record({}) },
    },
  });

test("the starter's hints decide, and the reference's fill the gaps", () => {
  expect(hintsFor('').functions.play).toEqual(signature(['tuple', null], ['class', 'Setup']));
});

test("a submission learns no name of the reference's that it has no use for", () => {
  expect(JSON.stringify(hintsFor('def play(): ...'))).not.toMatch(/secret|Quest/i);
  expect(Object.keys(hintsFor('').classes)).toEqual(['Setup', 'Place']);
  expect(hintsFor('class Quest:\n  def begin(self): ...').functions).toHaveProperty(['Quest.begin']);
});
