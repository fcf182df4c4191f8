// What the grader asks of a programming language. Only `languages/<name>/` knows the answers.

import type { Program } from './program.ts';
import type { Rubric } from './rubric.ts';
import type { PlannedTest, SuiteRun } from './run.ts';
import type { Runtime } from './runtime.ts';
import type { SourceFiles, SourceLocation } from './source.ts';
import type { StructureFinding } from './structure.ts';

export interface Language {
  runtime: Runtime;
  openToolchain(rubric: Rubric, starter: SourceFiles): Toolchain;
}

/** A language's tools, set up for one assignment. It keeps what a whole class shares, such as bundled packages. */
export interface Toolchain {
  /** Looks at the source for the criteria that judge it. */
  inspect(files: SourceFiles): Promise<Inspection>;
  build(sources: Sources): Promise<Build>;
}

export interface Inspection {
  /** The submission with counters at the required constructs. Line numbers are unchanged. */
  instrumented: SourceFiles;
  /** By criterion id, once the tests have shown which code ran. */
  findings(run: SuiteRun, plan: PlannedTest[]): Promise<Map<string, StructureFinding[]>>;
}

export interface Sources {
  files: SourceFiles;
  /** Copies of `files` to run in their place. */
  instrumented?: SourceFiles;
  /** The files that the program may read. */
  readable: ReadonlyMap<string, Uint8Array>;
}

export interface Build {
  program: Program;
  /** Maps a position in the running code, counted from 1, to the student's source. */
  locate(file: string, line: number, column: number): SourceLocation | undefined;
}
