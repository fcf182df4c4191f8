// Turns tokens into numbers: a gram is the hash of a few tokens in a row.
import type { Token } from './tokens.ts';

/** A token with its name, number or text blanked, which renaming cannot change. */
export const shapeOf = ({ kind, text }: Token): number =>
  hash(kind === 'keyword' || kind === 'mark' ? text : `#${kind[1]}`);

export const wordingOf = ({ text }: Token): number => hash(text);

function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

/** The gram that begins at each position. */
export function gramsOf(values: number[], length: number): Int32Array {
  const grams = new Int32Array(Math.max(0, values.length - length + 1));
  for (let at = 0; at < grams.length; at++) {
    let gram = length;
    for (let next = at; next < at + length; next++) {
      gram = Math.imul(gram ^ (values[next] ?? 0), 0x9e3779b1);
      gram ^= gram >>> 15;
    }
    grams[at] = gram;
  }
  return grams;
}
