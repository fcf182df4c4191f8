import type { Entry } from '../model/entry.ts';

/** Why a person must look at a submission before it can have a mark. */
export class Refusal extends Error {
  override name = 'Refusal';
}

const LONGEST_NAME_SHOWN = 120;
const MOST_NAMES_SHOWN = 5;

/** A name that a student chose, fit to stand in a sentence: short, on one line, with no control codes. */
export function quote(name: string): string {
  const short = name.length > LONGEST_NAME_SHOWN ? `…${name.slice(-LONGEST_NAME_SHOWN)}` : name;
  return `"${short.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, '\ufffd')}"`;
}

export function quoteAll(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES_SHOWN).map(quote);
  if (names.length > shown.length) shown.push(`${names.length - shown.length} more`);
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export function notAFile({ path, kind }: Entry): Refusal {
  const what = kind === 'link' ? 'a symbolic link, and links are never followed' : 'not an ordinary file';
  return new Refusal(`${quote(path)} is ${what}. Hand in the real thing in its place.`);
}
