import { bullets, count } from '../support/words.ts';
import type { Cause, Diagnosis } from './causes.ts';
import { describeFailure, placeOf } from './failure.ts';
import type { StudentTest } from './student-view.ts';
import { lineName, type Telling, tellHint, titleText } from './telling.ts';

const FIRST = 'Fix this first';
const SHARED = 'Problems that stop several tests';
const MAX_STOPPED = 8;
/** Characters of full detail. Past it, a problem keeps its message and place and loses the rest. */
const BUDGET = 25_000;

/** The blocks between the rubric table and the sections for single lines. */
export function causeSections({ first, shared }: Diagnosis, telling: Telling): string[] {
  const others: string[] = [];
  const opening = first ? [`## ${FIRST}`, ...tellFirst(first, telling)] : [];
  for (const cause of shared.filter((each) => each !== first)) {
    const [{ failure }] = cause.tests;
    const place = failure?.location ? ` at ${placeOf(failure.location)}` : '';
    const heading = titleText(`A problem${place} stops ${count(cause.tests.length, 'test')}`);
    others.push(`### ${heading}`, ...tellCause(cause, SHARED, telling, others.join().length > BUDGET));
  }
  return [...opening, ...(others.length > 0 ? [`## ${SHARED}`, ...others] : [])];
}

function tellFirst(first: NonNullable<Diagnosis['first']>, telling: Telling): string[] {
  if (!('tests' in first)) {
    return [`Start with this line, which has the most to gain: ${lineName(first)}`, 'Its section is below.'];
  }
  const { line } = first;
  const [test] = first.tests;
  if (!line) {
    return [
      `One problem stops ${count(first.tests.length, 'test')}.`,
      ...tellCause(first, FIRST, telling, false),
    ];
  }
  telling.toldUnder.set(test, FIRST);
  return [
    `You have the most to gain on this line: ${lineName(line)}`,
    `### ✗ ${telling.claims.get(test)}`,
    ...describeFailure(test),
    ...tellHint(test.hint ?? line.hint, line.id, telling),
  ];
}

function tellCause(cause: Cause, heading: string, telling: Telling, isBrief: boolean): string[] {
  for (const test of cause.tests) telling.toldUnder.set(test, heading);
  const cases = new Map<string | undefined, number>();
  for (const claim of cause.tests.map((test) => telling.claims.get(test))) {
    cases.set(claim, (cases.get(claim) ?? 0) + 1);
  }
  const stopped = [...cases].map(([claim, times]) => `${claim}${times > 1 ? `, ${times} cases` : ''}`);
  const [example] = cause.tests;
  const stopsAll = cause.tests.length === telling.view.tests.length;
  return [
    ...describeFailure(isBrief ? briefly(example) : example),
    ...(stopsAll
      ? ['No test can pass until this is fixed.']
      : ['It stops:', bullets(stopped, isBrief ? 2 : MAX_STOPPED)]),
  ];
}

function briefly({ failure, ...test }: StudentTest): StudentTest {
  return { ...test, failure: failure && { ...failure, calls: undefined, output: undefined } };
}
