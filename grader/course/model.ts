import type { Mistake } from '../assignment/rubric/mistakes.ts';
import type { AttemptPolicy, CommitPolicy } from '../model/classroom.ts';

/** What the term may set for all of its assignments, and each may set for itself. */
export interface Policy {
  grace?: string;
  latePenalty?: string | number;
  lateCap?: string | number;
  maxSlipDays?: number;
  attempt?: AttemptPolicy;
  commit?: CommitPolicy;
  similarity?: 'on' | 'off';
}

export interface CourseAssignment extends Policy {
  id: string;
  assignment: string;
  submissions: string;
  due?: string;
  /** Due times, by the roster's name for a section. */
  sections?: Record<string, string>;
  category?: string;
  weight?: number;
  gradebook?: string;
  column?: string;
  canvas?: number;
  /** Further sources to compare the class with. */
  with?: string[];
}

export interface Category {
  id: string;
  weight: number;
  dropLowest?: number;
}

/** As its author wrote it. */
export interface CourseFile extends Policy {
  title: string;
  roster: string;
  zone?: string;
  slipDays?: number;
  dropLowest?: number;
  categories?: Category[];
  accommodations?: { student: string; extraTime?: string; extraSlipDays?: number }[];
  canvas?: { url: string; course: number };
  assignments: CourseAssignment[];
}

export interface Course extends CourseFile {
  path: string;
  /** A sentence that names the file, the line and the field. */
  describe(mistake: Mistake): string;
}
