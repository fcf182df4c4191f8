import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { handedOut } from '../authoring/handed-out.ts';
import { originalOf, siblingsOf } from '../authoring/languages.ts';
import { checkLeaks } from '../authoring/leaks.ts';
import { checkUnsolved, gradeStarter } from '../authoring/starter.ts';
import { openGrader } from '../grade/grader.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Result } from '../model/result.ts';
import type { PlannedTest } from '../model/run.ts';
import { ownTestCriteria } from '../score/kinds.ts';
import { AssignmentError, UsageError } from '../support/errors.ts';
import { writeNewFolder, writeWhole } from '../support/files.ts';
import { displayPath, isInside } from '../support/paths.ts';
import { count } from '../support/words.ts';
import type { FileContents } from '../support/zip.ts';
import { zipFiles } from '../support/zip.ts';
import { bakeAssignment } from './bake.ts';
import { kitFiles } from './files.ts';
import { supportOf } from './support-files.ts';
import { bakeTranslation } from './translation.ts';

/** Writes the students' project as a folder or a zip, and counts the tests that it has and lacks. */
export async function writeKit(
  assignment: Assignment,
  target: string,
  onWarning: (message: string) => void,
): Promise<{ given: number; withheld: number }> {
  const starter = starterFolder(assignment);
  const isZip = /\.zip$/i.test(target);
  if (isZip && existsSync(target))
    throw new UsageError(`${target} already exists. Remove it, or name a new file.`);
  if (isInside(starter, resolve(target)))
    throw new UsageError(
      `${target} is inside the starter, so the next kit would hold it. Name another place.`,
    );
  // Writing nothing fails if the folder is in use, which is better learnt before the tests run.
  if (!isZip) writeNewFolder(target, []);

  const { files, ...counts } = await makeKit(assignment, onWarning);
  if (isZip) writeWhole(target, await zipFiles(files));
  else writeNewFolder(target, files);
  return counts;
}

/** Rejects if the kit would give away the solution or a hidden test. */
export async function makeKit(
  assignment: Assignment,
  onWarning: (message: string) => void,
): Promise<{ files: FileContents; given: number; withheld: number }> {
  const starter = starterFolder(assignment);
  const { tests, untouched } = await tryStarter(assignment);
  const handed = handedOut(assignment, starter, tests);
  const checks = [
    await checkLeaks(assignment, tests, handed, untouched),
    checkUnsolved(assignment, untouched),
  ];
  const problems = checks.flatMap((check) => check.problems);
  if (problems.length > 0) throw new AssignmentError(['No kit was written.', ...problems].join('\n  '));
  for (const warning of checks.flatMap(({ warnings = [] }) => warnings)) onWarning(warning);
  const { suitesFolder } = handed;
  const original = { ...originalOf(assignment), criteria: assignment.criteria };
  const support = supportOf(original, suitesFolder, handed.files);
  const baked = {
    ...bakeAssignment(assignment, suitesFolder, tests, support),
    translation: await bakeTranslation(assignment, handed),
  };
  if (baked.plan.length === 0 && ownTestCriteria(assignment).length === 0) {
    throw new AssignmentError(
      `No suite lies in ${displayPath(suitesFolder)}, so students would have nothing to run. Move the public suites there, and update "suites" in the rubric.`,
    );
  }
  const outside = tests.filter(({ hidden }) => !hidden).length - baked.plan.length;
  if (outside > 0) {
    onWarning(
      `The kit leaves out ${count(outside, 'test')} that the starter does not hold and that nothing hides. To hand a suite out, move it into the starter.`,
    );
  }

  const files = kitFiles(original, baked, handed, support.files);
  return { files, given: baked.plan.length, withheld: tests.length - baked.plan.length };
}

function starterFolder(assignment: Assignment): string {
  const { starter, path, translation, language } = assignment;
  if (!starter && translation) {
    throw new UsageError(
      `${displayPath(path)} names no ${language.title} starter. Put the handout (README.md) and the stubs in a folder, and name it as "starter" under "${language.name}".`,
    );
  }
  if (!starter) {
    throw new UsageError(
      `${displayPath(path)} names no starter. Put the handout (README.md), the stubs and the public suites in a folder, and name it in the rubric: "starter": "starter".`,
    );
  }
  const forStaff = [assignment, ...siblingsOf(assignment)].flatMap((one) => [
    one.reference,
    path,
    one.samples,
  ]);
  const secret = forStaff.find((part) => part && (part === starter || isInside(starter, part)));
  if (secret) {
    throw new AssignmentError(
      `Students get all of ${displayPath(starter)}, but ${displayPath(secret)} is for staff. Move it out of the starter.`,
    );
  }
  return starter;
}

async function tryStarter(assignment: Assignment): Promise<{ tests: PlannedTest[]; untouched: Result }> {
  const grader = await openGrader(assignment);
  try {
    return { tests: grader.tests, untouched: await gradeStarter(assignment, grader) };
  } finally {
    await grader.close();
  }
}
