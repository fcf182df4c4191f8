// The course file, checked, with its paths made absolute. schema/course.schema.json describes each field.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { listBuiltins } from '../assignment/rubric/builtins.ts';
import { checkSchema } from '../assignment/rubric/check-schema.ts';
import { parseJson } from '../assignment/rubric/json.ts';
import { assignmentError, fieldName, type Mistake } from '../assignment/rubric/mistakes.ts';
import { messageOf, UsageError } from '../support/errors.ts';
import { displayPath, entryAt } from '../support/paths.ts';
import { decodeText } from '../support/text.ts';
import { mistakesIn } from './check.ts';
import type { Course, CourseFile } from './model.ts';

export type { Course, CourseAssignment } from './model.ts';

/** The roster, the rubrics and the submissions need not be there yet. Each assignment inherits the term's policy. */
export function loadCourse(path: string): Course {
  const name = displayPath(resolve(path));
  if (entryAt(path) !== 'file')
    throw new UsageError(`There is no file ${path}. Give the path of a course file.`);
  const { value, repeats, lineOf } = readJson(path, name);
  const describe = ({ field, problem }: Mistake): string =>
    `${name}:${lineOf(field)}: ${field.length > 0 ? fieldName(field) : 'the course'} ${problem}.`;
  const file = value as CourseFile;
  const malformed = [...repeats, ...checkSchema(value, 'course')];
  const mistakes = malformed.length > 0 ? malformed : mistakesIn(file);
  if (mistakes.length > 0) throw new UsageError(assignmentError(mistakes.map(describe)).message);

  const at = (relative: string): string => resolve(dirname(path), relative);
  const builtins = listBuiltins();
  const { grace, latePenalty, lateCap, maxSlipDays, attempt, commit, similarity } = file;
  return {
    ...file,
    path: resolve(path),
    roster: at(file.roster),
    describe,
    assignments: file.assignments.map((one) => ({
      ...{ grace, latePenalty, lateCap, maxSlipDays, attempt, commit, similarity },
      ...one,
      assignment: builtins.find(({ id }) => id === one.assignment)?.path ?? at(one.assignment),
      submissions: at(one.submissions),
      gradebook: one.gradebook && at(one.gradebook),
      with: one.with?.map(at),
    })),
  };
}

function readJson(path: string, name: string): ReturnType<typeof parseJson> {
  try {
    return parseJson(decodeText(readFileSync(path)), name);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}
