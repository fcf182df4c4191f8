import type { Limits } from './limits.ts';
import type { MutantName } from './mutant.ts';
import type { Interface } from './program.ts';
import type { StructureSpec } from './structure.ts';

export const HIDDEN_TAG = 'hidden';

export type CriterionKind = 'tests' | 'structure' | 'typecheck' | 'lint' | 'student-tests' | 'manual';

/** An implementation other than the reference. It has one of `folder`, `sample` and `mutant`. */
export interface Variant {
  /** What the author knows it by. It may give the fault away, so no student sees it. */
  id: string;
  /** Absolute path of a folder whose files replace the reference's. */
  folder?: string;
  sample?: string;
  mutant?: MutantName;
}

export interface Fault extends Variant {
  title?: string;
  hint?: string;
  points?: number;
}

/** Picks the tests that fit all of its fields. */
export interface TestSelector {
  /** A glob, relative to the rubric. */
  file?: string;
  /** A test or a group, from the outermost title down: `Group > inner`. `*` stands for any text, and `\*` for a star. */
  title?: string;
  tag?: string;
}

export interface WeightedSelector extends TestSelector {
  /** How many ordinary tests each of these counts as. The last weight that fits a test holds. */
  weight?: number;
}

export interface Criterion {
  id: string;
  title: string;
  points: number;
  kind: CriterionKind;
  /** The tests that count toward it, besides those tagged with its id. */
  tests?: WeightedSelector[];
  /** How tests earn the points. */
  scoring: 'shared' | 'all-or-nothing';
  extraCredit: boolean;
  hint?: string;
  /** Criteria that must have full marks before this one earns anything. */
  requires: string[];
  /** Scores a `structure` criterion. On a `manual` one it only gathers evidence for the marker. */
  structure?: StructureSpec;
  /** A `lint` criterion's configuration file. In a checked rubric the path is absolute. */
  config?: string;
  /** For `student-tests`: paths or globs, relative to a submission's root, of the student's test files. */
  files?: string[];
  /** What the student's tests should catch. A kit has none. */
  faults?: Fault[];
  /** What the student's tests must pass, besides the reference. */
  correct?: Variant[];
  /** Deductions and remarks that markers can give. */
  items?: { id: string; text: string; points: number }[];
}

export type RunnerName = 'vitest' | 'jest' | 'mocha' | 'node:test';

export type DomLibrary = 'jsdom' | 'happy-dom';

/** How a course's own tests are run. In a checked rubric, every path but those of `scripts` is absolute. */
export interface SuiteSettings {
  /** Vitest, if left out. */
  runner?: RunnerName;
  /** The suites test a page, in this library's DOM. */
  environment?: DomLibrary;
  /** Files that run before each suite. */
  setup?: string[];
  /** What an import may begin with, and the folder or file that it stands for. */
  aliases?: Record<string, string>;
  /** Helpers of the suites, each with the file that is loaded in its place. */
  replace?: Record<string, string>;
  /** Tests that are marked as skipped run and count. */
  runSkipped?: boolean;
  /** Globs, relative to a submission's root, of files whose top-level names can be imported. */
  scripts?: string[];
}

export type LanguageName = 'javascript' | 'python';

/** How suites in JavaScript reach work in Python. */
export interface Translation {
  /** By absolute path, each file that a suite may import: the path in a submission that it stands for. */
  modules: Record<string, string>;
  /** Python's name for a suite's, where the rule does not give it. */
  names: Record<string, string>;
  /** Python's spelling of each name of the assignment's that a title, a hint or a message may mention. */
  spellings: Record<string, string>;
  /** By the name of an exception's class, the JavaScript error that it counts as. */
  errors: Record<string, string>;
  /** By the name of a function or an attribute, what its value is to a suite where Python has one type for two. */
  returns: Record<string, 'undefined' | 'bigint' | 'Map' | 'object'>;
  /** The suites were written for a JavaScript solution, and so spell `shoot_ray` as `shootRay`. */
  camelCase: boolean;
  /** Only in a kit, which has no reference: the type hints that the public tests take from that. */
  hints?: Pick<Interface, 'functions' | 'classes'>;
}

/** A checked rubric with its defaults filled in. */
export interface Rubric extends SuiteSettings {
  /** The language of the reference, the starter and the work. JavaScript, which takes in TypeScript, if left out. */
  languageName?: LanguageName;
  /** Only for work in Python. */
  translation?: Translation;
  /** The starter and the reference that the suites were written for, if those are in another language. */
  suitesProjects?: string[];
  /** The same assignment for work in other languages. Each has the same suites, criteria and points. */
  otherLanguages?: Rubric[];
  /** Absolute path of the rubric file. */
  path: string;
  title: string;
  /** Absolute path of the reference's root folder. */
  reference: string;
  /** Absolute path of the starter's root folder. */
  starter?: string;
  /** Absolute path of the starter that holds the public suites, if that is another language's. */
  suitesStarter?: string;
  /** Globs, relative to a submission's root, of the files that a submission may supply. */
  files: string[];
  /** Paths, relative to the reference's root, of files that students get but do not own. */
  provided: string[];
  /** Path, relative to the reference's root, of the provided terminal runner. */
  play?: string;
  /** Absolute paths of the suite files, with globs expanded, in the author's order. */
  suites: string[];
  /** Absolute path of the file that lists the sample submissions. */
  samples?: string;
  /** The npm packages that a submission may import. */
  packages: string[];
  criteria: Criterion[];
  /** The tests that are hidden, besides those tagged so. */
  hidden?: TestSelector[];
  /** The tests that count for nobody. */
  omit?: TestSelector[];
  limits: Limits;
}

/** The rubric, or the assignment, for work in each of its languages, its own first. */
export function languagesOf<One extends Rubric & { otherLanguages?: One[] }>(rubric: One): One[] {
  const others: One[] = rubric.otherLanguages ?? [];
  return [rubric, ...others];
}

/** The rubric, or the assignment, for work in a language. Itself, if it has no other of that name. */
export function inLanguage<One extends Rubric & { otherLanguages?: One[] }>(
  rubric: One,
  name: LanguageName | undefined,
): One {
  const others: One[] = rubric.otherLanguages ?? [];
  return others.find(({ languageName }) => languageName === name) ?? rubric;
}
