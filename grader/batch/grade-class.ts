import { setImmediate as breathe } from 'node:timers/promises';
import type { Grader, GraderOptions } from '../grade/grader.ts';
import { quote } from '../intake/entry.ts';
import type { Marks } from '../marks/index.ts';
import type { Enrolment, ResultSummary } from '../model/classroom.ts';
import type { PlannedTest } from '../model/run.ts';
import { startTally, type Tally } from '../review/tally.ts';
import { compareText } from '../support/lists.ts';
import { type Classroom, gradeTeam } from './grade-team.ts';
import { isSameSetting } from './store/hashes.ts';
import type { RecordedWork, RunRecord } from './store/record.ts';
import { REPAIRS_FOLDER, type Team } from './teams.ts';
import { stampWork } from './work.ts';

export interface ClassOptions extends Pick<GraderOptions, 'onWarning'> {
  jobs: number;
  onProgress?: (done: number, total: number) => void;
}

export interface ClassOutcome extends Pick<RunRecord, 'work' | 'digests' | 'plan'> {
  summaries: Map<Enrolment, ResultSummary>;
  tally: Tally;
  /** On how many submissions the suites ran. */
  runCount: number;
  notices: string[];
}

/** Grades the teams as a stream: each result is written, noted and let go. */
export async function gradeClass(
  room: Omit<Classroom, 'grader' | 'earlier'>,
  teams: Team[],
  record: RunRecord,
  { jobs, onWarning, onProgress }: ClassOptions,
): Promise<ClassOutcome> {
  const isKnown = !room.force && isSameSetting(record.setting, room.setting);
  const recorded = new Map(record.work);
  let plan: PlannedTest[] | undefined = isKnown ? record.plan : undefined;
  const earlier = plan && { plan, digests: new Map(record.digests) };
  let opening: Promise<Grader> | undefined;
  const grader = (): Promise<Grader> =>
    (opening ??= import('../grade/grader.ts').then(async ({ openGrader }) => {
      const options = {
        jobs: Math.min(jobs, teams.length),
        isolation: room.isolation,
        tests: plan && { from: 'record' as const, plan },
        onWarning,
      };
      const opened = await openGrader(room.rubric, options);
      plan = opened.tests;
      return opened;
    }));

  const outcome: ClassOutcome = {
    summaries: new Map(),
    tally: startTally(),
    runCount: 0,
    notices: [],
    work: [],
    digests: [],
  };
  const queue = [...teams];
  const unchanged = new Map<Team, RecordedWork>();
  try {
    // While one submission runs in each lane, the next is read and built.
    await forEach(queue, jobs * 2, async (team) => {
      // Starting Vitest needs this thread. The rest of the class is looked at while the tests run.
      await opening;
      const { folder } = team.enrolments[0];
      const before = recorded.get(folder);
      if (isKnown && before?.stamp && !unchanged.has(team) && before.stamp === (await stampWork(team))) {
        // To the back of the queue, so that changed work is found the sooner.
        unchanged.set(team, before);
        queue.push(team);
        return;
      }
      const { digests, tests, work, wasRun } = await gradeTeam(
        { ...room, grader, earlier },
        team,
        unchanged.get(team),
      );
      for (const [enrolment, digest] of digests) {
        outcome.summaries.set(enrolment, {
          student: enrolment.student,
          folder: enrolment.folder,
          ...digest.summary,
        });
        outcome.digests.push([enrolment.folder, digest]);
        if (digest.tests) outcome.tally.add(enrolment.folder, digest.tests, tests, team);
      }
      const known = before?.repair;
      const repair = known && known.own === work.repair?.own ? known : work.repair;
      if (repair?.over !== work.repair?.over) outcome.notices.push(staleRepair(folder));
      const isResubmitted = before && before.hash !== work.hash && !work.repair;
      if (isResubmitted && team.enrolments.some((enrolment) => hasScores(room.adjustmentsOf(enrolment)[0])))
        outcome.notices.push(staleMarks(folder));
      // Without its stamp the work is read again, so the notice stands until the repair is changed.
      outcome.work.push([folder, repair?.over === work.repair?.over ? work : { ...work, stamp: '', repair }]);
      if (wasRun) outcome.runCount++;
      onProgress?.(outcome.work.length, teams.length);
    });
  } finally {
    await opening?.then(({ close }) => close()).catch(() => {});
  }
  for (const list of [outcome.work, outcome.digests]) list.sort(([a], [b]) => compareText(a, b));
  return { ...outcome, notices: outcome.notices.sort(), plan };
}

/**
 * `work` may add to `items`. After a failure nothing more is begun, and what is under way finishes before it
 * is thrown.
 */
async function forEach<T>(items: T[], atOnce: number, work: (item: T) => Promise<void>): Promise<void> {
  const failures: unknown[] = [];
  let next = 0;
  const takeTurns = async (): Promise<void> => {
    while (next < items.length && failures.length === 0) {
      await work(items[next++] as T).catch((error: unknown) => failures.push(error));
      // Stored results need no waiting, and would keep Ctrl-C and the workers' messages unheard.
      await breathe();
    }
  };
  await Promise.all(Array.from({ length: atOnce }, takeTurns));
  if (failures.length > 0) throw failures[0];
}

function hasScores({ lines, lineOverrides, total }: Marks): boolean {
  return lines.length > 0 || lineOverrides.length > 0 || total !== undefined;
}

function staleMarks(folder: string): string {
  return `The work of ${quote(folder)} has changed, and the marks and overrides from staff still count. Check that they fit the new work.`;
}

function staleRepair(folder: string): string {
  return `The work of ${quote(folder)} has changed since it was repaired, and the repaired copy still counts. Update or remove it in ${REPAIRS_FOLDER}/.`;
}
