import type { CriterionResult, FaultyTest, Remark, Result, TestResult } from '../model/result.ts';
import type { Failure, Outcome } from '../model/run.ts';
import type { Suspect } from '../model/suspect.ts';
import { builds, KINDS } from '../score/kinds.ts';

export interface StudentTest {
  titles: string[];
  /** Absent for a hidden test. */
  suite?: string;
  tags: string[];
  hidden: boolean;
  /** `withheld` is a hidden test that did not pass. Even the way it failed could carry its input out. */
  outcome: Outcome | 'withheld';
  hint?: string;
  failure?: Failure;
  rerun?: string;
  suspect?: Suspect;
}

export interface StudentResult
  extends Pick<Result, 'assignment' | 'status' | 'score' | 'maxScore' | 'pendingPoints' | 'notes'>,
    Pick<Result, 'student' | 'partners' | 'comments' | 'remarks' | 'late' | 'slipDays' | 'excused'> {
  /** Which scores staff set. Their reasons stay with staff. */
  setByStaff?: { total: boolean; lines: string[] };
  /** A hidden test has no title here. */
  faultyTests?: { action: FaultyTest['action']; title?: string }[];
  criteria: CriterionResult[];
  tests: StudentTest[];
}

/**
 * What a student may see of a result. Every output for students starts here. Fields are copied by
 * name, so that one added to `Result` stays with staff until it is added here too.
 */
export function studentView(result: Result): StudentResult {
  const { assignment, status, score, maxScore, pendingPoints, notes } = result;
  const hasTests = status === 'graded' && !hasOnlyTotal(result);
  const tests = hasTests ? countedTests(result).map(studentTest) : [];
  const criteria = result.criteria.map(studentCriterion);
  return {
    assignment,
    status,
    score,
    maxScore,
    pendingPoints,
    notes,
    criteria,
    tests,
    ...classFields(result),
    ...(hasTests && result.faultyTests && { faultyTests: faultyTitles(result) }),
  };
}

/** Nobody is asked to mend a faulty test's failure. Code that does not build is never shown as passing one. */
function countedTests({ tests, faultyTests = [] }: Result): TestResult[] {
  return tests.flatMap((test): TestResult[] => {
    const action = faultyTests.find(({ id }) => id === test.id)?.action;
    if (!action || test.outcome === 'passed') return [test];
    return action === 'credit' && builds(tests) ? [{ ...test, outcome: 'passed' }] : [];
  });
}

function faultyTitles({ tests, faultyTests = [] }: Result): StudentResult['faultyTests'] {
  return faultyTests.flatMap(({ id, action }) =>
    tests
      .filter((test) => test.id === id)
      .map(({ hidden, titles }) => ({ action, ...(!hidden && { title: titles.join(' › ') }) })),
  );
}

function studentRemark({ text, points, criterion, passage, isOutdated }: Remark): Remark {
  return { text, points, criterion, passage, isOutdated };
}

/** Staff gave a total to work that the grader did not score, so its criteria and tests say nothing. */
function hasOnlyTotal({ override, criteria }: Result): boolean {
  return override !== undefined && criteria.every(({ score }) => score === null);
}

function classFields({
  student,
  partners,
  comments,
  remarks,
  late,
  slipDays,
  excused,
  override,
  criteria,
}: Result): Partial<StudentResult> {
  const isChanged = ({ id, kind }: CriterionResult): boolean =>
    KINDS[kind].isAutomatic && (remarks ?? []).some(({ criterion, points }) => criterion === id && points);
  const ids = criteria.filter((criterion) => criterion.override || isChanged(criterion)).map(({ id }) => id);
  return {
    ...(student && { student: { id: student.id, name: student.name } }),
    ...(partners && { partners }),
    ...(slipDays && { slipDays }),
    ...(comments && { comments }),
    ...(remarks && { remarks: remarks.map(studentRemark) }),
    ...(late && { late: { days: late.days, penalty: late.penalty, excused: late.excused } }),
    ...(excused && { excused }),
    ...((override || ids.length > 0) && { setByStaff: { total: override !== undefined, lines: ids } }),
  };
}

function studentTest({
  titles,
  safeTitles,
  suite,
  tags,
  hidden,
  outcome,
  hint,
  failure,
  rerun,
  suspect,
}: TestResult): StudentTest {
  const shown = hidden
    ? { titles: safeTitles, tags, hidden }
    : { titles, suite, tags, hidden, ...(rerun && { rerun }) };
  if (outcome === 'passed') return { ...shown, outcome };
  const details = hidden && !failure?.safeToShow ? { outcome: 'withheld' as const } : { outcome, failure };
  return { ...shown, ...details, ...(hint && { hint }), ...(suspect && { suspect }) };
}

function studentCriterion(criterion: CriterionResult): CriterionResult {
  const { id, title, kind, score, maxScore, extraCredit, hint, blockedBy, trial, unchecked } = criterion;
  // On a manual criterion, findings are the marker's evidence.
  const findings = KINDS[kind].judgesSource ? criterion.findings : undefined;
  return { id, title, kind, score, maxScore, extraCredit, hint, blockedBy, findings, trial, unchecked };
}
