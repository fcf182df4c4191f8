import type { Passage } from '../model/marking.ts';
import type { SourceFiles } from '../model/source.ts';

/**
 * Where a passage is now, or null if its code has changed. Indentation does not count. In its own file the nearest
 * match is taken. If that file has gone, the code must be in just one place.
 */
export function findPassage(passage: Passage, files: SourceFiles): Passage | null {
  const { file, from, to, code } = passage;
  const wanted = linesOf(code).map((line) => line.trim());
  if (wanted.length > to - from + 1 && wanted.at(-1) === '') wanted.pop();
  const matches = (files.has(file) ? [file] : [...files.keys()]).flatMap((path) => {
    const lines = linesOf(files.get(path) ?? '');
    return lines.flatMap((_, at): Passage[] => {
      if (!wanted.every((line, offset) => lines[at + offset]?.trim() === line)) return [];
      const end = at + wanted.length;
      return [{ file: path, from: at + 1, to: end, code: lines.slice(at, end).join('\n') }];
    });
  });
  if (!files.has(file) && matches.length > 1) return null;
  return matches.sort((a, b) => Math.abs(a.from - from) - Math.abs(b.from - from))[0] ?? null;
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
