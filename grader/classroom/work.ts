import { arrangeSubmission, type Intake, needsAttention } from '../intake/arrange.ts';
import { readStarter } from '../intake/authored.ts';
import { type Entry, quoteAll } from '../intake/entry.ts';
import { listEntries } from '../intake/list.ts';
import { keyOf } from '../intake/names.ts';
import type { Rubric } from '../model/rubric.ts';
import { hashOf } from './hashes.ts';
import type { RecordedWork } from './record.ts';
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
export async function readWork(rubric: Rubric, team: Team): Promise<Work> {
  const own = await arrange(rubric, listOwn(team));
  if (team.problem) own.intake = { status: 'needs-attention', reason: team.problem, notes: [] };
  else if (!team.handIn) own.intake = NOTHING;
  const repair = team.repair ? await arrange(rubric, listEntries(team.repair)) : undefined;
  const intake = repair ? repaired(rubric, own.intake, repair.intake) : own.intake;
  const stamp =
    own.entries && (!repair || repair.entries) ? stampOf(team, own.entries, repair?.entries ?? []) : '';
  const hashes = repair && { repair: { own: hashIntake(repair.intake), over: hashIntake(own.intake) } };
  return { intake, recorded: { stamp, hash: hashIntake(intake), ...hashes } };
}

async function listOwn({ handIn, problem }: Team): Promise<Entry[]> {
  return handIn && !problem ? handIn.list() : [];
}

function arrange(rubric: Rubric, listing: Promise<Entry[]>): Promise<{ intake: Intake; entries?: Entry[] }> {
  return listing.then(
    async (entries) => ({ entries, intake: await arrangeSubmission(rubric, entries) }),
    (error: unknown) => ({ intake: needsAttention(error) }),
  );
}

/** The copy need hold only the files that were mended: the student's others stay. */
function repaired(rubric: Rubric, own: Intake, repair: Intake): Intake {
  if (repair.status === 'missing') return own;
  if (repair.status !== 'ready')
    return { ...repair, reason: `The repaired copy cannot be graded. ${repair.reason}` };
  const handedIn = own.status === 'ready' ? [...own.submission.files] : [];
  const byKey = new Map(handedIn.map((file) => [keyOf(file[0]), file]));
  const changed: string[] = [];
  for (const [path, text] of repair.submission.files) {
    const original = byKey.get(keyOf(path));
    // Intake fills gaps in the copy with the starter's files, which must not replace the student's.
    const isGiven = text === readStarter(rubric).get(path) || rubric.provided.includes(path);
    if (original && (isGiven || text === original[1])) continue;
    byKey.set(keyOf(path), [path, text]);
    if (!isGiven) changed.push(path);
  }
  const what = own.status === 'ready' && changed.length > 0 ? ` They changed ${quoteAll(changed)}.` : '';
  const notes = [
    `A copy of your work that staff repaired was graded.${what}`,
    ...(own.status === 'ready' ? own : repair).submission.notes,
  ];
  return { status: 'ready', submission: { files: new Map(byKey.values()), notes } };
}

function stampOf({ problem, handIn }: Team, ...listings: Entry[][]): string {
  if (listings.flat().some(({ stamp }) => stamp === undefined)) return '';
  const stamps = listings.map((entries) => entries.map(({ path, size, stamp }) => [path, size, stamp]));
  return hashOf([problem, handIn !== undefined, stamps]);
}

function hashIntake(intake: Intake): string {
  return hashOf(intake.status === 'ready' ? [[...intake.submission.files], intake.submission.notes] : intake);
}
