import type { Limits } from './limits.ts';
import type { StructureSpec } from './structure.ts';

export const HIDDEN_TAG = 'hidden';

export type CriterionKind = 'tests' | 'structure' | 'typecheck' | 'manual';

export interface Criterion {
  id: string;
  title: string;
  points: number;
  kind: CriterionKind;
  /** How tests earn the points. */
  scoring: 'shared' | 'all-or-nothing';
  extraCredit: boolean;
  hint?: string;
  /** Criteria that must have full marks before this one earns anything. */
  requires: string[];
  /** Scores a `structure` criterion. On a `manual` one it only gathers evidence for the marker. */
  structure?: StructureSpec;
}

/** A checked rubric with its defaults filled in. */
export interface Rubric {
  /** Absolute path of the rubric file. */
  path: string;
  title: string;
  /** Absolute path of the reference's root folder. */
  reference: string;
  /** Absolute path of the starter's root folder. */
  starter?: string;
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
  limits: Limits;
}
