import { availableParallelism } from 'node:os';
import { listBuiltins } from '../assignment/rubric/builtins.ts';
import { loadSamples } from '../assignment/rubric/samples.ts';
import { type GraderOptions, openGrader } from '../grade/grader.ts';
import type { Assignment } from '../model/assignment.ts';
import { KINDS } from '../score/kinds.ts';
import { AssignmentError } from '../support/errors.ts';
import type { Check, Verification } from './checks.ts';
import { handedOut } from './handed-out.ts';
import { loadInLanguage, siblingsOf, whyUngradable } from './languages.ts';
import { checkLeaks } from './leaks.ts';
import { checkOwnTests } from './own-tests.ts';
import { checkInProcess, checkReference } from './reference.ts';
import { checkSamples } from './samples.ts';
import { checkEmptyWork, checkStarter, gradeStarter } from './starter.ts';

export interface VerifyOptions extends GraderOptions {
  /** The name of one of the assignment's languages. */
  language?: string;
}

/** Proves an assignment sound in one language, or says what to mend. */
export function verifyAssignment(idOrPath: string, options: VerifyOptions = {}): Promise<Verification> {
  return verifyWith(idOrPath, options.language, (assignment) => runChecks(assignment, options));
}

/** Proves each language in turn. A further language that this machine cannot run is left unproved, with the reason. */
export async function* verifyLanguages(
  idOrPath: string,
  options: VerifyOptions,
): AsyncGenerator<Verification> {
  let others: Assignment[] = [];
  yield await verifyWith(idOrPath, options.language, (assignment) => {
    if (options.language === undefined) others = siblingsOf(assignment);
    return runChecks(assignment, options);
  });
  for (const other of others) {
    const obstacle = await whyUngradable(other, options.isolation);
    yield obstacle
      ? unproved(other, obstacle)
      : verifyAssignment(idOrPath, { ...options, language: other.language.name });
  }
}

/** Loads an assignment and checks it. A mistake that stops the checks becomes one that failed. */
export async function verifyWith(
  idOrPath: string,
  language: string | undefined,
  check: (assignment: Assignment) => Promise<Verification>,
): Promise<Verification> {
  let title = idOrPath;
  try {
    const assignment = loadInLanguage(idOrPath, language);
    if (assignment.translation) title = titleIn(assignment);
    return await check(assignment);
  } catch (error) {
    if (!(error instanceof AssignmentError)) throw error;
    const failed = { claim: 'The assignment loads, and its reference passes', problems: [error.message] };
    return { title, checks: [failed], criteria: [], samples: [] };
  }
}

function titleIn({ translation, language, title }: Assignment): string {
  return translation?.camelCase ? `${title} in ${language.title}` : title;
}

function unproved(assignment: Assignment, obstacle: string): Verification {
  const { title, name } = assignment.language;
  const claim = `This machine cannot grade ${title}, so nothing was checked`;
  return {
    title: titleIn(assignment),
    checks: [{ claim, problems: [], warnings: [obstacle] }],
    criteria: [],
    samples: [],
    conclusion: `was not proved. To make that an error, add --language ${name}.`,
    isUnproved: true,
  };
}

async function runChecks(assignment: Assignment, options: GraderOptions): Promise<Verification> {
  const declared = loadSamples(assignment);
  const isBuiltin = listBuiltins().some(({ path }) => path === assignment.path);
  const grader = await openGrader(assignment, { jobs: Math.min(availableParallelism(), 4), ...options });
  try {
    const checks: Check[] = [
      await checkReference(assignment, grader),
      // Work in another language than the suites' never shares a process with them.
      ...(assignment.translation ? [] : [await checkInProcess(assignment, grader)]),
      ...(await checkOwnTests(assignment, grader)),
    ];
    if (assignment.starter) {
      const handed = handedOut(assignment, assignment.starter, grader.tests);
      const untouched = await gradeStarter(assignment, grader);
      checks.push(
        ...(await checkStarter(assignment, grader, untouched)),
        await checkLeaks(assignment, grader.tests, handed, untouched),
      );
    }
    if (!assignment.starter || assignment.translation) checks.push(await checkEmptyWork(assignment, grader));
    const { samples, checks: sampleChecks } = await checkSamples(assignment, grader, declared, isBuiltin);
    const criteria = assignment.criteria.filter(({ kind }) => KINDS[kind].isAutomatic).map(({ id }) => id);
    return {
      title: titleIn(assignment),
      checks: [...checks, ...sampleChecks],
      criteria,
      samples,
    };
  } finally {
    await grader.close();
  }
}
