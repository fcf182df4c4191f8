import { bullets, count } from '../support/words.ts';
import type { Cause, Diagnosis } from './causes.ts';
import { describeFailure, placeOf } from './failure.ts';
import { criterionName, type ReportState, tellHint, titleText } from './state.ts';
import type { StudentTest } from './student-view.ts';

const FIRST = 'Fix this first';
const SHARED = 'Problems that stop several tests';
const MAX_STOPPED = 8;
/** Characters of full detail. Past it, a problem keeps its message and place and loses the rest. */
const BUDGET = 25_000;

/** The blocks between the rubric table and the sections for single criteria. */
export function causeSections({ first, shared }: Diagnosis, report: ReportState): string[] {
  const others: string[] = [];
  const opening = first ? [`## ${FIRST}`, ...tellFirst(first, report)] : [];
  for (const cause of shared.filter((each) => each !== first)) {
    const [{ failure }] = cause.tests;
    const place = failure?.location ? ` at ${placeOf(failure.location)}` : '';
    const heading = titleText(`A problem${place} stops ${count(cause.tests.length, 'test')}`);
    others.push(`### ${heading}`, ...tellCause(cause, SHARED, report, others.join().length > BUDGET));
  }
  return [...opening, ...(others.length > 0 ? [`## ${SHARED}`, ...others] : [])];
}

function tellFirst(first: NonNullable<Diagnosis['first']>, report: ReportState): string[] {
  if (!('tests' in first)) {
    return [
      `Start with this line, which has the most to gain: ${criterionName(first)}`,
      'Its section is below.',
    ];
  }
  const { criterion } = first;
  const [test] = first.tests;
  if (!criterion) {
    return [
      `One problem stops ${count(first.tests.length, 'test')}.`,
      ...tellCause(first, FIRST, report, false),
    ];
  }
  report.toldUnder.set(test, FIRST);
  return [
    `You have the most to gain on this line: ${criterionName(criterion)}`,
    `### ✗ ${report.claims.get(test)}`,
    ...describeFailure(test),
    ...tellHint(test.hint ?? criterion.hint, criterion.id, report),
  ];
}

function tellCause(cause: Cause, heading: string, report: ReportState, isBrief: boolean): string[] {
  for (const test of cause.tests) report.toldUnder.set(test, heading);
  const cases = new Map<string | undefined, number>();
  for (const claim of cause.tests.map((test) => report.claims.get(test))) {
    cases.set(claim, (cases.get(claim) ?? 0) + 1);
  }
  const stopped = [...cases].map(([claim, times]) => `${claim}${times > 1 ? `, ${times} cases` : ''}`);
  const [example] = cause.tests;
  const stopsAll = cause.tests.length === report.view.tests.length;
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
