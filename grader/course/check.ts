// The mistakes in a course file that its schema cannot find.

import type { Zone } from 'luxon';
import { asJson, didYouMean, type FieldPath, type Mistake, oneOf } from '../assignment/rubric/mistakes.ts';
import { readAmount, readSpan } from '../lateness/policy.ts';
import { zoneTextOf } from '../support/tables/dates.ts';
import { readTime, readZone } from '../support/tables/zones.ts';
import { FIXED_COLUMNS } from './grid.ts';
import type { CourseAssignment, CourseFile, Policy } from './model.ts';

/** The term's own columns and files. */
const RESERVED = [...FIXED_COLUMNS, 'grades.csv', 'term.html'];
const NOT_A_SPAN = 'is not a length of time. Write it like 15m, 36h or 2d';

export function mistakesIn(course: CourseFile): Mistake[] {
  const { zone, assignments, categories, accommodations = [] } = course;
  const needsZone = assignments.some(({ due }) => due !== undefined);
  return [
    ...when(
      zone === undefined && needsZone,
      ['zone'],
      'is missing, but due times need one, such as "America/New_York"',
    ),
    ...when(
      zone !== undefined && !readZone(zone),
      ['zone'],
      `is ${asJson(zone ?? '')}, but it must be a name such as "America/New_York", or an offset such as "UTC-4"`,
    ),
    ...when(
      categories && course.dropLowest,
      ['dropLowest'],
      'does nothing beside "categories". Move it into a category',
    ),
    ...inPolicy(course, []),
    ...repeats(
      'assignments',
      'id',
      assignments.map(({ id }) => id),
    ),
    ...repeats('categories', 'id', categories?.map(({ id }) => id) ?? []),
    ...repeats(
      'accommodations',
      'student',
      accommodations.map(({ student }) => student),
    ),
    ...accommodations.flatMap(({ extraTime }, at) =>
      when(extraTime && !readSpan(extraTime), ['accommodations', at, 'extraTime'], NOT_A_SPAN),
    ),
    ...assignments.flatMap((one, at) => inAssignment(course, one, ['assignments', at])),
  ];
}

function inAssignment(course: CourseFile, one: CourseAssignment, field: FieldPath): Mistake[] {
  const { id, due, sections, category, column, gradebook } = one;
  const zone = readZone(course.zone ?? '');
  const known = course.categories?.map((each) => each.id) ?? [];
  const choices =
    known.length > 0
      ? `must be ${oneOf(known)}${didYouMean(category ?? '', known)}`
      : 'needs a list of "categories" in the course';
  const { latePenalty, lateCap, attempt, commit } = { ...course, ...one };
  return [
    ...when(
      RESERVED.includes(id.toLowerCase()),
      [...field, 'id'],
      `is ${asJson(id)}, which the term's own files use. Choose another`,
    ),
    ...when(
      category === undefined ? known.length > 0 : !known.includes(category),
      [...field, 'category'],
      `is ${category === undefined ? 'missing' : asJson(category)}, but it ${choices}`,
    ),
    ...when(
      !due && (sections || attempt === 'on-time' || commit === 'deadline'),
      [...field, 'due'],
      'is missing, but sections, "on-time" and "deadline" each need one',
    ),
    ...when(column && !gradebook, [...field, 'column'], 'does nothing without "gradebook". Add that too'),
    ...when(
      due && lateCap !== undefined && latePenalty === undefined,
      [...field, 'latePenalty'],
      'is missing, but "lateCap" needs one to limit',
    ),
    ...inPolicy(one, field),
    ...(zone && due ? inTime(due, zone, [...field, 'due']) : []),
    ...Object.entries(sections ?? {}).flatMap(([name, time]) =>
      zone ? inTime(time, zone, [...field, 'sections', name]) : [],
    ),
  ];
}

function inTime(text: string, zone: Zone, field: FieldPath): Mistake[] {
  const { value, problem } = readTime(text, zone);
  const named = readZone(zoneTextOf(text));
  const is = `is ${asJson(text)}, which`;
  if (!value) return [{ field, problem: `${is} ${problem}` }];
  return [
    ...when(
      !value.hasClock,
      field,
      `${is} has no time of day. Add one, as in "${value.at.toISODate()} 23:59"`,
    ),
    ...when(
      named?.type === 'iana' && !named.equals(zone),
      field,
      `${is} is not in the course's zone. Take the zone out of it`,
    ),
  ];
}

function inPolicy(policy: Policy, field: FieldPath): Mistake[] {
  const { grace = '0' } = policy;
  return [
    ...when(grace.trim() !== '0' && !readSpan(grace), [...field, 'grace'], NOT_A_SPAN),
    ...(['latePenalty', 'lateCap'] as const).flatMap((name) => {
      const amount = policy[name] ?? 0;
      return when(
        !readAmount(String(amount)),
        [...field, name],
        `is ${asJson(amount)}, but it must be a share of the maximum from "0%" to "100%", or points, such as 5`,
      );
    }),
  ];
}

/** Letter case does not tell two folders apart on every system. */
function repeats(list: string, key: string, values: string[]): Mistake[] {
  const lowered = values.map((value) => value.toLowerCase());
  return lowered.flatMap((value, at) =>
    when(
      lowered.indexOf(value) < at,
      [list, at, key],
      `repeats ${asJson(values[at])}. Change or remove one of them`,
    ),
  );
}

function when(isWrong: unknown, field: FieldPath, problem: string): Mistake[] {
  return isWrong ? [{ field, problem }] : [];
}
