import type { SourceFiles } from './source.ts';

/** One small fault: a stretch of a file, and what takes its place. */
export interface Mutant {
  file: string;
  /** Where `original` begins, counted from 1. */
  line: number;
  /** Where `original` begins in the file's text. */
  offset: number;
  original: string;
  replacement: string;
  /** It changes only what a string says. */
  isString: boolean;
}

/** What an author writes to mean one mutant. It has no line number, so it survives edits elsewhere in the file. */
export interface MutantName {
  file: string;
  /** The whole of each line that the mutant changes, without indentation. */
  from: string;
  /** Those lines in the mutant. */
  to: string;
  /** Such as `2 of 3`, where the file has `from` more than once. */
  occurrence?: string;
}

export interface Mutation {
  /** In the order of the files, and then of the text. */
  mutants: Mutant[];
  /** Copies of the files that behave as they do, and report a mutant's index as a site when its code runs. */
  probed: SourceFiles;
}
