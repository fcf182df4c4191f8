// What the grader asks of a programming language. Only `languages/<name>/` knows the answers.

import type { Mutation } from './mutant.ts';
import type { BuildError, Program } from './program.ts';
import type { LanguageName, Rubric } from './rubric.ts';
import type { PlannedTest, SuiteRun } from './run.ts';
import type { Runtime } from './runtime.ts';
import type { SourceFiles, SourceLocation } from './source.ts';
import type { StructureFinding } from './structure.ts';
import type { Outline } from './suspect.ts';

export interface Language {
  name: LanguageName;
  /** What a sentence calls it. */
  title: string;
  /** Whether a file is written in the language, even if it only declares types. */
  isCode(path: string): boolean;
  /** Whether a file holds code that runs. */
  isSource(path: string): boolean;
  /** Whether a file is source or a part of a page, so that writing it is doing the assignment. */
  isWork(path: string): boolean;
  /** Whether code can import a file: it is source, or data that loads like source. */
  isImportable(path: string): boolean;
  isTestOrConfiguration(path: string): boolean;
  /** For a file that holds the language's code in a form that cannot be graded: the rest of a sentence that says so. */
  whyNotSource?(path: string): string | undefined;
  /** Equal for paths that differ only in letter case or in which of the language's extensions they have. */
  fileKey(path: string): string;
  /** The extensions that one source file is commonly handed in under. */
  usualExtensions: readonly string[];
  /** The folders that the language's tools leave in a project. */
  litter?: readonly string[];
  /** The file that a compiler may have made this one from. */
  compiledFrom(path: string): string | undefined;

  /** The paths, relative to it, that a student's file imports. Like all that reads `text` here, it takes broken code. */
  importsOf(path: string, text: string): string[];
  /** The one of `paths` that an import means. */
  resolveImport(paths: readonly string[], importer: string, specifier: string): string | undefined;
  /** Where an import points, whether or not a file is there. Never outside the project. */
  importTarget(importer: string, specifier: string): string | undefined;
  /** Whether an import that leads to none of `paths` works all the same, as one of a standard module does. */
  needsNoFile?(paths: readonly string[], importer: string, specifier: string): boolean;
  /** The file that an import of a missing `target` most likely means. */
  likelyFile(target: string): string;
  exportedNames(text: string): string[];
  declaredNames(text: string): string[];
  /** The encoding that a file says it is in. */
  declaredEncoding?(text: string): string | undefined;
  withoutComments(text: string): string;
  /** Whether code may reach the file system, by itself or through one of the allowed packages. */
  mayReadFiles(text: string, packages: readonly string[]): boolean;

  /** What it takes to make up a student's work. */
  writes: {
    comment(words: string): string;
    constant(name: string, value: number): string;
    /** A global pattern for a mark without which a file does not parse. */
    easilyForgotten: RegExp;
  };

  /** Makes small faults in those of the files that hold code. Absent if the language has no way to. */
  listMutants?(files: SourceFiles): Promise<Mutation>;

  /** Whether its guest can answer a suite's HTTP requests. */
  hasServers?: true;
  runtime: Runtime;
  openToolchain(rubric: Rubric, starter: SourceFiles, reference: SourceFiles): Toolchain;
}

/** The file that a command runs, as it is written there, and the file's arguments. */
export interface Script {
  file: string;
  args: string[];
}

/** A language's tools, set up for one assignment. It keeps what a whole class shares, such as bundled packages. */
export interface Toolchain {
  /** Rejects with an `AssignmentError` if a tool of the assignment's own, such as its linter, is not fit to judge. */
  prove(reference: SourceFiles): Promise<void>;
  /** Looks at the source for the criteria that judge it. */
  inspect(files: SourceFiles): Promise<Inspection>;
  /** Looks at the source for the causes of failed tests. */
  outline(files: SourceFiles): Promise<Outline>;
  build(sources: Sources): Promise<Build>;
  checkTypes(files: SourceFiles): Promise<BuildError[]>;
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
  /** The packages that it imports, though the rubric does not allow them. */
  unlisted?: string[];
  /** Names the failures for which the machine's version of the language may be at fault. */
  flagsFor?(run: SuiteRun): Promise<string[]>;
  /** Maps a position in the running code, counted from 1, to the student's source. */
  locate(file: string, line: number, column: number): SourceLocation | undefined;
  /** A copy in which a loop throws once it has run for its CPU seconds. Loops are numbered by their place in `loops`. */
  watchLoops?(secondsFor: (loop: number) => number): Promise<{ build: Build; loops: SourceLocation[] }>;
}
