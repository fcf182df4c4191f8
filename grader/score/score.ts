import { inOwnWords } from '../languages/wording.ts';
import type { TrialEvidence } from '../model/evidence.ts';
import type { IsolationLevel } from '../model/limits.ts';
import { RESULT_VERSION, type Result, type Status, type TestResult } from '../model/result.ts';
import type { Criterion, Rubric } from '../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { StructureFinding } from '../model/structure.ts';
import { scoreCriteria, totalsOf, unscoredCriterion } from './criteria.ts';
import { type Evidence, KINDS, tally } from './kinds.ts';
import { isInKit, rerunCode } from './rerun.ts';
import { applySelectors } from './selectors.ts';
import { trialResult } from './trial.ts';

export interface ScoreInput {
  rubric: Rubric;
  plan: PlannedTest[];
  run: SuiteRun;
  /** By criterion id. */
  findings: ReadonlyMap<string, StructureFinding[]>;
  trials?: ReadonlyMap<string, TrialEvidence>;
  notes: string[];
  isolation?: IsolationLevel;
}

export function scoreSubmission(input: ScoreInput): Result {
  const { rubric, plan, run, findings, notes, isolation } = input;
  const tests = applySelectors(rubric.criteria, plan).map((test) =>
    testResult(inOwnWords(test, rubric), run, rubric),
  );
  const trials = new Map(
    rubric.criteria.map((criterion) => {
      const trial = input.trials?.get(criterion.id);
      return [criterion.id, trial && trialResult(criterion, trial)];
    }),
  );
  const evidence = { tests, findings, trials };
  const recorded = { tests, ...(isolation && { isolation }) };
  if (run.halted)
    return { ...unscoredResult(rubric, run.halted.status, run.halted.reason, notes), ...recorded };
  const fault = findFault(rubric, evidence);
  if (fault) return { ...unscoredResult(rubric, 'grader-fault', fault, notes), ...recorded };

  const missing = rubric.criteria.flatMap((criterion) => flagMissingConstruct(criterion, evidence));
  const flags = [...(run.flags ?? []), ...missing];
  const criteria = scoreCriteria(rubric.criteria, evidence);
  return { ...emptyResult(rubric, { status: 'graded', criteria }), notes, flags, ...recorded };
}

/** A result with no mark. `reason` is for staff; `notes` reach the student. */
export function unscoredResult(
  rubric: Rubric,
  status: Exclude<Status, 'graded'>,
  reason: string,
  notes: string[] = [],
): Result {
  return {
    ...emptyResult(rubric, { status, criteria: rubric.criteria.map(unscoredCriterion) }),
    notes,
    reason,
  };
}

function emptyResult(rubric: Rubric, { status, criteria }: Pick<Result, 'status' | 'criteria'>): Result {
  return {
    version: RESULT_VERSION,
    assignment: rubric.title,
    ...(rubric.languageName && { language: rubric.languageName }),
    status,
    ...totalsOf({ status, criteria }),
    criteria,
    notes: [],
    flags: [],
    tests: [],
  };
}

function testResult(test: PlannedTest, run: SuiteRun, rubric: Rubric): TestResult {
  const { outcome = 'not-run', failure, suspect } = run.verdicts.get(test.id) ?? {};
  if (outcome === 'passed') return { ...test, outcome };
  return {
    ...test,
    outcome,
    ...(failure && { failure }),
    ...(suspect && { suspect }),
    ...(isInKit(rubric, test) && { rerun: rerunCode(test) }),
  };
}

/** Evidence that the grader failed to gather must become neither a zero nor full marks. */
function findFault({ criteria }: Rubric, evidence: Evidence): string | undefined {
  const faulty = evidence.tests.find(({ outcome }) => outcome === 'grader-fault');
  if (faulty) {
    return `The grader failed in the test "${faulty.titles.join(' > ')}". ${faulty.failure?.message ?? ''}`.trim();
  }
  const unchecked = criteria.find((one) => !KINDS[one.kind].hasEvidence(one, evidence));
  return unchecked && `Nothing was checked for the line "${unchecked.id}".`;
}

/** Working code without the construct may be written in a style that the rule did not foresee. */
function flagMissingConstruct(
  { id, kind, structure, extraCredit }: Criterion,
  { tests, findings }: Evidence,
): string[] {
  const { passed, total } = tally(tests, structure?.testedBy ?? []);
  const missing = (findings.get(id) ?? []).filter((finding) => finding.kind === 'required' && !finding.met);
  // Leaving out extra credit is a choice, and nothing for a person to look into.
  if (KINDS[kind].rules !== 'required' || extraCredit || passed === 0 || missing.length === 0) return [];
  const constructs = missing.map(({ description }) => description).join('; ');
  return [
    `Look at the code for "${id}": ${passed} of ${total} related tests pass, but it earned nothing for lack of ${constructs}.`,
  ];
}
