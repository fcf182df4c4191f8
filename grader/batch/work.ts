import { arrangeSubmission, type Intake, needsAttention } from '../intake/arrange.ts';
import { listEntries } from '../intake/list.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Entry } from '../model/entry.ts';
import { arrangeRepair, repaired } from './repairs.ts';
import { hashOf } from './store/hashes.ts';
import type { RecordedWork } from './store/record.ts';
import type { Team } from './teams.ts';

export interface Work {
  intake: Intake;
  recorded: RecordedWork;
}

const NOTHING: Intake = { status: 'missing', reason: 'Nothing was handed in.', notes: [] };

/** Tells, without reading any file, whether a team's work can have changed. Empty if that cannot be told. */
export async function stampWork(team: Team): Promise<string> {
  try {
    return stampOf(team, await listOwn(team), team.repair ? await listEntries(team.repair) : []);
  } catch {
    return '';
  }
}

/** Reads what the team handed in, with staff's repaired copy laid over it. */
export async function readWork(assignment: Assignment, team: Team): Promise<Work> {
  const own = await arrange(listOwn(team), (entries) => arrangeSubmission(assignment, entries));
  if (team.problem) own.intake = { status: 'needs-attention', reason: team.problem, notes: [] };
  else if (!team.handIn) own.intake = NOTHING;
  const repair = team.repair
    ? await arrange(listEntries(team.repair), (entries) => arrangeRepair(assignment, own.intake, entries))
    : undefined;
  const intake = repair ? repaired(assignment, own.intake, repair.intake) : own.intake;
  const stamp =
    own.entries && (!repair || repair.entries) ? stampOf(team, own.entries, repair?.entries ?? []) : '';
  const hashes = repair && { repair: { own: hashRepair(repair.intake), over: hashIntake(own.intake) } };
  return { intake, recorded: { stamp, hash: hashIntake(intake), ...hashes } };
}

async function listOwn({ handIn, problem }: Team): Promise<Entry[]> {
  return handIn && !problem ? handIn.list() : [];
}

function arrange(
  listing: Promise<Entry[]>,
  place: (entries: Entry[]) => Promise<Intake>,
): Promise<{ intake: Intake; entries?: Entry[] }> {
  return listing.then(
    async (entries) => ({ entries, intake: await place(entries).catch(needsAttention) }),
    (error: unknown) => ({ intake: needsAttention(error) }),
  );
}

function stampOf({ problem, handIn }: Team, ...listings: Entry[][]): string {
  if (listings.flat().some(({ stamp }) => stamp === undefined)) return '';
  const stamps = listings.map((entries) => entries.map(({ path, size, stamp }) => [path, size, stamp]));
  return hashOf([problem, handIn !== undefined, stamps]);
}

/** Where the files go depends on the student's work, and a change in that is no change in the repair. */
function hashRepair(intake: Intake): string {
  return intake.status === 'ready' ? hashOf([...intake.submission.files.values()]) : hashIntake(intake);
}

function hashIntake(intake: Intake): string {
  if (intake.status !== 'ready') return hashOf(intake);
  const { files, data = [], notes } = intake.submission;
  const hashedData = [...data].map(([path, bytes]) => [path, hashOf(bytes)]);
  return hashOf([[...files], notes, ...intake.flags, ...hashedData]);
}
