import type { Limits } from '../../model/limits.ts';
import type { Criterion, Fault, SuiteSettings, TestSelector, Translation } from '../../model/rubric.ts';

export const RUBRIC_VERSION = 1;
export const RUBRIC_FILE_NAME = 'rubric.json';

/** A rubric as its author wrote it: the shape that `schema/rubric.schema.json` accepts. */
export interface RubricFile extends SuiteSettings {
  version: typeof RUBRIC_VERSION;
  title: string;
  /** It and `files` are left out only if the assignment is for Python alone. */
  reference: string;
  starter?: string;
  files: string[];
  provided?: string[];
  play?: string;
  suites?: string[];
  samples?: string;
  packages?: string[];
  limits?: Partial<Limits>;
  criteria: WrittenCriterion[];
  hidden?: TestSelector[];
  omit?: TestSelector[];
  python?: WrittenPython;
}

export interface WrittenPython
  extends Pick<RubricFile, 'reference' | 'starter' | 'provided' | 'play' | 'samples'>,
    Partial<Omit<Translation, 'camelCase'>> {
  files?: string[];
  criteria?: Record<string, Partial<Pick<Criterion, 'title' | 'hint' | 'structure'>>>;
}

export type WrittenCriterion = Pick<Criterion, 'id' | 'title' | 'points'> &
  Partial<Omit<Criterion, 'requires' | 'faults' | 'correct'>> & {
    requires?: string | string[];
    faults?: WrittenVariant[];
    correct?: WrittenVariant[];
  };

/** Text alone is a folder, or a glob of folders. */
export type WrittenVariant = string | Omit<Fault, 'id'>;
