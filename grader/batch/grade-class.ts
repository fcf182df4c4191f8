// The first stage of `batch`: stores evidence and sources for each submission that has none that still holds.

import { setImmediate as breathe } from 'node:timers/promises';
import pMap from 'p-map';
import { checkStoredPlan } from '../assignment/rubric/check-plan.ts';
import { noEvidence, scoreEvidence } from '../grade/grade.ts';
import type { Grader, GraderOptions, IsolationChoice } from '../grade/grader.ts';
import type { Intake } from '../intake/arrange.ts';
import { quote } from '../intake/entry.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Evidence } from '../model/evidence.ts';
import type { IsolationLevel } from '../model/limits.ts';
import type { PlannedTest } from '../model/run.ts';
import { messageOf } from '../support/errors.ts';
import { keepEarlier } from './attempts/kept.ts';
import {
  type GradedClass,
  hasSources,
  nameWork,
  readEvidence,
  readHandedIn,
  type StoredEvidence,
  type StoredWork,
  stampStored,
  writeEvidence,
  writeSources,
} from './store/graded.ts';
import { type AssignmentHashes, isSameAssignment } from './store/hashes.ts';
import { REPAIRS_FOLDER, type Team } from './teams.ts';
import { hasHash, hashIntake, hashRepair, readWork, stampWork, type Work } from './work.ts';

const LOST: Intake = {
  status: 'needs-attention',
  reason:
    'The work is not in this download, and its stored copy cannot be read. Put it in the next download.',
  notes: [],
};

