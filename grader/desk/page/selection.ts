import { useState } from 'preact/hooks';
import type { Passage } from '../../model/marking.ts';
import type { FileView } from '../api.ts';

/** The open file, and the lines that are selected in it. */
export interface Selection {
  /** The student's own work comes first. */
  files: FileView[];
  file?: FileView;
  /** The end of the selection that moves, or 0. */
  line: number;
  passage?: Passage;
  show(path: string, line?: number, anchor?: number): void;
  select(line: number, extend?: boolean): void;
}

export const linesOf = (text: string) => text.replace(/\r?\n$/, '').split(/\r?\n/);
export const isUntouched = (file: FileView) => file.isProvided || file.text === file.starter;

/** Markers tend to read the same file of one student after another. */
let lastPath: string | undefined;

export function useSelection(all: FileView[]): Selection {
  const files = all.toSorted((a, b) => Number(isUntouched(a)) - Number(isUntouched(b)));
  const [{ path, line, anchor }, set] = useState({ path: lastPath, line: 0, anchor: 0 });
  const file = files.find((other) => other.path === path) ?? files[0];
  const lines = linesOf(file?.text ?? '');
  const within = (at: number) => Math.min(at, lines.length);
  const [from, to] = [within(Math.min(line, anchor)), within(Math.max(line, anchor))];
  return {
    files,
    file,
    line: within(line),
    passage:
      file && line > 0
        ? { file: file.path, from, to, code: lines.slice(from - 1, to).join('\n') }
        : undefined,
    show(path, line = 0, anchor = line) {
      lastPath = path;
      set({ path, line, anchor });
    },
    select: (next, extend) =>
      set({ path, line: within(next), anchor: extend && anchor ? anchor : within(next) }),
  };
}
