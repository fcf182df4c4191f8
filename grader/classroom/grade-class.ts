import { setImmediate as breathe } from 'node:timers/promises';
import type { Grader, GraderOptions } from '../grade/grader.ts';
import { quote } from '../intake/entry.ts';
import type { Result } from '../model/result.ts';
import type { PlannedTest } from '../model/run.ts';
import { type Classroom, gradeTeam } from './grade-team.ts';
import { isSameSetting } from './hashes.ts';
import type { Seat, Standing } from './model.ts';
import type { RecordedWork, RunRecord } from './record.ts';
import { startTally, type Tally } from './review/tally.ts';
import { REPAIRS_FOLDER, type Team } from './teams.ts';
import { stampWork } from './work.ts';

export interface ClassOptions extends Pick<GraderOptions, 'onWarning'> {
  jobs: number;
  onProgress?: (done: number, total: number) => void;
}

export interface ClassOutcome extends Pick<RunRecord, 'work' | 'plan'> {
  standings: Map<Seat, Standing>;
  tally: Tally;
  /** On how many submissions the suites ran. */
  runCount: number;
  notices: string[];
}

/** Grades the teams as a stream: each result is written, noted and let go. */
export async function gradeClass(
  room: Omit<Classroom, 'grader'>,
  teams: Team[],
  record: RunRecord,
  { jobs, onWarning, onProgress }: ClassOptions,
): Promise<ClassOutcome> {
  const isKnown = !room.force && isSameSetting(record.setting, room.setting);
  const recorded = new Map(record.work);
  const unchanged = isKnown ? await findUnchanged(teams, recorded) : new Map<Team, RecordedWork>();
  const changed = teams.filter((team) => !unchanged.has(team));
  let plan: PlannedTest[] | undefined = isKnown ? record.plan : undefined;
  let opening: Promise<Grader> | undefined;
  const grader = (): Promise<Grader> =>
    (opening ??= import('../grade/grader.ts').then(async ({ openGrader }) => {
      const options = {
        jobs: Math.min(jobs, changed.length || jobs),
        isolation: room.isolation,
        plan,
        onWarning,
      };
      const opened = await openGrader(room.rubric, options);
      plan = opened.tests;
      return opened;
    }));

  const outcome: ClassOutcome = {
    standings: new Map(),
    tally: startTally(),
    runCount: 0,
    notices: [],
    work: [],
  };
  try {
    // While one submission runs in each lane, the next is read and built.
    await forEach([...changed, ...unchanged.keys()], jobs * 2, async (team) => {
      const { results, work, wasRun } = await gradeTeam({ ...room, grader }, team, unchanged.get(team));
      for (const [seat, result] of results) {
        const standing = standingOf(seat, result);
        outcome.standings.set(seat, standing);
        outcome.tally.add(standing, result, team);
      }
      const { folder } = team.seats[0];
      const earlier = recorded.get(folder)?.repair;
      const repair = earlier && earlier.own === work.repair?.own ? earlier : work.repair;
      if (repair?.over !== work.repair?.over) outcome.notices.push(staleRepair(folder));
      // Without its stamp the work is read again, so the notice stands until the repair is changed.
      outcome.work.push([folder, repair?.over === work.repair?.over ? work : { ...work, stamp: '', repair }]);
      if (wasRun) outcome.runCount++;
      onProgress?.(outcome.work.length, teams.length);
    });
  } finally {
    await opening?.then(({ close }) => close()).catch(() => {});
  }
  outcome.work.sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...outcome, notices: outcome.notices.sort(), plan };
}

async function findUnchanged(
  teams: Team[],
  recorded: Map<string, RecordedWork>,
): Promise<Map<Team, RecordedWork>> {
  const unchanged = new Map<Team, RecordedWork>();
  for (const team of teams) {
    const work = recorded.get(team.seats[0].folder);
    if (work?.stamp && work.stamp === (await stampWork(team))) unchanged.set(team, work);
  }
  return unchanged;
}

/** After a failure nothing more is begun, and what is under way finishes before it is thrown. */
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

function standingOf({ student, folder }: Seat, result: Result): Standing {
  const { status, reason, score, maxScore, pendingPoints, flags, late, override, excused, criteria } = result;
  const scores = criteria.map((line) => line.score);
  return {
    student,
    folder,
    status,
    reason,
    score,
    maxScore,
    pendingPoints,
    flags,
    late,
    override,
    excused,
    scores,
  };
}

function staleRepair(folder: string): string {
  return `The work of ${quote(folder)} has changed since it was repaired, and the repaired copy still counts. Update or remove it in ${REPAIRS_FOLDER}/.`;
}
