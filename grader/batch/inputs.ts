import { join, resolve } from 'node:path';
import type { IsolationChoice } from '../grade/grader.ts';
import type { LateOptions } from '../lateness/policy.ts';
import { type Gradebook, openGradebook } from '../lms/gradebook/gradebook.ts';
import { gradebookAsRoster, readRoster, withGradebook } from '../lms/roster.ts';
import type { Rubric } from '../model/rubric.ts';
import type { Roster } from '../roster/read.ts';
import { UsageError } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import type { ClassOptions } from './grade-class.ts';

export interface BatchOptions extends ClassOptions, Partial<LateOptions> {
  out: string;
  isolation: IsolationChoice;
  force?: boolean;
  roster?: string;
  marks?: string[];
  gradebook?: string;
  column?: string;
}

const GENERATED = ['students', 'feedback', 'staff', 'upload', 'removed', 'grades.csv'];
const NEEDS = [
  ['column', 'gradebook'],
  ['zone', 'due'],
  ['grace', 'due'],
  ['latePenalty', 'due'],
  ['lateCap', 'due'],
] as const;

/** The absolute paths of all that a run reads and writes. Refuses options that do not fit together. */
export function checkedPaths(source: string, options: BatchOptions): string[] {
  for (const [option, needed] of NEEDS) {
    if (options[option] === undefined || options[needed] !== undefined) continue;
    const flag = option.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageError(`--${flag} does nothing without --${needed}. Add that too.`);
  }
  const out = resolve(options.out);
  const inputs = [source, options.roster, options.gradebook, ...(options.marks ?? [])].flatMap((path) =>
    path === undefined ? [] : resolve(path),
  );
  const generated = GENERATED.map((name) => join(out, name));
  const endangered = inputs.find(
    (path) => path === out || generated.some((place) => path === place || isInside(place, path)),
  );
  if (endangered) {
    throw new UsageError(
      `${endangered} is where the results would go. ScoreChange it, or name another folder with --out.`,
    );
  }
  return [out, ...inputs];
}

/** Reads the instructor's tables before any grading, so that a mistake in them costs no waiting. */
export function readTables(
  { title }: Rubric,
  { roster, gradebook: path, column }: BatchOptions,
): { roster?: Roster; gradebook?: { path: string; contents: Gradebook } } {
  const gradebook =
    path === undefined ? undefined : { path, contents: openGradebook(path, { column, title }) };
  const own = roster === undefined ? undefined : readRoster(roster);
  if (!gradebook) return { roster: own };
  return {
    gradebook,
    roster: own
      ? withGradebook(own, gradebook.path, gradebook.contents)
      : gradebookAsRoster(gradebook.path, gradebook.contents),
  };
}
