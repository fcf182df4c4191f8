import { availableParallelism } from 'node:os';
import { loadAssignment } from '../assignment/assignment.ts';
import { listBuiltins } from '../assignment/rubric/builtins.ts';
import { loadSamples } from '../assignment/rubric/samples.ts';
import { type GraderOptions, openGrader } from '../grade/grader.ts';
import type { Assignment } from '../model/assignment.ts';
import { KINDS } from '../score/kinds.ts';
import { AssignmentError } from '../support/errors.ts';
import type { Check, Verification } from './checks.ts';
import { handedOut } from './handed-out.ts';
import { checkLeaks } from './leaks.ts';
import { checkOwnTests } from './own-tests.ts';
import { checkInProcess, checkReference } from './reference.ts';
import { checkSamples } from './samples.ts';
import { checkEmptyWork, checkStarter, gradeStarter } from './starter.ts';

/** Proves an assignment sound, or says what to mend. */
export function verifyAssignment(idOrPath: string, options: GraderOptions = {}): Promise<Verification> {
  return verifyWith(idOrPath, (assignment) => runChecks(assignment, options));
}

/** Loads an assignment and checks it. A mistake that stops the checks becomes one that failed. */
export async function verifyWith(
  idOrPath: string,
  check: (assignment: Assignment) => Promise<Verification>,
): Promise<Verification> {
  try {
    return await check(loadAssignment(idOrPath));
  } catch (error) {
    if (!(error instanceof AssignmentError)) throw error;
    const failed = { claim: 'The assignment loads, and its reference passes', problems: [error.message] };
    return { title: idOrPath, checks: [failed], criteria: [], samples: [] };
  }
}

async function runChecks(assignment: Assignment, options: GraderOptions): Promise<Verification> {
  const declared = loadSamples(assignment);
  const isBuiltin = listBuiltins().some(({ path }) => path === assignment.path);
  const grader = await openGrader(assignment, { jobs: Math.min(availableParallelism(), 4), ...options });
  try {
    const checks: Check[] = [
      await checkReference(assignment, grader),
      await checkInProcess(assignment, grader),
      ...(await checkOwnTests(assignment, grader)),
    ];
    if (assignment.starter) {
      const handed = handedOut(assignment, assignment.starter, grader.tests);
      const untouched = await gradeStarter(assignment, grader);
      checks.push(
        ...(await checkStarter(assignment, grader, untouched)),
        await checkLeaks(assignment, grader.tests, handed, untouched),
      );
    } else {
      checks.push(await checkEmptyWork(assignment, grader));
    }
    const { samples, checks: sampleChecks } = await checkSamples(assignment, grader, declared, isBuiltin);
    const criteria = assignment.criteria.filter(({ kind }) => KINDS[kind].isAutomatic).map(({ id }) => id);
    return { title: assignment.title, checks: [...checks, ...sampleChecks], criteria, samples };
  } finally {
    await grader.close();
  }
}
