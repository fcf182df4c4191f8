// An assignment's folder may also hold submissions, rosters and marks, so only what grading needs is uploaded.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { RUBRIC_FILE_NAME } from '../assignment/rubric/file.ts';
import { variantsOf } from '../assignment/rubric/variants.ts';
import { variantSources } from '../assignment/variants.ts';
import { openGrader } from '../grade/grader.ts';
import { packageFiles } from '../languages/javascript/authoring/installed-packages.ts';
import { filesNeededBy } from '../languages/javascript/authoring/needs.ts';
import { impliedFiles } from '../languages/javascript/implied-files.ts';
import { lintConfigs } from '../languages/javascript/lint/config.ts';
import type { Assignment } from '../model/assignment.ts';
import { languagesOf } from '../model/rubric.ts';
import { AssignmentError } from '../support/errors.ts';
import { writeNewFolder } from '../support/files.ts';
import { entryAt, isInside } from '../support/paths.ts';
import { assignmentFiles } from './copy.ts';
import { loadInLanguage, whyUngradable } from './languages.ts';

/** Node and Vite look for these in a module's folder and above it. */
const SETTINGS = ['package.json', 'tsconfig*.json'];

/** The assignment and its packages, as the files of one folder. Rejects unless they grade as the original does. */
export async function gradingFiles(
  assignment: Assignment,
  onWarning: (message: string) => void = () => {},
): Promise<Map<string, Buffer>> {
  const own = assignmentFiles(assignment, languagesOf(assignment).flatMap(neededFiles));
  const files = new Map([...own, ...packageFiles(assignment, own)]);
  await proveCopy(assignment, files);
  for (const other of assignment.otherLanguages ?? []) {
    const obstacle = await whyUngradable(other);
    if (obstacle) onWarning(`The ${other.language.title} half is packed, but was not tried. ${obstacle}`);
    else await proveCopy(other, files);
  }
  for (const { language } of languagesOf(assignment).filter(({ translation }) => translation)) {
    onWarning(
      `Work in ${language.title} gets a mark only if the platform's containers allow namespaces, and many do not. Submit the ${language.title} solution there before students do.`,
    );
  }
  return files;
}

function neededFiles(assignment: Assignment): string[] {
  const { reference, starter = reference } = assignment;
  const work = [
    ...[...assignment.layout.reference.keys()].map((path) => join(reference, path)),
    ...[...assignment.layout.starter.keys()].map((path) => join(starter, path)),
  ].filter((path) => entryAt(path) === 'file');
  const tools = [...impliedFiles(assignment), ...lintConfigs(assignment).values()];
  const { named, possible } = filesNeededBy([...work, ...assignment.suites, ...tools], {
    origins: [dirname(assignment.path)],
    aliases: assignment.aliases,
  });
  const roots = [dirname(assignment.path), reference, starter];
  const folders = new Set([...named].map(dirname));
  for (const folder of folders)
    if (roots.some((root) => isInside(root, dirname(folder)))) folders.add(dirname(folder));
  const settings = [...folders].flatMap((cwd) => globSync(SETTINGS, { cwd }).map((name) => join(cwd, name)));
  const variants = variantSources(assignment).flatMap(({ folder }) =>
    folder
      ? globSync('**', { cwd: folder, ignore: ['**/node_modules/**'] }).map((path) => join(folder, path))
      : [],
  );
  const samples = variantsOf(assignment).some(({ sample }) => sample) ? (assignment.samples ?? []) : [];
  return [...named, ...possible, ...settings, ...variants].concat(samples);
}

/** The needed files are found by reading the code. Running the copy shows whether one was missed. */
async function proveCopy(assignment: Assignment, files: Map<string, Buffer>): Promise<void> {
  const expected = await countTests(assignment);
  const folder = mkdtempSync(join(tmpdir(), 'rubricon-autograder-'));
  try {
    writeNewFolder(folder, files);
    const copied = await countTests(loadInLanguage(join(folder, RUBRIC_FILE_NAME), assignment.language.name));
    if (copied !== expected)
      throw new AssignmentError(`It has ${copied} tests, where the assignment has ${expected}.`);
  } catch (error) {
    if (!(error instanceof AssignmentError)) throw error;
    throw new AssignmentError(
      `Nothing was written, because the copy of the assignment lacks a file that a suite reads. Keep that file in the rubric's folder, and write its name, or its folder's, as a string in the suite. The copy gave this:\n${error.message}`,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function countTests(assignment: Assignment): Promise<number> {
  const grader = await openGrader(assignment);
  await grader.close();
  return grader.tests.length;
}
