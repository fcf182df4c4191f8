import type { Language, Toolchain } from './language.ts';
import type { Rubric } from './rubric.ts';
import type { SourceFiles } from './source.ts';

/** A rubric with all that it names read into memory. One is loaded for a command, and handed to whatever needs it. */
export interface Assignment extends Rubric {
  /** The reference as a submission: what the rubric's `files` take, and the provided files. */
  referenceFiles: SourceFiles;
  /** The starter as a submission, with the reference's provided files. Empty if there is no starter. */
  starterFiles: SourceFiles;
  /** Their copies of the tests that a student is to write, with the helpers that those import. */
  referenceTests: SourceFiles;
  starterTests: SourceFiles;
  layout: Layout;
  language: Language;
  toolchain: Toolchain;
  otherLanguages?: Assignment[];
}

/** What an assignment says about where a submission's files belong. */
export interface Layout {
  language: Language;
  /** The reference and the starter as a student would hand them in, with any tests of their own. */
  reference: SourceFiles;
  starter: SourceFiles;
  provided: readonly string[];
  /** The student's own paths that the reference or the starter has. */
  places: string[];
  /** The places that a student was asked to fill. The reference may have helpers of its own besides. */
  asked: string[];
  /** Places and provided paths, by the key of their file name. */
  placesNamed: Map<string, string[]>;
  /** Whether `files` takes a path, in any letter case and under any of the language's usual extensions. */
  takes(path: string): boolean;
  /** Whether a path is one of the test files that the student writes. */
  isOwnTest(path: string): boolean;
}