export interface GradingOptions extends Pick<GraderOptions, 'onWarning' | 'inFull'> {
  out: string;
  jobs: number;
  isolation: IsolationChoice;
  /** Runs the tests even where the stored evidence holds. */
  force?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface Grading {
  plan?: PlannedTest[];
  /** On how many submissions the suites ran. */
  runCount: number;
  /** The teams whose work is not what it was at the last run. */
  resubmitted: Team[];
  /** The teams that keep old evidence, since their work is not at hand. */
  outdated: Team[];
  notices: string[];
}

interface ToGrade {
  teams: Team[];
  hashes: AssignmentHashes;
  earlier?: GradedClass;
  /** Whether earlier attempts are graded, and not only stored. */
  gradesAll?: boolean;
}

interface Context extends GradingOptions {
  assignment: Assignment;
  hashes: AssignmentHashes;
  grading: Grading;
  /** Starts the grader on first use, since a run with nothing new needs none. */
  grader(): Promise<Grader>;
}

/** Sets each enrolment's `work`. Submissions go through as a stream: each is stored, announced and let go. */
export async function gradeClass(
  assignment: Assignment,
  { teams, hashes, earlier, gradesAll }: ToGrade,
  options: GradingOptions,
  onGraded: (team: Team) => void,
): Promise<Grading> {
  const { jobs, isolation, inFull, onWarning, onProgress } = options;
  const isKnown = !options.force && isSameAssignment(earlier?.hashes, hashes);
  const grading: Grading = {
    plan: isKnown ? earlier?.plan : undefined,
    runCount: 0,
    resubmitted: [],
    outdated: [],
    notices: [],
  };
  checkStoredPlan(assignment, grading.plan);
  let opening: Promise<Grader> | undefined;
  const grader = (): Promise<Grader> =>
    (opening ??= import('../grade/grader.ts').then(({ openGrader }) => {
      const tests = grading.plan && { from: 'record' as const, plan: grading.plan };
      return openGrader(assignment, {
        jobs: Math.min(jobs, teams.length),
        isolation,
        inFull,
        tests,
        onWarning,
      });
    }));
  const context = { ...options, assignment, hashes, grading, grader };

  let done = 0;
  const failures: unknown[] = [];
  const forEach = (some: Team[], visit: (team: Team) => Promise<void>): Promise<unknown> =>
    pMap(
      some,
      async (team) => {
        // After a failure nothing more is begun, but what is under way is finished and stored.
        if (failures.length === 0) await visit(team).catch((error: unknown) => failures.push(error));
        // Unchanged work needs no waiting, and would keep Ctrl-C and the workers' messages unheard.
        await breathe();
      },
      // While one submission runs in each worker, the next is read and built.
      { concurrency: jobs * 2 },
    );
  // Stamps do not show whether a test was cut short.
  const ifUnchanged = async (team: Team): Promise<StoredWork | undefined> =>
    isKnown && !inFull ? unchangedWork(context, team) : undefined;
  const keep = async (attempt: Team): Promise<StoredWork> =>
    gradesAll
      ? ((await ifUnchanged(attempt)) ?? gradeTeam(context, attempt))
      : storeUngraded(context, attempt);
  const update = async (team: Team): Promise<void> => {
    // Starting Vitest needs this thread. The rest of the class is looked at while the tests run.
    await opening;
    const unchanged = await ifUnchanged(team);
    const work = unchanged ?? (await gradeTeam(context, team));
    const attempts = await keepEarlier(team, work, { assignment, out: options.out, keep });
    // Attempts with the same files share what is stored, so the last to be written has the true stamp.
    const works = [work, ...attempts.map((attempt) => attempt.work)];
    for (const one of gradesAll ? works : [])
      if (one.evidence) one.evidence = works.findLast(({ name }) => name === one.name)?.evidence;
    for (const enrolment of team.enrolments) {
      enrolment.work = work;
      enrolment.earlier = attempts.length > 0 ? attempts : undefined;
    }
    // Until the grader starts, the thread is better spent on finding the work that has changed.
    if (!unchanged || opening) onGraded(team);
    onProgress?.(++done, teams.length);
  };
  await forEach(
    teams.filter(({ isAbsent }) => !isAbsent),
    update,
  );
  // These come last, since an absent student may share stored work with a former partner who is present.
  await forEach(
    teams.filter(({ isAbsent }) => isAbsent),
    update,
  );
  await opening?.then(({ close }) => close()).catch(() => {});
  if (failures.length > 0) throw failures[0];
  grading.notices.sort();
  return grading;
}

/** The team's stored work, if stamps alone show that its evidence holds. */
async function unchangedWork({ out, isolation }: Context, team: Team): Promise<StoredWork | undefined> {
  const { work } = team.enrolments[0];
  if (!work?.stamp || !isIsolatedEnough(work.isolation, isolation)) return undefined;
  return work.evidence === stampStored(out, work.name) && work.stamp === (await stampWork(team))
    ? work
    : undefined;
}

async function gradeTeam(context: Context, team: Team): Promise<StoredWork> {
  const { assignment, out, hashes, grading } = context;
  const { folder, work: before } = team.enrolments[0];
  const stored = team.isAbsent && before ? readHandedIn(out, before.name, assignment) : undefined;
  if (team.isAbsent && before && !stored && readEvidence(out, before.name)) {
    grading.outdated.push(team);
    return { name: before.name, hash: before.hash, repair: before.repair };
  }
  // A fault of the grader's in reading one submission must not stop the class.
  let fault: Evidence | undefined;
  const { own, intake, stamp, repair } = await readWork(
    assignment,
    team,
    team.isAbsent ? (stored ?? LOST) : undefined,
  ).catch((error: unknown): Work => {
    const reason = `The grader failed while it read this submission: ${messageOf(error)}`;
    fault = noEvidence({ status: 'grader-fault', reason, notes: [] });
    const unread: Intake = { status: 'needs-attention', reason, notes: [] };
    return { own: unread, intake: unread };
  });

  const hash = hashIntake(intake);
  const name = team.enrolments.find(({ work }) => work?.hash === hash)?.work?.name ?? nameWork(folder, hash);
  let evidence = readEvidence(out, name);
  const isCurrent = evidence && stillHolds(context, evidence);
  if (!evidence || !isCurrent)
    evidence = { submission: hash, hashes, ...(fault ?? (await gather(context, intake))) };
  writeSources(out, name, intake.status === 'ready' ? intake.submission.files : new Map(), own);
  if (!isCurrent) writeEvidence(out, name, evidence);
  if (evidence.plan.length > 0) grading.plan ??= evidence.plan;

  const repairHashes = repair && { own: hashRepair(repair), over: hashIntake(own) };
  const isStaleRepair =
    before?.repair && before.repair.own === repairHashes?.own && !hasHash(own, before.repair.over);
  if (isStaleRepair) {
    grading.notices.push(
      `The work of ${quote(folder)} has changed since it was repaired, and the repaired copy still counts. Update or remove it in ${REPAIRS_FOLDER}/.`,
    );
  }
  if (before && !repair && !team.isAbsent && !team.isEarlier && !hasHash(intake, before.hash))
    grading.resubmitted.push(team);
  // Work that is stored without stamps is read again by every run, which retries the fault or repeats the notice.
  if (isStaleRepair) return { name, hash, repair: before.repair };
  const stamps = !isFault(assignment, evidence) && {
    stamp,
    evidence: stampStored(out, name),
    isolation: evidence.isolation,
  };
  return { name, hash, repair: repairHashes, ...stamps };
}

/** It gives no stamps, since the tests may change before a policy needs this attempt. */
async function storeUngraded({ assignment, out }: Context, attempt: Team): Promise<StoredWork> {
  const { folder, work } = attempt.enrolments[0];
  if (work && (attempt.isAbsent || hasSources(out, work.name))) return { name: work.name, hash: work.hash };
  const { own } = await readWork(assignment, attempt).catch((error: unknown): Pick<Work, 'own'> => {
    const reason = `The grader failed while it read this attempt: ${messageOf(error)}`;
    return { own: { status: 'needs-attention', reason, notes: [] } };
  });
  const hash = hashIntake(own);
  const name = nameWork(folder, hash);
  if (!hasSources(out, name))
    writeSources(out, name, own.status === 'ready' ? own.submission.files : new Map(), own);
  return { name, hash };
}

async function gather({ grader, grading }: Context, intake: Intake): Promise<Evidence> {
  if (intake.status !== 'ready') return noEvidence(intake);
  const evidence = await (await grader()).gather(intake.submission);
  if (evidence.plan.length > 0 || evidence.trials) grading.runCount++;
  return { ...evidence, flags: [...intake.flags, ...evidence.flags] };
}

function stillHolds(
  { assignment, hashes, isolation, force, inFull }: Context,
  evidence: StoredEvidence,
): boolean {
  return (
    !force &&
    !(inFull && evidence.verdicts.some(([, { failure }]) => failure?.cutShort)) &&
    isSameAssignment(evidence.hashes, hashes) &&
    isIsolatedEnough(evidence.isolation, isolation) &&
    !isFault(assignment, evidence)
  );
}

function isFault(assignment: Assignment, evidence: Evidence): boolean {
  return scoreEvidence(assignment, evidence).status === 'grader-fault';
}

function isIsolatedEnough(used: IsolationLevel | undefined, wanted: IsolationChoice): boolean {
  return used === undefined || wanted === 'auto' || (wanted === 'strict' ? used !== 'node' : used === wanted);
}
