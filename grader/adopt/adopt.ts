// From a course's solved project to an assignment: survey it, lay it out, try its suites, write the rubric, prove it.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { loadAssignment } from '../assignment/assignment.ts';
import type { RubricFile } from '../assignment/rubric/file.ts';
import type { GraderOptions } from '../grade/grader.ts';
import { surveyProject } from '../languages/javascript/adopt/survey.ts';
import type { Obstacle, Project, Survey } from '../model/adoption.ts';
import { UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { draftCriteria } from './criteria.ts';
import { type Findings, judgeSuite } from './findings.ts';
import { type Layout, layOut } from './layout.ts';
import { type Adoption, describeObstacles } from './print.ts';
import { readProject, refuseInside } from './project.ts';
import { prove } from './prove.ts';
import { type Trial, trySuites } from './trial.ts';
import { startAssignment, writeRubric } from './write.ts';

export { isProved, renderAdoption } from './print.ts';

export interface AdoptOptions extends GraderOptions {
  starter?: string;
}

/** Writes the assignment into `folder`, which is left as it was if no test can be taken. */
export async function adoptProject(
  source: string,
  folder: string,
  { starter, ...given }: AdoptOptions = {},
): Promise<Adoption> {
  const options = { jobs: Math.min(availableParallelism(), 2), ...given };
  const project = readProject(source, starter);
  refuseInside(folder, starter ? [source, starter] : [source]);
  const survey = await surveyProject(project);
  if (survey.suites.length === 0) throw nothingToTake(project, survey.obstacles);

  const undo = startAssignment(folder, survey.installed);
  try {
    let layout = layOut(project, survey, []);
    let findings = await tryLayout(project, layout, folder, options);
    const answered = unsolvedFiles(survey, findings);
    if (answered.length > 0) {
      layout = layOut(project, survey, answered);
      findings = await tryLayout(project, layout, folder, options);
    }
    const obstacles = [...survey.obstacles, ...findings.flatMap((found) => found.obstacles)];
    const taken = findings.filter(({ tests }) => tests.length > 0);
    if (taken.length === 0) throw nothingToTake(project, obstacles);

    const rubric = rubricOf(layout, taken);
    const path = writeRubric(folder, rubric);
    const proof = await prove(path, answered.length > 0 ? join(folder, rubric.reference) : source, options);
    return { project, path, rubric, survey, findings, obstacles, answered, proof };
  } catch (error) {
    undo();
    throw error;
  }
}

async function tryLayout(
  project: Project,
  { files, suites, fields }: Layout,
  folder: string,
  options: GraderOptions,
): Promise<Findings[]> {
  for (const [path, contents] of files) writeWhole(join(folder, path), contents);
  const criteria = [{ id: 'all', title: 'All tests', points: 1 }];
  const draft = writeRubric(folder, { ...fields, suites: suites.map(({ name }) => name), criteria });
  const trials = await trySuites(loadAssignment(draft), options);
  return suites.map((suite) => judgeSuite(project, suite, trials.get(suite.name) as Trial));
}

/** The files that fail their tests, and for which the project has a model answer. */
function unsolvedFiles({ answers }: Survey, findings: Findings[]): string[] {
  const failing = findings.filter(({ obstacles }) => obstacles.length > 0).flatMap(({ suite }) => suite.work);
  return [...new Set(failing)].filter((path) => answers.has(path));
}

function rubricOf({ fields }: Layout, taken: Findings[]): RubricFile {
  const omit = taken.flatMap((found) => found.omit);
  const hidden = taken
    .filter(({ suite }) => suite.inStarter === 'nothing')
    .map(({ suite }) => ({ file: suite.name }));
  return {
    ...fields,
    suites: taken.map(({ suite }) => suite.name),
    ...(omit.length > 0 && { omit }),
    ...(hidden.length > 0 && { hidden }),
    criteria: draftCriteria(taken.flatMap(({ tests }) => tests)),
  };
}

function nothingToTake(project: Project, obstacles: Obstacle[]): UsageError {
  return new UsageError(
    obstacles.length > 0
      ? [
          'No test can be taken, so nothing was written. The project must be solved, with its packages installed.',
          ...describeObstacles(project, obstacles),
        ].join('\n')
      : `No tests were found in ${project.folder}. Give the folder that holds the solution and its tests, such as sum.test.js or test/sum.js.`,
  );
}
