import type { LanguageName } from './rubric.ts';

/** Text files by path. Paths are relative to the submission's root and use `/`. */
export type SourceFiles = ReadonlyMap<string, string>;

/** A place in a student's own file. Lines and columns count from 1. */
export interface SourceLocation {
  file: string;
  line: number;
  column?: number;
  /** The text of that line. */
  code?: string;
}

/** A student's work, read into memory. */
export interface Submission {
  /** The files that the rubric names, with the reference's provided files laid over them. */
  files: SourceFiles;
  /** The handed-in files that are not code, as they were saved, for code that reads files. */
  data?: ReadonlyMap<string, Uint8Array>;
  /** Every guess that was made while reading it, in words for the student. */
  notes: string[];
  /** The assignment's own, if left out. */
  language?: LanguageName;
}
