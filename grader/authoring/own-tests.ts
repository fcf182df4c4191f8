import type { Grader } from '../grade/grader.ts';
import type { Assignment } from '../model/assignment.ts';
import { droppedLines } from '../report/trial.ts';
import { ownTestCriteria } from '../score/kinds.ts';
import type { Check } from './checks.ts';

/** For the criteria on students' own tests. Unlike a report, it names the faults. */
export async function checkOwnTests(assignment: Assignment, grader: Grader): Promise<Check[]> {
  const criteria = ownTestCriteria(assignment);
  if (criteria.length === 0) return [];
  const result = await grader.grade({ files: assignment.layout.reference, notes: [] });
  return criteria.map(({ id, faults = [] }) => {
    const claim = `The reference's own tests pass every correct implementation of "${id}", and catch every fault`;
    const { trial } = result.criteria.find((row) => row.id === id) ?? {};
    if (!trial) return { claim, problems: [`They got no mark: ${result.reason}`] };
    const named = (outcome: string): string[] =>
      faults.filter((_, index) => trial.faults[index]?.outcome === outcome).map((fault) => fault.id);
    return {
      claim,
      problems: [
        ...droppedLines(trial).map((line) => `The reference's ${line}`),
        ...named('missed').map(
          (fault) =>
            `The reference's tests miss ${fault}. Add a test that catches it, or take it out of "faults".`,
        ),
      ],
      warnings: named('given').map(
        (fault) =>
          `The tests in the starter catch ${fault}, so it earns nothing, and the other faults share its points.`,
      ),
    };
  });
}
