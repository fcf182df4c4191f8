import type { SourceLocation } from './source.ts';

/** A construct to look for in the syntax tree. */
export interface StructureRule {
  construct: string;
  /** The name of the function or class to look in. */
  inside?: string;
}

export interface StructureSpec {
  required?: StructureRule[];
  banned?: StructureRule[];
  /** Tested criteria, of whose tests any one must pass. */
  testedBy?: string[];
}

/** What one rule found in a submission. */
export interface StructureFinding {
  kind: 'required' | 'banned';
  /** The construct in a student's words, such as "an `if` statement inside `shoot`". */
  description: string;
  /** A required construct was found in code that counts, or a banned one was not found. */
  met: boolean;
  /** Why a construct that is in the file does not count, such as "it never ran". */
  reason?: string;
  places: SourceLocation[];
}
