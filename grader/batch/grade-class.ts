// The first stage of `batch`: stores evidence and sources for each submission that has none that still holds.

import { setImmediate as breathe } from 'node:timers/promises';
import pMap from 'p-map';
import { checkStoredPlan } from '../assignment/rubric/check-plan.ts';
import { noEvidence, scoreEvidence } from '../grade/grade.ts';
import type { GraderOptions, IsolationChoice } from '../grade/grader.ts';
import { type Graders, openGraders } from '../grade/graders.ts';
import type { Intake } from '../intake/arrange.ts';
import { quote } from '../intake/entry.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Evidence } from '../model/evidence.ts';
import type { IsolationLevel } from '../model/limits.ts';
import { inLanguage, type LanguageName } from '../model/rubric.ts';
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
import {
  type ClassHashes,
  hashesIn,
  hashOf,
  interpreterOf,
  isSameAssignment,
  isUpToDate,
} from './store/hashes.ts';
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
  hashes: ClassHashes;
  earlier?: GradedClass;
  /** Whether earlier attempts are graded, and not only stored. */
  gradesAll?: boolean;
}

interface Context extends GradingOptions {
  assignment: Assignment;
  hashes: ClassHashes;
  grading: Grading;
  /** Each starts on first use, since a run with nothing new needs none. */
  graders: Graders;
  /** By language, the tests that its reference is known to pass. */
  plans: Map<LanguageName | undefined, PlannedTest[]>;
}

/** Sets each enrolment's `work`. Submissions go through as a stream: each is stored, announced and let go. */
export async function gradeClass(
  assignment: Assignment,
  { teams, hashes, earlier, gradesAll }: ToGrade,
  options: GradingOptions,
  onGraded: (team: Team) => void,
): Promise<Grading> {
  const { jobs, isolation, inFull, onWarning, onProgress } = options;
  const isKnown = !options.force && hashOf([earlier?.hashes]) === hashOf([hashes]);
  const grading: Grading = {
    plan: !options.force && isSameAssignment(earlier?.hashes, hashes) ? earlier?.plan : undefined,
    runCount: 0,
    resubmitted: [],
    outdated: [],
    notices: [],
  };
  checkStoredPlan(assignment, grading.plan);
  const graders = openGraders(assignment, async (one) => {
    const { openGrader } = await import('../grade/grader.ts');
    const plan = context.plans.get(one.languageName) ?? storedPlan(context, one, earlier);
    return openGrader(one, {
      jobs: Math.min(jobs, teams.length),
      isolation,
      inFull,
      tests: plan && { from: 'record', plan },
      onWarning,
    });
  });
  const context: Context = { ...options, assignment, hashes, grading, graders, plans: new Map() };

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
      ? ((await ifUnchanged(attempt)) ?? gradeTeam(context, attempt, await readTeam(context, attempt)))
      : storeUngraded(context, attempt);
  // One language is graded at a time, so that a mixed class needs no more workers than any other.
  let turn: Assignment | undefined;
  const waiting: Team[] = [];
  const mustWait = (read: Reading | undefined): boolean => {
    if (read?.intake.status !== 'ready' || read.holds) return false;
    const own = inLanguage(assignment, read.intake.submission.language);
    turn ??= own;
    return turn !== own;
  };
  const update = async (team: Team): Promise<void> => {
    // Starting Vitest needs this thread. The rest of the class is looked at while the tests run.
    await graders.started();
    const unchanged = await ifUnchanged(team);
    const read = unchanged ? undefined : await readTeam(context, team);
    if (mustWait(read)) return void waiting.push(team);
    const work = unchanged ?? (await gradeTeam(context, team, read));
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
    if (!unchanged || graders.open.length > 0) onGraded(team);
    onProgress?.(++done, teams.length);
  };
  const inTurns = async (some: Team[]): Promise<void> => {
    await forEach(some, update);
    if (waiting.length === 0) return;
    await graders.close();
    turn = undefined;
    await inTurns(waiting.splice(0));
  };
  await inTurns(teams.filter(({ isAbsent }) => !isAbsent));
  // These come last, since an absent student may share stored work with a former partner who is present.
  await inTurns(teams.filter(({ isAbsent }) => isAbsent));
  await graders.close();
  if (failures.length > 0) throw failures[0];
  grading.notices.sort();
  return grading;
}

/** The team's stored work, if stamps alone show that its evidence holds. */
async function unchangedWork(context: Context, team: Team): Promise<StoredWork | undefined> {
  const { out, isolation } = context;
  const { work } = team.enrolments[0];
  if (!work?.stamp || !isIsolatedEnough(work.isolation, isolation) || !hasSameInterpreter(context, work))
    return undefined;
  return work.evidence === stampStored(out, work.name) && work.stamp === (await stampWork(team))
    ? work
    : undefined;
}

