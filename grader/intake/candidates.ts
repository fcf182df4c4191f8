import { basename } from 'node:path/posix';
import type { Layout } from '../model/assignment.ts';
import type { Entry } from '../model/entry.ts';
import type { Language } from '../model/language.ts';
import { quote, quoteAll, Refusal } from './entry.ts';
import { isUntouched } from './layout.ts';
import { extensionOf, plainerNames, withExtension } from './names.ts';
import type { ReadText } from './texts.ts';

/** What one student handed in, before any file has a place. */
export interface HandedIn {
  language: Language;
  layout: Layout;
  entries: Entry[];
  read: ReadText;
}

/** An entry whose name suggests that it is the file for a place. */
export interface Candidate {
  entry: Entry;
  place: string;
  /** Where it would go: the place, with the entry's own kind of script. */
  path: string;
  /** Its name had something added, as in `game (1).ts`. */
  isDecorated: boolean;
}

export interface Choice extends Candidate {
  text: string;
  isEdited: boolean;
}

/** Every pairing of an entry with a place or a provided path, whatever folder the entry is in. */
export function findCandidates({ language, entries, layout }: HandedIn): Candidate[] {
  return entries.flatMap((entry) => {
    const name = plainerNames(entry.path).find((plainer) =>
      layout.placesNamed.has(language.fileKey(plainer)),
    );
    if (name === undefined) return [];
    const places = layout.placesNamed.get(language.fileKey(name)) ?? [];
    // `src/provided/index.ts` is the provided file, and not a student's `src/index.ts`.
    const provided = places.filter(
      (place) =>
        layout.provided.includes(place) && place.includes('/') && `/${entry.path}`.endsWith(`/${place}`),
    );
    return (provided.length > 0 ? provided : places).map((place) =>
      candidateFor(language, entry, place, name),
    );
  });
}

/** `name` is the one of the entry's plainer names that fits the place. */
export function candidateFor(language: Language, entry: Entry, place: string, name: string): Candidate {
  const isOtherScript = language.isSource(name) && extensionOf(name) !== extensionOf(place);
  const path = isOtherScript ? withExtension(place, extensionOf(name)) : place;
  return { entry, place, path, isDecorated: name !== basename(entry.path).toLowerCase() };
}

/**
 * Picks the file for one place: work before an untouched stub, then the expected kind of script (the
 * other may be compiled from it), then the plain name. Refuses to pick between equals that differ.
 */
export async function choose(
  handedIn: HandedIn,
  candidates: readonly Candidate[],
): Promise<Choice | undefined> {
  const choices: Choice[] = [];
  for (const candidate of candidates) choices.push(await examine(handedIn, candidate));
  const rankOf = ({ isEdited, path, place, isDecorated }: Choice): number =>
    Number(!isEdited) * 4 + Number(path !== place) * 2 + Number(isDecorated);
  const [best] = choices.sort((a, b) => rankOf(a) - rankOf(b));
  if (!best) return undefined;
  const rivals = choices.filter(
    (other) =>
      (best.isEdited && rankOf(other) === rankOf(best) && other.text !== best.text) ||
      differsOnlyInCase(other.entry.path, best.entry.path),
  );
  if (rivals.length === 0) return best;
  const names = quoteAll([best, ...rivals].map(({ entry }) => entry.path));
  throw new Refusal(`It is ambiguous which of ${names} is ${quote(best.place)}. Keep only one of them.`);
}

export async function examine({ layout, read }: HandedIn, candidate: Candidate): Promise<Choice> {
  const text = await read(candidate.entry);
  // The stub of another exercise, under the same name, is no work either.
  const namesakes = layout.placesNamed.get(layout.language.fileKey(basename(candidate.place))) ?? [];
  const isEdited = ![candidate.place, ...namesakes].some((place) => isUntouched(layout, place, text));
  return { ...candidate, text, isEdited };
}

function differsOnlyInCase(a: string, b: string): boolean {
  return a !== b && a.toLowerCase() === b.toLowerCase();
}
