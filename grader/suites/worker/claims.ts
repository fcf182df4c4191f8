// What each failed assertion claimed. Its message has the values only as JavaScript, and cut short.
import type { Claim } from '../../model/notation.ts';
import { isObject } from '../../protocol/properties.ts';
import { clip } from '../../support/words.ts';

/** Either text may quote the submission's values at any length. */
const MAX_TEXT = 1500;

const claims = new WeakMap<object, Claim>();

/** `flag` reads a flag of Chai's assertion, and `args` are those of its `assert`. */
export function noteClaim(error: unknown, flag: (name: string) => unknown, args: unknown[]): void {
  const [, words, negatedWords, expected, actual] = args;
  const template = flag('negate') ? negatedWords : words;
  const [subject, preface] = [flag('object'), flag('message')];
  if (!isObject(error) || typeof template !== 'string') return;
  claims.set(error, {
    ...(typeof preface === 'string' && { preface: clip(preface, MAX_TEXT) }),
    template: clip(template, MAX_TEXT),
    values: { this: subject, act: args.length > 4 ? actual : subject, exp: expected },
  });
}

export function claimOf(error: object): Claim | undefined {
  const { code, generatedMessage, operator, actual, expected } = error as Record<string, unknown>;
  const equality =
    code === 'ERR_ASSERTION' && generatedMessage === true && /^(not)?\w*equal$/i.exec(String(operator));
  if (!equality) return claims.get(error);
  const template = `expected #{this} ${equality[1] ? 'not ' : ''}to equal #{exp}`;
  return { template, values: { this: actual, act: actual, exp: expected } };
}
