// Turns tokens into numbers: a gram is the hash of a few tokens in a row.
import type { Token } from './tokens.ts';

/** A token with its name, number or text blanked, which renaming cannot change. */
export const shapeOf = ({ kind, text }: Token): number =>
  hash(kind === 'keyword' || kind === 'mark' ? text : `#${kind[1]}`);

export const wordingOf = ({ text }: Token): number => hash(text);

/** A token with only its name blanked. Numbers and texts are hard to change without changing the answer. */
export const literalOf = (token: Token): number =>
  token.kind === 'name' ? shapeOf(token) : wordingOf(token);

function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

/** How far back each name was last used, or 0. Renaming cannot change it, and it tells `a = a + b` from `a = b + c`. */
export function repeatsOf(tokens: Token[]): number[] {
  const lastUse = new Map<string, number>();
  return tokens.map(({ kind, text }, at) => {
    if (kind !== 'name') return 0;
    const distance = at - (lastUse.get(text) ?? at);
    lastUse.set(text, at);
    return distance;
  });
}

/** The gram that begins at each position. With `repeats`, a name used twice within a gram is part of it. */
export function gramsOf(values: number[], length: number, repeats?: number[]): Int32Array {
  const grams = new Int32Array(Math.max(0, values.length - length + 1));
  for (let at = 0; at < grams.length; at++) {
    let gram = length;
    for (let next = at; next < at + length; next++) {
      const distance = repeats?.[next] ?? 0;
      gram = Math.imul(gram ^ (values[next] ?? 0) ^ (distance <= next - at ? distance : 0), 0x9e3779b1);
      gram ^= gram >>> 15;
    }
    grams[at] = gram;
  }
  return grams;
}
