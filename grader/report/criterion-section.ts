import type { CriterionResult } from '../model/result.ts';
import type { StructureFinding } from '../model/structure.ts';
import { KINDS } from '../score/kinds.ts';
import { bullets, clip, count, firstFew } from '../support/words.ts';
import { isExplainable, waitsForWorkingCode } from './causes.ts';
import { codeSpan, inlineText } from './escape.ts';
import { describeFailure, placeOf, rerunCommand } from './failure.ts';
import { criterionName, type ReportState, tellHint } from './state.ts';
import type { StudentTest } from './student-view.ts';
import { isSetByStaff, summariseCriterion, testsOf } from './summary.ts';
import { trialBlocks } from './trial.ts';

const MAX_IN_FULL = 10;
const MAX_LISTED = 12;
const MAX_HINTS = 3;
const MAX_PLACES = 3;
const MAX_FINDING = 400;
const ALL_OR_NOTHING = 'This line earns its points only when all of its tests pass.';

/** Why one criterion is short of full marks. Failures are told in full until `budget` characters are used. */
export function criterionSection(criterion: CriterionResult, report: ReportState, budget: number): string[] {
  const tests = testsOf(criterion, report.view);
  const failed = tests.filter(isExplainable);
  const told = failed.filter((test) => report.toldUnder.has(test));
  const untold = failed.filter((test) => !report.toldUnder.has(test));
  const open = tests.filter((test) => test.outcome !== 'passed' && !report.toldUnder.has(test));
  const isFull = summariseCriterion(criterion, report.view).state === 'full';
  const needsNoHint = isFull || (tests.length > 0 && open.every(({ hint }) => hint));
  const isSet = isSetByStaff(criterion, report.view);
  const isZeroed =
    criterion.score === 0 && !isSet && !criterion.blockedBy && isAllOrNothing(criterion, tests);
  const isTold =
    tests.some((test) => report.toldUnder.has(test)) && open.length === 0 && !criterion.blockedBy;
  if (!isSet && !isZeroed && (isTold || waitsForWorkingCode(criterion, report.view))) return [];
  return [
    `## ${criterionName(criterion)}: ${summariseCriterion(criterion, report.view).points}`,
    ...(isSet ? ["Staff set this line's score."] : []),
    ...tellBlockers(criterion, report),
    ...(isZeroed ? [ALL_OR_NOTHING] : []),
    ...(criterion.findings?.length ? [bullets(criterion.findings.map(describeFinding), MAX_LISTED)] : []),
    ...(criterion.trial ? trialBlocks(criterion.trial) : []),
    ...pointBack(told, report),
    ...(needsNoHint ? [] : tellHint(criterion.hint, report)),
    ...tellFailures(untold, criterion, report, budget),
    ...tellHidden(tests, report),
  ];
}

/** A shared criterion would have earned at least a hundredth for what passed. */
function isAllOrNothing({ maxScore }: CriterionResult, tests: StudentTest[]): boolean {
  return (maxScore * tests.filter(({ outcome }) => outcome === 'passed').length) / tests.length > 0.01;
}

function tellBlockers({ kind, blockedBy }: CriterionResult, { view }: ReportState): string[] {
  const names = view.criteria.filter(({ id }) => blockedBy?.includes(id)).map(criterionName);
  if (names.length === 0) return [];
  const lead = KINDS[kind].judgesSource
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

function pointBack(tests: StudentTest[], report: ReportState): string[] {
  if (tests.length === 0) return [];
  const headings = [...new Set(tests.map((test) => `“${report.toldUnder.get(test)}”`))].join(' and ');
  const verb = tests.length === 1 ? 'is' : 'are';
  return [`${count(tests.length, 'failed test')} ${verb} explained above, under ${headings}.`];
}

function tellFailures(
  tests: StudentTest[],
  criterion: CriterionResult,
  report: ReportState,
  budget: number,
): string[] {
  const blocks: string[] = [];
  let told = 0;
  for (const test of tests.slice(0, MAX_IN_FULL)) {
    if (blocks.join().length > budget) break;
    blocks.push(`### ✗ ${report.claims.get(test)}`, ...describeFailure(test), ...tellHint(test.hint, report));
    report.toldUnder.set(test, criterionName(criterion));
    told++;
  }
  const rest = tests.slice(told);
  if (rest.length === 0) return blocks;
  const claims = rest.map(
    (test) => `✗ ${report.claims.get(test)}${test.rerun ? ` (${rerunCommand(test.rerun)})` : ''}`,
  );
  return [
    ...blocks,
    `### ${count(rest.length, 'more test')} failed`,
    'Fixing the ones above may fix these too.',
    bullets(claims, MAX_LISTED),
    ...tellHints(rest, report),
  ];
}

function tellHidden(tests: StudentTest[], report: ReportState): string[] {
  const hidden = tests.filter((test) => test.hidden);
  const failed = hidden.filter((test) => test.outcome === 'withheld' && !report.toldUnder.has(test));
  if (failed.length === 0) return [];
  const withClaim = (from: StudentTest[], claim?: string): StudentTest[] =>
    from.filter((test) => report.claims.get(test) === claim);
  const claims = [...new Set(failed.map((test) => report.claims.get(test)))];
  const blocks = claims.slice(0, MAX_LISTED).flatMap((claim) => {
    const [misses, cases] = [withClaim(failed, claim), withClaim(hidden, claim).length];
    const tally = cases > 1 ? `: ${misses.length} of ${cases} cases failed` : '';
    return [`### ✗ ${claim}${tally}`, ...tellHints(misses, report)];
  });
  const leftOut = claims.length - MAX_LISTED;
  return leftOut > 0 ? [...blocks, `### ${count(leftOut, 'more hidden test')} failed`] : blocks;
}

function tellHints(tests: StudentTest[], report: ReportState): string[] {
  const hints = [...new Set(tests.flatMap(({ hint }) => hint ?? []))];
  return hints.slice(0, MAX_HINTS).flatMap((hint) => tellHint(hint, report));
}
