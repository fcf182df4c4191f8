// Which of a student's attempts counts, and the words that say why. It reads nothing.
import { quote } from '../../intake/entry.ts';
import type { Lateness } from '../../marks/index.ts';
import type { AttemptPolicy } from '../../model/classroom.ts';
import type { Status } from '../../model/result.ts';

export interface Candidate {
  /** Its time as it is written, if it has one. */
  time?: string;
  /** Absent without a due time. */
  lateness?: Lateness;
  /** Asked for only when the policy needs it. The score is the automatic one, after any late penalty. */
  outcome(): { status: Status | 'ungraded'; score: number | null; isOutdated?: boolean };
}

export interface Choice {
  /** A place among the candidates. */
  at: number;
  /** For the student. */
  note: string;
  /** For staff. */
  flags: string[];
  /** Why there can be no mark. For staff. */
  problem?: string;
}

/** `attempts` are oldest first. */
export function chooseAttempt(policy: Exclude<AttemptPolicy, 'latest'>, attempts: Candidate[]): Choice {
  const name = (attempt: Candidate): string => nameAttempt(attempts.indexOf(attempt), attempt.time);
  const { chosen, why } = policy === 'best' ? best(attempts) : lastOnTime(attempts);
  const weighed = policy === 'best' ? attempts : [chosen];
  const flags = weighed.flatMap((attempt) => {
    const { status, isOutdated } = attempt.outcome();
    if (status === 'needs-attention' && attempt !== chosen)
      return `${name(attempt)} could not be graded, so it was not compared. Check that it is no better.`;
    return isOutdated ? `${name(attempt)} has the results of earlier tests.` : [];
  });
  if (attempts.some(({ lateness }) => lateness?.untimed))
    flags.push(`Not every attempt has a time, so check that ${name(chosen)} is the one to count.`);
  const ungraded = weighed.find((attempt) => attempt.outcome().status === 'ungraded');
  const problem = ungraded
    ? `${name(ungraded)} has not been graded. Run "rubricon batch".`
    : attempts.find(({ lateness }) => lateness?.problem)?.lateness?.problem;
  // A mark that is withheld belongs to no attempt yet.
  const verdict = problem ? 'Which one counts is not yet settled.' : `${name(chosen)} is the one ${why}.`;
  return {
    at: attempts.indexOf(chosen),
    note: `You made ${attempts.length} attempts. ${verdict}`,
    flags,
    problem,
  };
}

export function nameAttempt(at: number, time: string | undefined): string {
  return `Attempt ${at + 1}${time ? ` (${quote(time).slice(1, -1)})` : ''}`;
}

/** Lateness that staff excused is none. */
export function isOnTime(lateness: Lateness | undefined): boolean {
  return !lateness?.awaitsTime && daysOf(lateness) === 0;
}

function daysOf(lateness: Lateness | undefined): number {
  return lateness?.excused ? 0 : (lateness?.days ?? 0);
}

function lastOnTime(attempts: Candidate[]): { chosen: Candidate; why: string } {
  const chosen = attempts.findLast(({ lateness }) => isOnTime(lateness));
  return chosen
    ? { chosen, why: 'that counts, since it is the last that was on time' }
    : { chosen: attempts[0] as Candidate, why: 'that counts, since none was on time and it came first' };
}

function best(attempts: Candidate[]): { chosen: Candidate; why: string } {
  const latest = attempts.at(-1) as Candidate;
  // An attempt that we failed to grade may be the best, and staff can still repair the latest.
  const open =
    attempts.findLast((attempt) => attempt.outcome().status === 'grader-fault') ??
    (latest.outcome().status === 'needs-attention' ? latest : undefined);
  if (open) return { chosen: open, why: 'that must still be graded before the best can be picked' };
  const scoreOf = (attempt: Candidate): number => attempt.outcome().score ?? -1;
  const [chosen = latest] = attempts
    .toReversed()
    .sort((a, b) => scoreOf(b) - scoreOf(a) || daysOf(a.lateness) - daysOf(b.lateness));
  return { chosen, why: 'that counts, since none has a better automatic score after any late penalty' };
}
