import { arrangeSubmission, type Intake, needsAttention } from '../intake/arrange.ts';
import { listEntries } from '../intake/list.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Entry } from '../model/entry.ts';
import { arrangeRepair, repaired } from './repairs.ts';
import { hashOf } from './store/hashes.ts';
import type { Team } from './teams.ts';

export interface Work {
  /** What the team handed in. */
  own: Intake;
  /** What is graded: `own`, with any repaired copy laid over it. */
  intake: Intake;
  stamp?: string;
  repair?: Intake;
}

export const NOTHING: Intake = { status: 'missing', reason: 'Nothing was handed in.', notes: [] };

/** Changes whenever a team's work can have changed, and costs no read. Undefined if there is no such stamp. */
export async function stampWork(team: Team): Promise<string | undefined> {
  try {
    return stampOf(team, await listOwn(team), team.repair ? await listEntries(team.repair) : []);
  } catch {
    return undefined;
  }
}

/** Reads a team's work and its repair. `stored` stands in for a hand-in that the download no longer has. */
export async function readWork(assignment: Assignment, team: Team, stored?: Intake): Promise<Work> {
  const listed = await arrange(listOwn(team), (entries) => arrangeSubmission(assignment, entries));
  const own: Intake = team.problem
    ? { status: 'needs-attention', reason: team.problem, notes: [] }
    : (stored ?? (team.handIn ? listed.intake : NOTHING));
  const { entries, intake: repair } = team.repair
    ? await arrange(listEntries(team.repair), (some) => arrangeRepair(assignment, own, some))
    : { entries: [], intake: undefined };
  const stamp = listed.entries && entries && stampOf(team, listed.entries, entries);
  return { own, intake: repair ? repaired(assignment, own, repair) : own, stamp, repair };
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

function stampOf({ problem, handIn, isAbsent }: Team, ...listings: Entry[][]): string | undefined {
  if (listings.flat().some(({ stamp }) => stamp === undefined)) return undefined;
  const stamps = listings.map((entries) => entries.map(({ path, size, stamp }) => [path, size, stamp]));
  return hashOf([problem, handIn !== undefined, isAbsent, stamps]);
}

/** Paths are left out: they follow the student's work, and a change in that is no change in the repair. */
export function hashRepair(intake: Intake): string {
  return intake.status === 'ready' ? hashOf([...intake.submission.files.values()]) : hashIntake(intake);
}

export function hashIntake(intake: Intake): string {
  if (intake.status !== 'ready') return hashOf(intake);
  const { files, data = [], notes } = intake.submission;
  const hashedData = [...data].map(([path, bytes]) => [path, hashOf(bytes)]);
  return hashOf([[...files], notes, ...intake.flags, ...hashedData]);
}

/** A hash that Rubricon 0.1 stored covers neither flags nor data files. */
export function hasHash(intake: Intake, hash: string): boolean {
  if (hashIntake(intake) === hash) return true;
  return (
    intake.status === 'ready' && hashOf([[...intake.submission.files], intake.submission.notes]) === hash
  );
}
