// Lasting names for mutants. A name holds the whole change, so applying one needs no knowledge of the language.
import type { Mutant, MutantName } from '../model/mutant.ts';
import type { SourceFiles } from '../model/source.ts';

/** A name that no longer fits the files, and why not. */
export interface Stale {
  stale: string;
}

export function applyMutant(
  files: SourceFiles,
  { file, offset, original, replacement }: Mutant,
): SourceFiles {
  const text = files.get(file) ?? '';
  return new Map(files).set(file, text.slice(0, offset) + replacement + text.slice(offset + original.length));
}

export function nameMutant(files: SourceFiles, mutant: Mutant): MutantName {
  const { file, offset, original, replacement } = mutant;
  const text = files.get(file) ?? '';
  const before = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  const [after] = text.slice(offset + original.length).split('\n', 1);
  const from = trimmedLines(before + original + after);
  const starts = findLines(text, from);
  return {
    file,
    from: from.join('\n'),
    to: trimmedLines(before + replacement + after).join('\n'),
    ...(starts.length > 1 && { occurrence: `${starts.indexOf(mutant.line - 1) + 1} of ${starts.length}` }),
  };
}

/** Equal for names that mean the same mutant. */
export function mutantKey({ file, from, to, occurrence }: MutantName): string {
  return JSON.stringify([file, trimmedLines(from), trimmedLines(to), occurrence]);
}

/** The files with the named change made, and the line at which it begins. */
export function applyNamedMutant(
  files: SourceFiles,
  { file, from, to, occurrence }: MutantName,
): { files: SourceFiles; line: number } | Stale {
  const text = files.get(file);
  if (text === undefined) return { stale: `the reference has no file ${file}` };
  const wanted = trimmedLines(from);
  const starts = findLines(text, wanted);
  const shown = `\`${wanted[0]}\`${wanted.length > 1 ? ' and the lines after it' : ''}`;
  if (starts.length === 0) return { stale: `${file} no longer has ${shown}` };
  const [which = 1, total = 1] = occurrence?.split(' of ').map(Number) ?? [];
  const start = starts[which - 1];
  // With a copy more or fewer, the same number could mean another line.
  if (total !== starts.length || start === undefined)
    return { stale: `the number of places where ${file} has ${shown} is now ${starts.length}, not ${total}` };
  const lines = text.split('\n');
  lines.splice(start, wanted.length, to);
  return { files: new Map(files).set(file, lines.join('\n')), line: start + 1 };
}

function trimmedLines(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}

/** The index of each line at which `wanted` begins. */
function findLines(text: string, wanted: string[]): number[] {
  const lines = trimmedLines(text);
  return [...lines.keys()].filter((start) => wanted.every((line, index) => lines[start + index] === line));
}
