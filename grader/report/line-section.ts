import type { CriterionResult } from '../model/result.ts';
import { judgesSource } from '../model/rubric.ts';
import type { StructureFinding } from '../model/structure.ts';
import { bullets, clip, count, firstFew } from '../support/words.ts';
import { isExplainable } from './causes.ts';
import { codeSpan, inlineText } from './escape.ts';
import { describeFailure, placeOf } from './failure.ts';
import type { StudentTest } from './student-view.ts';
import { isSetByStaff, summariseLine, testsOf } from './summary.ts';
import { lineName, type Telling, tellHint } from './telling.ts';

const MAX_IN_FULL = 10;
const MAX_LISTED = 12;
const MAX_HINTS = 3;
const MAX_PLACES = 3;
const MAX_FINDING = 400;
const ALL_OR_NOTHING = 'This line earns its points only when all of its tests pass.';

/** Why one line is short of full marks. Failures are told in full until `budget` characters are used. */
export function lineSection(line: CriterionResult, telling: Telling, budget: number): string[] {
  const tests = testsOf(line, telling.view);
  const failed = tests.filter(isExplainable);
  const told = failed.filter((test) => telling.toldUnder.has(test));
  const untold = failed.filter((test) => !telling.toldUnder.has(test));
  const testsHaveHints = tests.length > 0 && tests.every(({ outcome, hint }) => outcome === 'passed' || hint);
  const isSet = isSetByStaff(line, telling.view);
  return [
    `## ${lineName(line)}: ${summariseLine(line, telling.view).points}`,
    ...(isSet ? ["Staff set this line's score."] : []),
    ...tellBlockers(line, telling),
    ...(line.score === 0 && !isSet && !line.blockedBy && isAllOrNothing(line, tests) ? [ALL_OR_NOTHING] : []),
    ...(line.findings?.length ? [bullets(line.findings.map(describeFinding), MAX_LISTED)] : []),
    ...pointBack(told, line, telling),
    ...(testsHaveHints ? [] : tellHint(line.hint, line.id, telling)),
    ...tellFailures(untold, line, telling, budget),
    ...tellHidden(tests, line, telling),
  ];
}

/** A shared line would have earned at least a hundredth for what passed. */
function isAllOrNothing({ maxScore }: CriterionResult, tests: StudentTest[]): boolean {
  return (maxScore * tests.filter(({ outcome }) => outcome === 'passed').length) / tests.length > 0.01;
}

function tellBlockers({ kind, blockedBy }: CriterionResult, { view }: Telling): string[] {
  const names = view.criteria.filter(({ id }) => blockedBy?.includes(id)).map(lineName);
  if (names.length === 0) return [];
  const lead = judgesSource(kind)
    ? 'This line counts only in code that works, so first work on:'
    : 'This line earns nothing until you have full marks on:';
  return [lead, bullets(names, MAX_LISTED)];
}

function describeFinding({ kind, description, met, reason, places }: StructureFinding): string {
  const [ifMet, ifNot] = kind === 'required' ? ['✓ Found', '✗ Needed'] : ['✓ Avoided', '✗ Not allowed'];
  const where = firstFew(
    places.map((place) => codeSpan(placeOf(place))),
    MAX_PLACES,
  ).join(', ');
  const why = reason && !met ? ` (${reason.replace(/\.$/, '')})` : '';
  const words = inlineText(clip(description + why, MAX_FINDING));
  return `${met ? ifMet : ifNot}: ${words}.${where && ` See ${where}.`}`;
}

function pointBack(tests: StudentTest[], line: CriterionResult, telling: Telling): string[] {
  if (tests.length === 0) return [];
  const headings = [...new Set(tests.map((test) => `“${telling.toldUnder.get(test)}”`))].join(' and ');
  const verb = tests.length === 1 ? 'is' : 'are';
  return [
    `${count(tests.length, 'failed test')} ${verb} explained above, under ${headings}.`,
    ...tellHints(tests, line, telling),
  ];
}

function tellFailures(
  tests: StudentTest[],
  line: CriterionResult,
  telling: Telling,
  budget: number,
): string[] {
  const blocks: string[] = [];
  let told = 0;
  for (const test of tests.slice(0, MAX_IN_FULL)) {
    if (blocks.join().length > budget) break;
    blocks.push(
      `### ✗ ${telling.claims.get(test)}`,
      ...describeFailure(test),
      ...tellHint(test.hint, line.id, telling),
    );
    telling.toldUnder.set(test, lineName(line));
    told++;
  }
  const rest = tests.slice(told);
  if (rest.length === 0) return blocks;
  const claims = rest.map((test) => `✗ ${telling.claims.get(test)}`);
  return [
    ...blocks,
    `### ${count(rest.length, 'more test')} failed`,
    'Fixing the ones above may fix these too.',
    bullets(claims, MAX_LISTED),
    ...tellHints(rest, line, telling),
  ];
}

function tellHidden(tests: StudentTest[], line: CriterionResult, telling: Telling): string[] {
  const hidden = tests.filter((test) => test.hidden);
  const failed = hidden.filter(({ outcome }) => outcome === 'withheld');
  if (failed.length === 0) return [];
  const withClaim = (from: StudentTest[], claim?: string): StudentTest[] =>
    from.filter((test) => telling.claims.get(test) === claim);
  const claims = [...new Set(failed.map((test) => telling.claims.get(test)))];
  const blocks = claims.slice(0, MAX_LISTED).flatMap((claim) => {
    const [misses, cases] = [withClaim(failed, claim), withClaim(hidden, claim).length];
    const tally = cases > 1 ? `: ${misses.length} of ${cases} cases failed` : '';
    return [`### ✗ ${claim}${tally}`, ...tellHints(misses, line, telling)];
  });
  const leftOut = claims.length - MAX_LISTED;
  return leftOut > 0 ? [...blocks, `### ${count(leftOut, 'more hidden test')} failed`] : blocks;
}

function tellHints(tests: StudentTest[], { id }: CriterionResult, telling: Telling): string[] {
  const hints = [...new Set(tests.flatMap(({ hint }) => hint ?? []))];
  return hints.slice(0, MAX_HINTS).flatMap((hint) => tellHint(hint, id, telling));
}
