import type { TrialEvidence } from '../model/evidence.ts';
import type { FaultResult, TrialResult } from '../model/result.ts';
import type { Criterion, Fault } from '../model/rubric.ts';
import type { DroppedTest } from '../model/student-tests.ts';
import { clip } from '../support/words.ts';

// A test that fails a correct implementation shows its answer, and a student chooses the question.
const MOST_MESSAGES = 3;
const MAX_MESSAGE = 200;
const MAX_TITLE = 120;

/** Gives each fault its points and its words. Nothing here names a fault as its author does. */
export function trialResult(criterion: Criterion, evidence: TrialEvidence): TrialResult {
  const { points, faults = [], files = [] } = criterion;
  const unpriced = faults.filter((fault) => fault.points === undefined).length;
  const rest = points - sum(faults.map((fault) => fault.points ?? 0));
  const isGiven = ({ id }: Fault): boolean => evidence.given.includes(id);
  const weightOf = (fault: Fault): number => (isGiven(fault) ? 0 : (fault.points ?? rest / unpriced));
  const total = sum(faults.map(weightOf));
  const told = evidence.dropped.filter(({ message }) => message).slice(0, MOST_MESSAGES);
  return {
    ...(evidence.files.length === 0 && { missing: files }),
    valid: evidence.valid,
    dropped: evidence.dropped.map((test) => shortened(test, told.includes(test))),
    faults: faults.map((fault): FaultResult => {
      const { id, title, hint } = fault;
      const outcome = isGiven(fault) ? 'given' : evidence.caught.includes(id) ? 'caught' : 'missed';
      return {
        ...(title && { title }),
        ...(hint && outcome === 'missed' && { hint }),
        outcome,
        points: total > 0 ? (weightOf(fault) * points) / total : 0,
      };
    }),
  };
}

/** Counts the faults that can earn points. */
export function tallyFaults({ faults }: TrialResult): { caught: number; total: number; earned: number } {
  const caught = faults.filter(({ outcome }) => outcome === 'caught');
  return {
    caught: caught.length,
    total: faults.filter(({ outcome }) => outcome !== 'given').length,
    earned: sum(caught.map(({ points }) => points)),
  };
}

function shortened({ title, message, ...test }: DroppedTest, isTold: boolean): DroppedTest {
  return {
    ...test,
    ...(title !== undefined && { title: clip(title, MAX_TITLE) }),
    ...(message && isTold && { message: clip(message, MAX_MESSAGE) }),
  };
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
