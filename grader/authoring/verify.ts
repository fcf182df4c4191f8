import { availableParallelism } from 'node:os';
import { listBuiltins, loadAssignment } from '../assignment/rubric/builtins.ts';
import { loadSamples } from '../assignment/rubric/samples.ts';
import { type GraderOptions, openGrader } from '../grade/grader.ts';
import type { Rubric } from '../model/rubric.ts';
import { AssignmentError } from '../support/errors.ts';
import type { Check, Verification } from './checks.ts';
import { handedOut } from './handed-out.ts';
import { checkLeaks } from './leaks.ts';
import { checkInProcess, checkReference } from './reference.ts';
import { checkSamples } from './samples.ts';
import { checkEmptyWork, checkStarter } from './starter.ts';

/** Proves an assignment sound, or says what to mend. */
export async function verifyAssignment(idOrPath: string, options: GraderOptions = {}): Promise<Verification> {
  try {
    return await runChecks(loadAssignment(idOrPath), options);
  } catch (error) {
    if (!(error instanceof AssignmentError)) throw error;
    const check = { claim: 'The assignment loads, and its reference passes', problems: [error.message] };
    return { title: idOrPath, checks: [check], criteria: [], samples: [] };
  }
}

async function runChecks(rubric: Rubric, options: GraderOptions): Promise<Verification> {
  const declared = loadSamples(rubric);
  const isBuiltin = listBuiltins().some(({ path }) => path === rubric.path);
  const grader = await openGrader(rubric, { jobs: Math.min(availableParallelism(), 4), ...options });
  try {
    const checks: Check[] = [await checkReference(rubric, grader), await checkInProcess(rubric, grader)];
    if (rubric.starter) {
      const handed = handedOut(rubric, rubric.starter, grader.tests);
      checks.push(...(await checkStarter(rubric, grader)), await checkLeaks(rubric, grader.tests, handed));
    } else {
      checks.push(await checkEmptyWork(rubric, grader));
    }
    const { samples, checks: sampleChecks } = await checkSamples(rubric, grader, declared, isBuiltin);
    const criteria = rubric.criteria.filter(({ kind }) => kind !== 'manual').map(({ id }) => id);
    return { title: rubric.title, checks: [...checks, ...sampleChecks], criteria, samples };
  } finally {
    await grader.close();
  }
}
