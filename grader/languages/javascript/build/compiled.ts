import type { CompiledModule } from '../../../model/program.ts';
import type { Syntax } from '../files.ts';

export type Format = CompiledModule['format'];

/** All that a file's compiled form depends on. Its path plays no part. */
export interface Job {
  text: string;
  syntax: Syntax;
  format: Format;
}

/** Counted from 1, in UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

/** Code with its source map, which stays JSON text until a position is asked for. */
export interface Mapped {
  code: string;
  map: string;
}

export type Compiled = CompiledModule & Mapped;

/** Why a file did not compile, in the compiler's words. */
export interface Problem {
  text: string;
  at?: Position;
  /** Another place that bears on it, such as the first declaration of a name. */
  related?: Position;
  /** The file awaits at its top level, which only the `async` format can express. */
  awaits?: boolean;
}

export type CompileResult = Compiled | { problem: Problem };

export const TOO_COMPLEX = 'This file is too deeply nested or too complex to compile.';
