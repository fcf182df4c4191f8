import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readReference, readStarter } from '../assignment/assignment.ts';
import type { Grader } from '../grade/grader.ts';
import { sourceText } from '../intake/texts.ts';
import { buildProgram } from '../languages/javascript/build/build.ts';
import { checkTypes } from '../languages/javascript/build/typecheck.ts';
import type { BuildError } from '../model/program.ts';
import type { Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import { testName } from '../suites/runner/plan.ts';
import { firstFew } from '../support/words.ts';
import type { Check } from './checks.ts';

const MOST_TESTS_NAMED = 10;

export async function checkStarter(rubric: Rubric, grader: Grader): Promise<Check[]> {
  const grading = gradeStarter(rubric, grader);
  return Promise.all([
    checkCompiles(rubric),
    checkExports(rubric, grader),
    checkProvided(rubric),
    grading.then(checkFails),
  ]);
}

/** With no starter to show it, empty files show whether the tests look at the work at all. */
export async function checkEmptyWork(rubric: Rubric, grader: Grader): Promise<Check> {
  const emptied = [...readReference(rubric)].map(
    ([path, text]) => [path, rubric.provided.includes(path) ? text : ''] as const,
  );
  const { tests, criteria } = await grader.grade({ files: new Map(emptied), notes: [] });
  const passed = tests.filter(({ outcome }) => outcome === 'passed');
  const isFree = criteria.some(
    ({ kind, score, maxScore }) => kind === 'tests' && maxScore > 0 && score === maxScore,
  );
  const lines = firstFew(
    passed.map(
      (test) => `Empty files pass ${testName(test)}. Make it ask for something that only real work gives.`,
    ),
    MOST_TESTS_NAMED,
  );
  const claim = 'Empty files earn no criterion';
  return isFree ? { claim, problems: lines } : { claim, problems: [], warnings: lines };
}

export function gradeStarter(rubric: Rubric, grader: Grader): Promise<Result> {
  return grader.grade({ files: readStarter(rubric), notes: [] });
}

/** A test that the starter passes is the one sign of a solved stub that holds however the answer is worded. */
export function signsOfAnAnswer({ tests, reason }: Result): string[] {
  if (reason) return [`The starter got no mark: ${reason}`];
  const passed = tests.filter(({ outcome }) => outcome === 'passed');
  if (passed.length === 0) return [];
  return [
    ...firstFew(
      passed.map((test) => `The untouched starter passes ${testName(test)}.`),
      MOST_TESTS_NAMED,
    ),
    'If the starter holds an answer, or part of one, turn that code back into a stub. If a mere stub passes, make the test ask for more.',
  ];
}

async function checkCompiles(rubric: Rubric): Promise<Check> {
  const claim = 'The starter compiles';
  const starter = readStarter(rubric);
  const { program } = await buildProgram(starter);
  const syntaxErrors = Object.values(program.modules).flatMap((module) =>
    'syntaxError' in module ? [module.syntaxError] : [],
  );
  if (syntaxErrors.length > 0) return { claim, problems: syntaxErrors.map(describe) };
  const typeErrors = (await checkTypes(starter, rubric.packages)).map(describe);
  // An assignment that is not written in strict TypeScript cannot be held to it.
  const isStrict =
    typeErrors.length === 0 || (await checkTypes(readReference(rubric), rubric.packages)).length === 0;
  return isStrict
    ? { claim, problems: typeErrors }
    : { claim, problems: [], warnings: typeErrors.slice(0, 3) };
}

function describe({ message, location }: BuildError): string {
  return `Mend the starter's ${location?.file}:${location?.line}: ${message}`;
}

async function checkExports(rubric: Rubric, grader: Grader): Promise<Check> {
  const claim = 'The starter exports what the suites use';
  const [reference, starter] = await Promise.all([
    grader.run(readReference(rubric)),
    grader.run(readStarter(rubric)),
  ]);
  const unloaded = [...starter.verdicts.values()].find(({ failure }) => failure?.whileLoading);
  if (unloaded)
    return { claim, problems: [`The starter does not load. Mend this: ${unloaded.failure?.message}`] };
  const offered = [...(starter.exports?.offered ?? [])];
  const problems = [...(reference.exports?.used ?? [])]
    .filter((key) => !offered.includes(key))
    .map((key) => key.split('#'))
    // A stub that throws can end a test before it imports some other file.
    .filter(
      ([path = '']) =>
        !readStarter(rubric).get(path)?.includes('export') ||
        offered.some((key) => key.startsWith(`${path}#`)),
    )
    .map(
      ([path, name]) =>
        `The suites use ${name}, which the starter's ${path} does not export. Add a stub for it.`,
    );
  return { claim, problems };
}

function checkProvided(rubric: Rubric): Check {
  const problems = rubric.provided.flatMap((path) => {
    const copy = join(rubric.starter ?? '', path);
    if (existsSync(copy) && sourceText(readFileSync(copy)) === readReference(rubric).get(path)) return [];
    return [
      `The starter's ${path} is ${existsSync(copy) ? 'different' : 'missing'}. Copy it from the reference.`,
    ];
  });
  return { claim: "The starter has the reference's provided files unchanged", problems };
}

function checkFails(result: Result): Check {
  const problems = signsOfAnAnswer(result);
  // Other criteria may follow from the tests that passed.
  for (const { id, kind, score } of problems.length > 0 ? [] : result.criteria) {
    if (kind !== 'tests' && score)
      problems.push(`The untouched starter earns "${id}". Make it require a tested criterion.`);
  }
  return { claim: 'The starter fails every test', problems };
}
