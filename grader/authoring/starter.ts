import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Grader } from '../grade/grader.ts';
import { sourceText } from '../intake/texts.ts';
import type { Assignment } from '../model/assignment.ts';
import type { BuildError } from '../model/program.ts';
import type { Result } from '../model/result.ts';
import { KINDS } from '../score/kinds.ts';
import { selectsTests } from '../score/selectors.ts';
import { testName } from '../suites/runner/plan.ts';
import { firstFew } from '../support/words.ts';
import { type Check, earnsTestedCriterion } from './checks.ts';

const MOST_TESTS_NAMED = 10;

export async function checkStarter(
  assignment: Assignment,
  grader: Grader,
  untouched: Result,
): Promise<Check[]> {
  const stubs = await Promise.all([checkCompiles(assignment), checkExports(assignment, grader)]);
  return [
    ...(selectsTests(assignment) ? stubs.map(asAdvice) : stubs),
    checkProvided(assignment),
    checkFails(assignment, untouched),
  ];
}

/** A course's own starter may be empty, broken on purpose or partly right, and still serve. */
function asAdvice({ claim, problems, warnings = [] }: Check): Check {
  return { claim, problems: [], warnings: [...problems, ...warnings] };
}

/** Whether the tests that passed are a fault in the assignment, and not merely something to know. */
function isTooEasy(assignment: Assignment, { tests }: Result): boolean {
  return !selectsTests(assignment) || tests.every(({ outcome }) => outcome === 'passed');
}

/** Checks that the tests fail when every file is empty. */
export async function checkEmptyWork(assignment: Assignment, grader: Grader): Promise<Check> {
  const emptied = [...assignment.referenceFiles].map(
    ([path, text]) => [path, assignment.provided.includes(path) ? text : ''] as const,
  );
  const result = await grader.grade({ files: new Map(emptied), notes: [] });
  const passed = result.tests.filter(({ outcome }) => outcome === 'passed');
  const isFree = earnsTestedCriterion(result) && isTooEasy(assignment, result);
  const lines = firstFew(
    passed.map(
      (test) => `Empty files pass ${testName(test)}. Make it ask for something that only real work gives.`,
    ),
    MOST_TESTS_NAMED,
  );
  const claim = 'Empty files earn no criterion';
  return isFree ? { claim, problems: lines } : { claim, problems: [], warnings: lines };
}

export function gradeStarter(assignment: Assignment, grader: Grader): Promise<Result> {
  return grader.grade({ files: assignment.layout.starter, notes: [] });
}

/** Lists the tests that the starter passes. That reveals a solved stub even where the search for copied text cannot. */
export function checkUnsolved(assignment: Assignment, result: Result): Check {
  const claim = 'The starter fails every test';
  if (result.reason) return { claim, problems: [`The starter got no mark: ${result.reason}`] };
  const passed = result.tests.filter(({ outcome }) => outcome === 'passed');
  if (passed.length === 0) return { claim, problems: [] };
  const problems = [
    ...firstFew(
      passed.map((test) => `The untouched starter passes ${testName(test)}.`),
      MOST_TESTS_NAMED,
    ),
    'If the starter holds an answer, or part of one, turn that code back into a stub. If a mere stub passes, make the test ask for more.',
  ];
  return isTooEasy(assignment, result) ? { claim, problems } : asAdvice({ claim, problems });
}

async function checkCompiles(assignment: Assignment): Promise<Check> {
  const claim = 'The starter compiles';
  const starter = assignment.starterFiles;
  const { program } = await assignment.toolchain.build({ files: starter, readable: new Map() });
  const syntaxErrors = Object.values(program.modules).flatMap((module) =>
    'syntaxError' in module ? [module.syntaxError] : [],
  );
  if (syntaxErrors.length > 0) return { claim, problems: syntaxErrors.map(describe) };
  const typeErrors = (await assignment.toolchain.checkTypes(starter)).map(describe);
  // An assignment that is not written with strict types cannot be held to it.
  const isStrict =
    typeErrors.length === 0 ||
    (await assignment.toolchain.checkTypes(assignment.referenceFiles)).length === 0;
  return isStrict
    ? { claim, problems: typeErrors }
    : { claim, problems: [], warnings: typeErrors.slice(0, 3) };
}

function describe({ message, location }: BuildError): string {
  return `Mend the starter's ${location?.file}:${location?.line}: ${message}`;
}

async function checkExports(assignment: Assignment, grader: Grader): Promise<Check> {
  const claim = 'The starter exports what the suites use';
  const [reference, starter] = await Promise.all([
    grader.run(assignment.referenceFiles),
    grader.run(assignment.starterFiles),
  ]);
  const unloaded = [...starter.verdicts.values()].find(({ failure }) => failure?.whileLoading);
  if (unloaded)
    return { claim, problems: [`The starter does not load. Mend this: ${unloaded.failure?.message}`] };
  const hasExports = (text: string): boolean =>
    text.includes('export') || assignment.language.exportedNames(text).length > 0;
  const offered = [...(starter.exports?.offered ?? [])];
  const problems = [...(reference.exports?.used ?? [])]
    .filter((key) => !offered.includes(key))
    .map((key) => key.split('#'))
    // A stub that throws can end a test before it imports some other file.
    .filter(
      ([path = '']) =>
        !hasExports(assignment.starterFiles.get(path) ?? '') ||
        offered.some((key) => key.startsWith(`${path}#`)),
    )
    .map(
      ([path, name]) =>
        `The suites use ${name}, which the starter's ${path} does not export. Add a stub for it.`,
    );
  return { claim, problems };
}

function checkProvided(assignment: Assignment): Check {
  const problems = assignment.provided.flatMap((path) => {
    const copy = join(assignment.starter ?? '', path);
    if (existsSync(copy) && sourceText(readFileSync(copy)) === assignment.referenceFiles.get(path)) return [];
    return [
      `The starter's ${path} is ${existsSync(copy) ? 'different' : 'missing'}. Copy it from the reference.`,
    ];
  });
  return { claim: "The starter has the reference's provided files unchanged", problems };
}

function checkFails(assignment: Assignment, result: Result): Check {
  const check = checkUnsolved(assignment, result);
  const { problems, warnings = [] } = check;
  // Other criteria may follow from the tests that passed.
  for (const { id, kind, score } of problems.length + warnings.length > 0 ? [] : result.criteria) {
    if (!KINDS[kind].hasTests && score)
      problems.push(`The untouched starter earns "${id}". Make it require a tested criterion.`);
  }
  return check;
}
