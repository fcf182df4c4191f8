import type { Suspect } from '../model/suspect.ts';
import { bullets, count } from '../support/words.ts';
import { type Cause, type Diagnosis, isExplainable, ranFarEnough } from './causes.ts';
import { codeSpan, inlineText } from './escape.ts';
import { describeFailure, placeOf, showLocation } from './failure.ts';
import { criterionName, type ReportState, tellHint, titleText } from './state.ts';
import type { StudentTest } from './student-view.ts';

const FIRST = 'Fix this first';
const OTHERS = 'Other problems';
const MAX_LISTED = 3;
const MAX_HINTS = 2;
/** Characters of full detail. Past it, a problem keeps its message and place and loses the rest. */
const BUDGET = 25_000;

/** The blocks between the rubric table and the sections for single criteria. */
export function causeSections({ first, shared }: Diagnosis, report: ReportState): string[] {
  const others: string[] = [];
  const opening = first ? [`## ${FIRST}`, ...tellFirst(first, report)] : [];
  for (const cause of shared.filter((each) => each !== first)) {
    const location = cause.suspect?.location ?? cause.tests[0].failure?.location;
    const heading = titleText(location ? `A problem at ${placeOf(location)}` : 'Another problem');
    others.push(`### ${heading}`, ...tellCause(cause, OTHERS, report, others.join().length > BUDGET));
  }
  return [...opening, ...(others.length > 0 ? [`## ${OTHERS}`, ...others] : [])];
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
  if (!criterion) return tellCause(first, FIRST, report, false);
  report.toldUnder.set(test, FIRST);
  return [
    `You have the most to gain on this line: ${criterionName(criterion)}`,
    `### ✗ ${report.claims.get(test)}`,
    ...describeFailure(test),
    ...tellHint(test.hint ?? criterion.hint, report),
  ];
}

function tellCause(cause: Cause, heading: string, report: ReportState, isBrief: boolean): string[] {
  const { tests, suspect } = cause;
  const [example, ...rest] = tests;
  // Titles and hints are all that a student has of hidden tests, so those keep their own sections.
  if (!isExplainable(example))
    return [tellCost(cause), ...(suspect ? tellSuspect(suspect) : []), 'The hints are below.'];
  for (const test of tests) report.toldUnder.set(test, heading);
  const stopsAll =
    suspect?.kind !== 'guess' && tests.filter(isExplainable).length === report.view.tests.length;
  const shown = isBrief ? briefly(example) : example;
  return [
    tellCost(cause),
    ...(suspect ? tellSuspect(suspect) : []),
    ...(!example.failure?.whileLoading && example.outcome !== 'build-error'
      ? [`${tests.length > 1 ? 'One of them' : 'The test'}: ✗ ${report.claims.get(example)}`]
      : []),
    ...describeFailure(shown),
    ...(suspect?.kind === 'error' && suspect.advice ? [`**Next step:** ${inlineText(suspect.advice)}`] : []),
    ...(stopsAll && tests.length > 1 ? ['No test can pass until this is fixed.'] : listTests(rest, report)),
    ...tellHints(cause, report),
  ];
}

function tellCost({ tests, suspect, cost = 0 }: Cause): string {
  const hidden = tests.filter(({ outcome }) => outcome === 'withheld').length;
  const shown = tests.length - hidden;
  const counts = [
    ...(shown > 0 ? [count(shown, 'test')] : []),
    ...(hidden > 0 ? [`${shown > 0 ? 'probably ' : ''}${count(hidden, 'hidden test')}`] : []),
  ].join(', and ');
  const points = Math.round(cost * 10) / 10;
  const verb = suspect?.kind === 'guess' || shown === 0 ? 'seems to fail' : 'stops';
  return `One problem ${verb} ${counts}.${points > 0 ? ` It costs about ${count(points, 'point')}.` : ''}`;
}

function tellSuspect({ kind, location, name, advice = '' }: Suspect): string[] {
  if (kind === 'slip') return [inlineText(advice), ...showLocation(location)];
  if (kind === 'error') return name ? [`It is in ${codeSpan(name)}.`] : [];
  const place = `${name ? `in ${codeSpan(name)}, ` : ''}at ${codeSpan(placeOf(location))}`;
  return [`Look first ${place}. That is a guess, from which code the public tests ran.`];
}

function listTests(tests: StudentTest[], { claims }: ReportState): string[] {
  const cases = new Map<string | undefined, number>();
  for (const claim of tests.map((test) => claims.get(test))) cases.set(claim, (cases.get(claim) ?? 0) + 1);
  const items = [...cases].map(([claim, times]) => `${claim}${times > 1 ? `, ${times} cases` : ''}`);
  return items.length > 0 ? ['The others:', bullets(items, MAX_LISTED)] : [];
}

function tellHints({ tests }: Cause, report: ReportState): string[] {
  // An error that only one test meets is about that test's own case.
  const isOwnError = tests.filter(isExplainable).length === 1 && tests[0].suspect?.kind === 'error';
  const reached = isOwnError ? [tests[0]] : tests.filter(ranFarEnough);
  const hints = reached.flatMap(
    ({ hint, tags }) => hint ?? report.view.criteria.find(({ id }) => tags.includes(id))?.hint ?? [],
  );
  return [...new Set(hints)].slice(0, MAX_HINTS).flatMap((hint) => tellHint(hint, report));
}

function briefly({ failure, ...test }: StudentTest): StudentTest {
  return {
    ...test,
    failure: failure && { ...failure, calls: undefined, output: undefined, page: undefined },
  };
}
