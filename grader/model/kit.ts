import type { Criterion, Rubric, SuiteSettings } from './rubric.ts';
import type { PlannedTest } from './run.ts';

/** The grader's folder in a kit. Intake passes over any folder whose name starts with a dot. */
export const KIT_FOLDER = '.rubricon';
/** In `KIT_FOLDER`: the starter as it was handed out. */
export const PRISTINE_FOLDER = 'starter';
/** Ends the name of each file that is kept for the check, so that no test runner, linter or compiler takes it up. */
export const KEPT_ENDING = '.kept';
/** In `KIT_FOLDER`: a `BakedAssignment`. */
export const BAKED_FILE = 'assignment.json';
export const SUBMISSION_FILE = 'submission.zip';

export interface BakedCriterion extends Criterion {
  /** What those of the criterion's tests weigh that only the instructor has. */
  withheld: number;
}

/** All that a kit knows of its assignment. Paths are relative to the starter. */
export interface BakedAssignment
  extends SuiteSettings,
    Pick<Rubric, 'title' | 'files' | 'provided' | 'play' | 'packages' | 'limits' | 'suites'>,
    Pick<Rubric, 'languageName' | 'translation'> {
  criteria: BakedCriterion[];
  plan: PlannedTest[];
}
