import type { Failure } from './run.ts';
import type { SourceFiles, SourceLocation } from './source.ts';

/** Where the cause of a failure probably is. It draws on no hidden test but for whether that passed. */
export interface Suspect {
  /** A `slip` is a mistake seen in the source, an `error` is where the code stopped, and a `guess` comes from which code ran. */
  kind: 'slip' | 'error' | 'guess';
  /** For a guess, where the function starts. */
  location: SourceLocation;
  /** The function or method, unless the place is outside all of them. */
  name?: string;
  /** What is wrong and what to do next, in a student's words. */
  advice?: string;
}

/** Equal for suspects that are one and the same. */
export function suspectKey({ kind, location, name }: Suspect): string {
  return JSON.stringify([kind, location.file, location.line, name]);
}

/** What a language sees in the source of a submission that has failed tests. */
export interface Outline {
  /** The submission with a counter at each of `sites`. Line numbers are unchanged. */
  traced: SourceFiles;
  /** By site number. Sites in one function share their `owner`. `weight` is how much there is to get wrong. */
  sites: { owner: Suspect; weight: number }[];
  slips: Slip[];
  /** What a failure's own place and words point to, if that is in the student's own code. */
  explain(failure: Failure): Suspect | undefined;
}

export interface Slip {
  suspect: Suspect;
  /** The sites at which it does harm. Absent if it does so as the files load. */
  sites?: number[];
  /** A failure that mentions this name may be its doing, wherever that happened. */
  word?: string;
}
