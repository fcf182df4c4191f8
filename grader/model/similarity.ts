// What a comparison of submissions is given, and what it finds. None of it changes a mark or reaches a student.
import type { SourceFiles } from './source.ts';

export interface Work {
  id: string;
  files: SourceFiles;
  /** The ids of its authors. Two works that share one are never compared. */
  authors: string[];
  /** It is not from this class: an earlier term's, a public solution or the reference. Two such are never compared. */
  isOutside?: true;
}

export interface Pair {
  a: string;
  b: string;
  /** From 0 to 1. */
  score: number;
  /** A person should read it. */
  lead: boolean;
}

export interface Comparison {
  /** Most alike first, with at least each submission's ten nearest. */
  pairs: Pair[];
  /** Sets of nearly identical work that too many share for any one pair to be a lead. */
  groups: string[][];
  /** The ids of work with too little code of its own to judge. */
  tooShort: string[];
  /** How many of all the class's pairs score in each fiftieth of the range, lowest first. */
  spread: number[];
}

/** Lines, counted from 1. */
export interface Lines {
  file: string;
  from: number;
  to: number;
}

/** Why two works look alike, for a person to judge. */
export interface Likeness {
  /** Longest first. */
  passages: { a: Lines; b: Lines }[];
  /** What both have and hardly anyone else does. */
  oddities: { kind: 'comment' | 'dead code' | 'name' | 'text'; text: string; a: Lines; b: Lines }[];
}
