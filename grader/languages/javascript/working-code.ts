import type { SuiteRun } from '../../model/run.ts';
import type { StructureFinding } from '../../model/structure.ts';

/** Untouched stubs have no type errors or lint errors either, so those criteria ask for this too. */
export function passesSomeTest({ verdicts }: SuiteRun): StructureFinding {
  const met = [...verdicts.values()].some(({ outcome }) => outcome === 'passed');
  return { kind: 'required', description: 'code that passes at least one test', met, places: [] };
}