/** The tests as they were on an earlier run in this language, if nothing that they depend on has changed. */
function storedPlan(
  context: Context,
  { languageName }: Assignment,
  earlier?: GradedClass,
): PlannedTest[] | undefined {
  const { work } =
    earlier?.enrolments.find(({ work }) => work?.isolation && work.language === languageName) ?? {};
  const evidence = work && !context.force ? readEvidence(context.out, work.name) : undefined;
  const isGood = evidence && isUpToDate(evidence, context.hashes) && hasSameInterpreter(context, evidence);
  return isGood && evidence.plan.length > 0 ? evidence.plan : undefined;
}

/** A team's work, and the name that it is stored under. */
interface Reading extends Work {
  hash: string;
  name: string;
  /** Its stored evidence, if that still holds. */
  holds?: StoredEvidence;
  fault?: Evidence;
}

/** Gives nothing if there is old evidence, and the work is not at hand. */
async function readTeam(context: Context, team: Team): Promise<Reading | undefined> {
  const { assignment, out } = context;
  const { folder, work: before } = team.enrolments[0];
  const stored = team.isAbsent && before ? readHandedIn(out, before.name, assignment) : undefined;
  if (team.isAbsent && before && !stored && readEvidence(out, before.name)) return undefined;
  // A fault of the grader's in reading one submission must not stop the class.
  let fault: Evidence | undefined;
  const read = await readWork(assignment, team, team.isAbsent ? (stored ?? LOST) : undefined).catch(
    (error: unknown): Work => {
      const reason = `The grader failed while it read this submission: ${messageOf(error)}`;
      fault = noEvidence({ status: 'grader-fault', reason, notes: [] });
      const unread: Intake = { status: 'needs-attention', reason, notes: [] };
      return { own: unread, intake: unread };
    },
  );
  const hash = hashIntake(read.intake);
  const name = team.enrolments.find(({ work }) => work?.hash === hash)?.work?.name ?? nameWork(folder, hash);
  const evidence = readEvidence(out, name);
  return {
    ...read,
    hash,
    name,
    fault,
    holds: evidence && stillHolds(context, evidence) ? evidence : undefined,
  };
}

async function gradeTeam(context: Context, team: Team, read: Reading | undefined): Promise<StoredWork> {
  const { assignment, out, hashes, grading } = context;
  const { folder, work: before } = team.enrolments[0];
  if (!read) {
    const { name, hash, repair, language } = before as StoredWork;
    grading.outdated.push(team);
    return { name, hash, repair, language };
  }
  const { own, intake, stamp, repair, hash, name, holds, fault } = read;
  const language = intake.status === 'ready' ? intake.submission.language : undefined;
  const evidence = holds ?? {
    submission: hash,
    hashes: hashesIn(hashes, language),
    interpreter: language && interpreterOf(inLanguage(assignment, language)),
    ...(fault ?? (await gather(context, intake))),
  };
  writeSources(out, name, intake.status === 'ready' ? intake.submission.files : new Map(), own);
  if (!holds) writeEvidence(out, name, evidence);
  if (evidence.plan.length > 0) {
    grading.plan ??= evidence.plan;
    context.plans.set(language, evidence.plan);
  }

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
  if (isStaleRepair) return { name, hash, repair: before.repair, language };
  const stamps = !isFault(assignment, evidence) && {
    stamp,
    evidence: stampStored(out, name),
    isolation: evidence.isolation,
    interpreter: evidence.interpreter,
  };
  return { name, hash, repair: repairHashes, language, ...stamps };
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

async function gather({ graders, grading }: Context, intake: Intake): Promise<Evidence> {
  if (intake.status !== 'ready') return noEvidence(intake);
  const evidence = await graders.gather(intake.submission);
  if (evidence.plan.length > 0 || evidence.trials) grading.runCount++;
  return { ...evidence, flags: [...intake.flags, ...evidence.flags] };
}

function stillHolds(context: Context, evidence: StoredEvidence): boolean {
  const { assignment, hashes, isolation, force, inFull } = context;
  return (
    !force &&
    !(inFull && evidence.verdicts.some(([, { failure }]) => failure?.cutShort)) &&
    isUpToDate(evidence, hashes) &&
    hasSameInterpreter(context, evidence) &&
    isIsolatedEnough(evidence.isolation, isolation) &&
    !isFault(assignment, evidence)
  );
}

/** A machine with no interpreter could only replace a mark with none, so there the evidence stands. */
function hasSameInterpreter(
  { assignment }: Context,
  { language, interpreter }: Pick<StoredWork, 'language' | 'interpreter'>,
): boolean {
  return !language || (interpreterOf(inLanguage(assignment, language)) ?? interpreter) === interpreter;
}

function isFault(assignment: Assignment, evidence: Evidence): boolean {
  return evidence.isProvisional || scoreEvidence(assignment, evidence).status === 'grader-fault';
}

function isIsolatedEnough(used: IsolationLevel | undefined, wanted: IsolationChoice): boolean {
  return used === undefined || wanted === 'auto' || (wanted === 'strict' ? used !== 'node' : used === wanted);
}
