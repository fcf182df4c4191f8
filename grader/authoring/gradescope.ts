import { loadAssignment } from '../assignment/assignment.ts';
import { RUBRIC_FILE_NAME, type RubricFile } from '../assignment/rubric/file.ts';
import { KINDS } from '../score/kinds.ts';
import { sumPoints } from '../score/points.ts';
import { UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { type FileContents, zipFiles } from '../support/zip.ts';
import { graderFiles, under } from './grader-files.ts';
import { runScript, setupScript } from './gradescope-scripts.ts';
import { gradingFiles } from './grading-files.ts';

/** The grader's own processes, and an idle sandbox with its allowance for garbage. */
const GRADER_MEGABYTES = 400;

/** What to enter on Gradescope. */
export interface AutograderSettings {
  points: number;
  manualPoints: number;
  /** With less, a submission may exhaust the container before it reaches the rubric's limit. */
  megabytes: number;
}

export async function writeAutograder(
  assignment: string,
  path: string,
  minutes: number,
  onWarning?: (message: string) => void,
): Promise<AutograderSettings> {
  if (!/\.zip$/i.test(path))
    throw new UsageError(`${path} does not end in .zip. Name a file such as autograder.zip.`);
  const rubric = loadAssignment(assignment);
  writeWhole(path, await zipFiles(autograderFiles(await gradingFiles(rubric, onWarning), minutes)));
  const counted = rubric.criteria.filter(({ extraCredit }) => !extraCredit);
  const pointsOf = (isManual: boolean): number =>
    sumPoints(counted.filter(({ kind }) => KINDS[kind].isAutomatic !== isManual).map(({ points }) => points));
  return {
    points: pointsOf(false),
    manualPoints: pointsOf(true),
    megabytes: Math.ceil(GRADER_MEGABYTES + (rubric.limits.memoryMegabytes * 9) / 8),
  };
}

function autograderFiles(assignment: Map<string, Buffer>, minutes: number): FileContents {
  const { reference, python } = JSON.parse(String(assignment.get(RUBRIC_FILE_NAME))) as RubricFile;
  return new Map<string, string | Uint8Array>([
    ['setup.sh', setupScript(reference, python?.reference)],
    ['run_autograder', runScript(minutes)],
    ...under('grader', graderFiles()),
    ...under('assignment', assignment),
  ]);
}
