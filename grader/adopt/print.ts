// What `adopt` tells the instructor.
import { join } from 'node:path';
import type { RubricFile } from '../assignment/rubric/file.ts';
import type { Obstacle, Project, Survey } from '../model/adoption.ts';
import type { Result } from '../model/result.ts';
import type { RunnerName } from '../model/rubric.ts';
import { terminalText } from '../report/escape.ts';
import { groupBy } from '../support/lists.ts';
import { displayPath } from '../support/paths.ts';
import { count, firstFew } from '../support/words.ts';
import type { Findings } from './findings.ts';
import type { Proof } from './prove.ts';

export interface Adoption {
  project: Project;
  /** Where the rubric is. */
  path: string;
  rubric: RubricFile;
  survey: Survey;
  findings: Findings[];
  obstacles: Obstacle[];
  /** The files whose model answers stand in the reference. */
  answered: string[];
  proof: Proof;
}

const RUNNER_NAMES: Record<RunnerName, string> = {
  vitest: 'Vitest',
  jest: 'Jest',
  mocha: 'Mocha',
  'node:test': 'node:test',
};
const MOST_NAMED = 5;

export function isProved({ proof, findings }: Adoption): boolean {
  return (
    hasFullMarks(proof.solution) &&
    !hasFullMarks(proof.unsolved) &&
    findings.every(({ wrong }) => wrong === 0)
  );
}

export function renderAdoption(adoption: Adoption): string {
  const { project, path, rubric, survey, obstacles, proof } = adoption;
  const named = (items: string[] = []): string => firstFew(items, MOST_NAMED).join(', ');
  const found = Object.entries({
    Tests: `${proof.unsolved.tests.length} in ${count((rubric.suites ?? []).length, 'file')}, written for ${RUNNER_NAMES[survey.runner]}`,
    'Students write': named(survey.owned),
    Page: rubric.environment,
    Provided: named(rubric.provided),
    Packages: named(rubric.packages),
    'Set-up': named(rubric.setup),
    Aliases: named(Object.keys(rubric.aliases ?? {})),
    Replaced: named([...survey.standIns.keys()]),
    Criteria: `${named(rubric.criteria.map(({ id }) => id))} (a point for each test)`,
  }).flatMap(([name, text]) => (text ? `  ${name.padEnd(16)}${text}` : []));
  const quoted = /[^\w./\\:-]/.test(path) ? `"${path}"` : path;
  const sections = [
    [rubric.title, ...found],
    describeProof(adoption),
    notesOn(adoption),
    obstacles.length > 0 ? ['Left out:', ...describeObstacles(project, obstacles)] : [],
    [
      `Wrote ${path}. Its titles and points are yours to change.`,
      ...(obstacles.length > 0
        ? ['To take what was left out, make the changes above and adopt the project into a new folder.']
        : []),
      `Grade a class with: rubricon batch ${quoted} submissions.zip --out grades`,
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => /^ */.exec(line)?.[0] + terminalText(line.trimStart())).join('\n'))
    .join('\n\n');
}

export function describeObstacles(project: Project, obstacles: Obstacle[]): string[] {
  return [...groupBy(obstacles, ({ file }) => file)].flatMap(([file, inFile]) => {
    const lines = inFile.map(
      ({ line, message }) => `${displayPath(join(project.folder, file))}:${line}: ${message}`,
    );
    return firstFew([...new Set(lines)], MOST_NAMED).map((line) => `  ${line}`);
  });
}

function describeProof({ proof: { solution, unsolved }, rubric, findings, answered }: Adoption): string[] {
  const earns = ({ score, maxScore, reason }: Result): string =>
    score === null ? `no mark: ${reason}` : `${score} of ${maxScore}.`;
  const [solved, start] = [
    answered.length > 0 ? 'The model answers earn' : 'The project earns',
    rubric.starter ? 'The starter earns' : 'Empty files earn',
  ];
  const wrong = findings.reduce((sum, found) => sum + found.wrong, 0);
  return [
    `  ${hasFullMarks(solution) ? '✓' : '✗'} ${solved} ${earns(solution)}`,
    ...(wrong > 0 ? [`  ✗ That is without ${count(wrong, 'test')} that it fails. See below.`] : []),
    hasFullMarks(unsolved)
      ? `  ✗ ${start} ${earns(unsolved)} The tests must ask for work that is still to do.`
      : `  ✓ ${start} ${earns(unsolved)}`,
  ];
}

function notesOn({ rubric, survey, findings, answered, proof }: Adoption): string[] {
  const suitesWith = (state: Findings['suite']['inStarter']): string =>
    firstFew(
      findings
        .filter(({ suite, tests }) => tests.length > 0 && suite.inStarter === state)
        .map(({ suite }) => suite.path),
      MOST_NAMED,
    ).join(', ');
  const free = proof.unsolved.criteria.filter(({ score }) => score).map(({ id }) => id);
  const skipped = survey.suites
    .flatMap(({ declared }) => declared)
    .filter(({ isSkipped }) => isSkipped).length;
  return [
    answered.length > 0 &&
      `The project is not solved, so the reference has its model answers for ${count(answered.length, 'file')}.`,
    survey.staffOnly.size > 0 &&
      `Model answers and their tests (${count(survey.staffOnly.size, 'file')}) are not graded or handed out.`,
    skipped > 0 &&
      `Skipped tests (${skipped}) ${rubric.runSkipped ? 'run and count' : 'do not count'}. To change that, set "runSkipped" to ${!rubric.runSkipped}.`,
    suitesWith('nothing') && `The starter lacks these suites, so they are hidden: ${suitesWith('nothing')}.`,
    suitesWith('another version') &&
      `The project's suites are used where the starter's differ: ${suitesWith('another version')}.`,
    free.length > 0 && `Work that is not begun earns points on: ${firstFew(free, MOST_NAMED).join(', ')}.`,
    !rubric.starter &&
      'With no --starter, students own all the code that is tested. Move any that you give them to "provided".',
  ].filter((note) => typeof note === 'string' && note !== '') as string[];
}

function hasFullMarks({ score, maxScore }: Result): boolean {
  return score === maxScore;
}
