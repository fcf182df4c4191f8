import type { SourceLocation } from './source.ts';

/** A construct to look for in the syntax tree. `schema/structure.schema.json` lists them. */
export interface StructurePattern {
  construct: string;
  /** Narrows the construct to one name, or any of several. */
  name?: string | string[];
}

export type StructureRule = (StructurePattern | { anyOf: StructurePattern[] }) & {
  /** The name of the function, method or class to look in, such as `shoot` or `Game.shoot`. */
  inside?: string;
  /** Also look in the functions that `inside` calls. */
  throughCalls?: boolean;
  /** For a required rule. One if left out. */
  atLeast?: number;
  /** For a banned rule. None if left out. */
  atMost?: number;
  /** Count code that came with the starter too. */
  includeStarter?: boolean;
  /** What the report calls the construct. */
  description?: string;
};

export interface StructureSpec {
  required?: StructureRule[];
  banned?: StructureRule[];
  /** Tested criteria, of whose tests any one must pass. */
  testedBy?: string[];
}

export type FindingCode =
  'never-ran' | 'too-few-ran' | 'no-effect' | 'from-starter' | 'elsewhere' | 'unreadable' | 'broken';

/** What one rule found in a submission. */
export interface StructureFinding {
  kind: 'required' | 'banned';
  /** The construct in a student's words, such as "an `if` statement inside `shoot`". */
  description: string;
  /** A required construct was found in code that counts, or a banned one was not found. */
  met: boolean;
  /** Why a construct that is in the file does not count. A result from an older release may lack it. */
  code?: FindingCode;
  /** The same in a student's words, such as "it never ran in a test". */
  reason?: string;
  places: SourceLocation[];
}
