// Keeps each student's attempts from one download to the next.
import type { Assignment } from '../../model/assignment.ts';
import type { HandIn } from '../../model/classroom.ts';
import {
  type ClassMember,
  type GradedClass,
  type KeptAttempt,
  readHandedIn,
  type StoredWork,
} from '../store/graded.ts';
import { hashOf } from '../store/hashes.ts';
import type { Team } from '../teams.ts';

export interface Keeper {
  assignment: Assignment;
  out: string;
  /** Stores an attempt, and grades it if the policy may need that. The team stands for that attempt alone. */
  keep(attempt: Team): Promise<StoredWork>;
}

/** The attempt that a student's latest hand-in is. */
export function attemptOf({ handIn, work, entered }: ClassMember): KeptAttempt | undefined {
  if (!handIn || !work) return undefined;
  const { submittedAt, isCalledLate, notes } = handIn;
  return { submittedAt, entered, isCalledLate, notes, work };
}

export function handInOf({ submittedAt, isCalledLate, notes }: KeptAttempt): HandIn {
  return { students: [], submittedAt, isCalledLate, notes, list: async () => [] };
}

/** Gives each student all that was ever seen of theirs. Returns the attempts of those with no hand-in now, by folder. */
export function recallAttempts(
  members: ClassMember[],
  { enrolments, setAside = [] }: Pick<GradedClass, 'enrolments' | 'setAside'>,
): GradedClass['setAside'] {
  const seen = new Map(setAside);
  for (const was of enrolments) {
    const latest = attemptOf(was);
    if (latest) seen.set(was.folder, [...(was.earlier ?? []), latest]);
  }
  for (const member of members) {
    member.earlier = member.handIn && seen.get(member.folder);
    if (member.handIn) seen.delete(member.folder);
  }
  return seen.size > 0 ? [...seen] : undefined;
}

/** All of a team's attempts but `latest`: those seen before, and those in this download. */
export async function keepEarlier(team: Team, latest: StoredWork, keeper: Keeper): Promise<KeptAttempt[]> {
  const [member] = team.enrolments;
  const keyOf = ({ submittedAt, work }: KeptAttempt): string => submittedAt ?? work.name;
  const seen = new Map(
    team.enrolments.flatMap(({ earlier = [] }) => earlier).map((one) => [keyOf(one), one]),
  );
  const listed = new Map<string | undefined, HandIn>();
  for (const handIn of team.handIn?.earlier ?? [])
    if (handIn.submittedAt) listed.set(handIn.submittedAt, handIn);
  const latestKey = team.handIn?.submittedAt ?? latest.name;
  const kept: KeptAttempt[] = [];
  for (const key of new Set([...seen.keys(), ...listed.keys()])) {
    const [was, handIn] = [seen.get(key ?? ''), listed.get(key)];
    if (key === latestKey || (was && !was.submittedAt && !isAnother(was.work, latest, member, keeper)))
      continue;
    // A repair is laid over the latest work only, so an earlier attempt keeps the result that its own gave it.
    const work = was?.work.repair
      ? was.work
      : await keeper.keep({
          enrolments: [{ ...member, work: was?.work }],
          handIn: handIn ?? (was && handInOf(was)),
          problem: handIn?.problem,
          isAbsent: !handIn,
          isEarlier: true,
        });
    kept.push({ ...(was ?? { submittedAt: handIn?.submittedAt, notes: handIn?.notes ?? [] }), work });
  }
  return kept;
}

/**
 * With no time to go by, only other files make another attempt. A repair, a change in the provided files, or
 * a download that could not be read until staff mended it, does not.
 */
function isAnother(
  was: StoredWork,
  latest: StoredWork,
  member: ClassMember,
  { out, assignment }: Keeper,
): boolean {
  if (was.hash === latest.hash) return false;
  // An earlier run has already told these two apart.
  if (member.work?.name === latest.name) return true;
  const [before, now] = [was, latest].map(({ name }) => {
    const intake = readHandedIn(out, name, assignment);
    if (intake?.status !== 'ready') return undefined;
    const { files, data = [] } = intake.submission;
    return hashOf([[...files].sort(), Array.from(data, ([path, bytes]) => [path, hashOf(bytes)])]);
  });
  return before !== now && (before !== undefined || was.repair !== undefined);
}
