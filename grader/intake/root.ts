import type { Entry } from '../model/entry.ts';
import { type Candidate, type Choice, examine, type HandedIn } from './candidates.ts';
import { quote, Refusal } from './entry.ts';
import { folderOf } from './names.ts';

/** The submission's folder `from` is the project's folder `to`. Each is empty or ends in `/`. */
export interface Root {
  from: string;
  /** Empty unless the project's own outer folders were left behind, as when only `src` is handed in. */
  to: string;
}

/** A way to read the submission as a project, with the code that it would put in known places. */
interface Reading extends Root {
  choices: Choice[];
  work: Choice[];
}

export interface FoundProject {
  root: Root;
  /** Folders inside the root that hold another copy of the project. */
  copies: string[];
}

/** Finds the project by the names of its files. Refuses to pick between two versions of the work. */
export async function findRoot(
  handedIn: HandedIn,
  candidates: readonly Candidate[],
): Promise<FoundProject | undefined> {
  const [best, ...others] = (await readingsOf(handedIn, candidates)).sort(byLikelihood);
  if (!best) return undefined;
  const copies: string[] = [];
  for (const other of others) {
    // `src/util/index.ts` is a part of the project, and not a second `src/index.ts`.
    const isPart = ({ entry }: Choice): boolean =>
      other.from !== best.from && handedIn.layout.takes(pathIn(best, entry) ?? '.');
    const clash = other.work.find((choice) => !isPart(choice) && contradicts(best, choice));
    if (!clash) continue;
    if (!other.from.startsWith(best.from) || other.work.length > best.work.length) {
      const ours = best.work.find(({ place }) => place === clash.place) ?? clash;
      throw new Refusal(
        `It is ambiguous which copy of the project to grade: ${quote(ours.entry.path)} and ` +
          `${quote(clash.entry.path)} differ. Keep only one copy.`,
      );
    }
    if (other.from !== best.from) copies.push(other.from);
  }
  return { root: { from: best.from, to: best.to }, copies };
}

/** An entry's path in the project, if it lies under the root. */
export function pathIn({ from, to }: Root, { path }: Entry): string | undefined {
  return path.startsWith(from) ? to + path.slice(from.length) : undefined;
}

async function readingsOf(handedIn: HandedIn, candidates: readonly Candidate[]): Promise<Reading[]> {
  const { language } = handedIn;
  const { places } = handedIn.layout;
  const landmarks = places.some(language.isWork) ? places.filter(language.isWork) : places;
  const readings = new Map<string, Reading>();
  const known = candidates.filter(({ place }) => landmarks.includes(place));
  // Students move their tests more freely than their code, so tests show the root only where there is no code.
  const code = known.filter(({ place }) => !handedIn.layout.isOwnTest(place));
  for (const candidate of code.length > 0 ? code : known) {
    const root = rootFor(candidate);
    const key = JSON.stringify(root);
    const reading = readings.get(key) ?? { ...root, choices: [], work: [] };
    const choice = await examine(handedIn, candidate);
    reading.choices.push(choice);
    if (choice.isEdited && !reading.work.some(({ place }) => place === choice.place))
      reading.work.push(choice);
    readings.set(key, reading);
  }
  return [...readings.values()];
}

/** What is left of the two paths once the folders that they end with in common are taken off. */
function rootFor({ entry, place }: Candidate): Root {
  const from = folderOf(entry.path).match(/[^/]+\//g) ?? [];
  const to = folderOf(place).match(/[^/]+\//g) ?? [];
  while (to.length > 0 && from.at(-1)?.toLowerCase() === to.at(-1)?.toLowerCase()) {
    from.pop();
    to.pop();
  }
  return { from: from.join(''), to: to.join('') };
}

function byLikelihood(a: Reading, b: Reading): number {
  const depth = (folder: string): number => folder.split('/').length;
  return (
    Number(b.work.length > 0) - Number(a.work.length > 0) ||
    Number(a.to !== '') - Number(b.to !== '') ||
    depth(a.from) - depth(b.from) ||
    depth(a.to) - depth(b.to) ||
    b.work.length - a.work.length ||
    b.choices.length - a.choices.length
  );
}

/** Whether the reading has work of its own for the same place that differs. */
function contradicts(reading: Reading, other: Choice): boolean {
  const own = reading.choices.filter(({ place, isEdited }) => place === other.place && isEdited);
  const isCompiledCopy = other.path !== other.place && own.some(({ path }) => path === other.place);
  return own.length > 0 && !isCompiledCopy && own.every(({ text }) => text !== other.text);
}
