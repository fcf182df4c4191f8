// What staff are shown of a comparison, on its pages and at the desk, and what they say about it.
import type { Likeness, Pair } from './similarity.ts';

/** Somebody read a lead and found no reason to go on. */
export interface Dismissal {
  a: string;
  b: string;
  note: string;
  by: string;
  /** An ISO 8601 instant. */
  at: string;
  /** The digests of the two works that they read, in the order of `a` and `b`. */
  digests: [string, string];
}

export interface Lead extends Pair {
  dismissal?: Pick<Dismissal, 'note' | 'by' | 'at'>;
  /** `changed` is a dismissed lead that is open again, because one of the works is not what was read. */
  state: 'open' | 'changed' | 'dismissed';
}

export interface ListedLine {
  number: number;
  text: string;
  /** The passage that it is in, counted from 1. */
  passage?: number;
  /** The passages that start on it. */
  starts?: number[];
  isGiven?: true;
  isOdd?: true;
}

export interface ListedFile {
  path: string;
  /** A number stands for that many lines left out. */
  lines: (ListedLine | number)[];
}

/** One work of a pair, cut to a size that a browser can show. */
export interface Listing {
  files: ListedFile[];
  filesLeftOut: number;
}

export interface SideBySide extends Likeness {
  a: Listing;
  b: Listing;
  passagesLeftOut: number;
}
