// Finds the code that a person wrote among what they handed in, with no rubric to say where it is.
import { Refusal } from '../intake/entry.ts';
import { isInTestFolder } from '../intake/scope.ts';
import { textReader } from '../intake/texts.ts';
import { unpack } from '../intake/unpack.ts';
import { isSourceFile, languageOfFile } from '../languages/index.ts';
import type { Entry } from '../model/entry.ts';
import type { SourceFiles } from '../model/source.ts';
import { isComparable } from './engine/index.ts';

/** Under `src`, a folder with such a name is the student's own. */
const BUILD_OUTPUT = /^(?:(?!src\/)[^/]+\/)*?(?:build|out|target|vendor)\//i;

export interface Code {
  files: SourceFiles;
  /** Why each file or archive that was left out was. */
  problems: string[];
}

/** A starter is read whole, since a student may have moved any of it anywhere. */
export async function readCode(list: () => Promise<Entry[]>, { isWhole = false } = {}): Promise<Code> {
  const problems: string[] = [];
  const note = (error: unknown): undefined => {
    if (!(error instanceof Refusal)) throw error;
    problems.push(error.message);
  };
  const { entries = [], unopened = [] } = (await list().then(unpack).catch(note)) ?? {};
  const code = entries
    // Some LMSs take code only as text files.
    .map((entry) => ({ ...entry, path: entry.path.replace(/\.txt$/i, '') }))
    .filter(({ path }) => isComparable(path));
  const read = textReader({ isSource: isSourceFile });
  const paths = new Map<string, string>();
  // Smallest first, so that one huge file does not use up the limit. Two copies of a file count once.
  for (const entry of (isWhole ? code : ownWork(code)).toSorted((a, b) => a.size - b.size)) {
    const text = await read(entry).catch(note);
    if (text !== undefined && !paths.has(text)) paths.set(text, entry.path);
  }
  const texts = new Map(Array.from(paths, ([text, path]) => [path, text]));
  const files = new Map([...texts.keys()].sort().map((path) => [path, texts.get(path) ?? '']));
  return { files, problems: [...new Set([...unopened, ...problems])] };
}

/** What a tool made is left out, and then tests and configuration, unless that would leave nothing. */
function ownWork(entries: Entry[]): Entry[] {
  const paths = new Set<string | undefined>(entries.map(({ path }) => path));
  const without = (some: Entry[], isLeftOut: (path: string) => boolean): Entry[] => {
    const kept = some.filter(({ path }) => !isLeftOut(path));
    return kept.length > 0 ? kept : some;
  };
  const written = without(
    entries,
    (path) => BUILD_OUTPUT.test(path) || paths.has(languageOfFile(path).compiledFrom(path)),
  );
  return without(written, (path) => languageOfFile(path).isTestOrConfiguration(path) || isInTestFolder(path));
}
