import type { Grader, IsolationChoice } from '../grade/grader.ts';
import { applyMarks, type Lateness, type Marks } from '../marks/index.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Enrolment } from '../model/classroom.ts';
import type { Result } from '../model/result.ts';
import type { PlannedTest } from '../model/run.ts';
import { unscoredResult } from '../score/score.ts';
import { messageOf } from '../support/errors.ts';
import { type Basis, type Digest, digestOf, stillHolds } from './store/digest.ts';
import { hashOf, isSameSetting, type Setting } from './store/hashes.ts';
import type { RecordedWork } from './store/record.ts';
import { hasAllFiles, readStoredResult, writeStudentFiles } from './store/student-files.ts';
import type { Team } from './teams.ts';
import { readWork, type Work } from './work.ts';

export interface Classroom {
  rubric: Assignment;
  out: string;
  setting: Setting;
  isolation: IsolationChoice;
  /** Keeps no stored result. */
  force: boolean;
  /** Starts the grader on first use, since a run with nothing new needs none. */
  grader(): Promise<Grader>;
  /** The last run's tests and its digests by folder, if it had the same setting. */
  earlier?: { plan: PlannedTest[]; digests: Map<string, Digest> };
  adjustmentsOf(enrolment: Enrolment): [Marks, Lateness | undefined];
}

export interface TeamOutcome {
  digests: [Enrolment, Digest][];
  tests: PlannedTest[];
  work: RecordedWork;
  /** Whether the suites ran. */
  wasRun: boolean;
}

/** Brings one team's files up to date, doing no more than what has changed calls for. */
export async function gradeTeam(room: Classroom, team: Team, unchanged?: RecordedWork): Promise<TeamOutcome> {
  const { rubric: assignment, out, setting, earlier } = room;
  let reading: Promise<Work | FailedWork> | undefined;
  const read = (): Promise<Work | FailedWork> => (reading ??= readWork(assignment, team).catch(failedWork));
  const work = unchanged ?? (await read()).recorded;
  const basisOf = (enrolment: Enrolment): Basis => {
    const inputs = [
      work.hash,
      setting,
      room.isolation,
      aboutEnrolment(enrolment, []),
      room.adjustmentsOf(enrolment),
    ];
    return { out, enrolment, inputs };
  };
  const holding = team.enrolments.flatMap((enrolment): TeamOutcome['digests'] => {
    const digest = earlier?.digests.get(enrolment.folder);
    return stillHolds(digest, basisOf(enrolment)) ? [[enrolment, digest]] : [];
  });
  if (earlier && holding.length === team.enrolments.length)
    return { digests: holding, tests: earlier.plan, work, wasRun: false };

  const stored = team.enrolments.map((enrolment) =>
    room.force ? undefined : readStoredResult(out, enrolment),
  );
  const current = stored.map((result) => (result && isCurrent(result, work, room) ? result : undefined));
  const kept = current.find((result) => result !== undefined);
  const { tests, ...automatic } = kept?.automatic
    ? { ...kept.automatic, tests: kept.tests }
    : await gradeWork(room, await read());

  const digests: TeamOutcome['digests'] = [];
  for (const [index, enrolment] of team.enrolments.entries()) {
    const [about, adjustments] = [aboutEnrolment(enrolment, automatic.notes), room.adjustmentsOf(enrolment)];
    const hashes = { submission: work.hash, ...setting, marks: hashOf([about, adjustments]) };
    let result = current[index];
    if (result?.hashes?.marks !== hashes.marks || !hasAllFiles(out, enrolment)) {
      const { tests: _, ...marked } = applyMarks({ ...automatic, tests, ...about }, ...adjustments);
      result = { ...marked, hashes, tests, automatic };
      const { intake } = await read();
      const files = intake.status === 'ready' ? intake.submission.files : new Map();
      writeStudentFiles(out, enrolment, { result, files, rubric: assignment });
    }
    digests.push([enrolment, digestOf(result, basisOf(enrolment))]);
  }
  return { digests, tests, work, wasRun: !kept && tests.length > 0 };
}

interface FailedWork {
  intake: { status: 'grader-fault'; reason: string; notes: string[] };
  recorded: RecordedWork;
}

/** A fault of ours in reading one submission must not stop the class. */
function failedWork(error: unknown): FailedWork {
  const reason = `The grader failed while it read this submission: ${messageOf(error)}`;
  return { intake: { status: 'grader-fault', reason, notes: [] }, recorded: { stamp: '', hash: '' } };
}

async function gradeWork(
  { rubric: assignment, grader }: Classroom,
  { intake }: Work | FailedWork,
): Promise<Result> {
  if (intake.status !== 'ready')
    return unscoredResult(assignment, intake.status, intake.reason, intake.notes);
  const result = await (await grader()).grade(intake.submission);
  return { ...result, flags: [...intake.flags, ...result.flags] };
}

function isCurrent({ hashes, automatic, isolation }: Result, work: RecordedWork, room: Classroom): boolean {
  const isIsolatedEnough =
    isolation === undefined ||
    room.isolation === 'auto' ||
    (room.isolation === 'strict' ? isolation !== 'node' : isolation === room.isolation);
  return (
    hashes?.submission === work.hash &&
    isSameSetting(hashes, room.setting) &&
    automatic?.status !== 'grader-fault' &&
    isIsolatedEnough
  );
}

function aboutEnrolment(
  enrolment: Enrolment,
  notes: string[],
): Pick<Result, 'student' | 'partners' | 'notes'> {
  const { student, partners, handIn } = enrolment;
  return {
    student: { id: student.id, name: student.name },
    ...(partners.length > 0 && { partners: partners.map(({ name }) => name) }),
    notes: [...new Set([...enrolment.notes, ...(handIn?.notes ?? []), ...notes])],
  };
}
