// Applies the attempt policy when publishing, so that a new extension or policy can change which attempt counts.
import { scoreEvidence } from '../../grade/grade.ts';
import { applyMarks, type Lateness, type Marks } from '../../marks/index.ts';
import type { AttemptPolicy, Enrolment } from '../../model/classroom.ts';
import { inLanguage, type Rubric } from '../../model/rubric.ts';
import { millisecondsOf } from '../../roster/choose.ts';
import { once } from '../../support/once.ts';
import { type ClassMember, type KeptAttempt, readEvidence, type StoredWork } from '../store/graded.ts';
import { type ClassHashes, isUpToDate } from '../store/hashes.ts';
import { type Candidate, chooseAttempt, nameAttempt } from './choose.ts';
import { attemptOf, handInOf } from './kept.ts';

/** What a download says of its own attempts, before the policy and earlier downloads are known. */
const ON_THE_LATEST = /The latest, (?:of|from) .* is the one that counts\.$/s;

export interface Counted {
  work?: StoredWork;
  lateness?: Lateness;
  /** All that the student is told about which work this is. */
  notes: string[];
  flags: string[];
  problem?: string;
}

interface Context {
  out: string;
  rubric: Rubric;
  hashes: ClassHashes;
  policy: AttemptPolicy;
  marks: Marks;
  /** Of the latest hand-in. */
  lateness?: Lateness;
  latenessOf(enrolment: Enrolment, marks: Marks): Lateness | undefined;
}

/** The notes of a student whose latest hand-in counts. */
export function latestNotes(member: ClassMember): string[] {
  const notes = [...member.notes, ...(member.handIn?.notes ?? [])];
  const attempts = inOrder(member);
  if (attempts.length < 2) return notes;
  const at = attempts.findIndex(({ work }) => work === member.work);
  const why = at === attempts.length - 1 ? 'it is the latest' : 'it is the latest that staff downloaded';
  const name = nameAttempt(at, member.handIn?.submittedAt);
  return [
    ...otherNotes(notes),
    `You made ${attempts.length} attempts. ${name} is the one that counts, since ${why}.`,
  ];
}

/** Gives nothing if there is no choice to make. */
export function countAttempt(member: ClassMember, context: Context): Counted | undefined {
  const { policy, marks } = context;
  if (policy === 'latest') return undefined;
  const attempts = inOrder(member);
  if (attempts.length < 2) return undefined;
  // The time that staff entered is the latest hand-in's.
  const earlierMarks = { ...marks, timing: { ...marks.timing, submitted: [] } };
  const candidates = attempts.map((attempt): Candidate => {
    const isLatest = attempt.work === member.work;
    const time = attempt.entered ?? attempt.submittedAt;
    const lateness = isLatest
      ? context.lateness
      : context.latenessOf(
          { ...member, handIn: { ...handInOf(attempt), submittedAt: time } },
          !time && attempt.isCalledLate ? marks : earlierMarks,
        );
    return { time, lateness, outcome: once(() => outcomeOf(attempt.work, lateness, context)) };
  });
  const { at, note, flags, problem } = chooseAttempt(policy, candidates);
  const { work, notes } = attempts[at] as KeptAttempt;
  const own = otherNotes([...member.notes, ...notes]);
  if (problem)
    return { work: member.work, lateness: context.lateness, notes: [...own, note], flags, problem };
  return { work, lateness: candidates[at]?.lateness, notes: [...own, note], flags };
}

/** A download's notices say that only the latest counts, which another policy makes untrue. */
export function noticesUnder(policy: AttemptPolicy, notices: string[]): string[] {
  if (policy === 'latest') return notices;
  return notices
    .filter((notice) => !/only the latest (?:counts|was graded)/i.test(notice))
    .map((notice) => notice.replace('only the latest work counts', 'one attempt counts'));
}

function otherNotes(notes: string[]): string[] {
  return notes
    .filter((note) => !ON_THE_LATEST.test(note))
    .map((note) => note.replace(/^That attempt lacks/, 'Your latest attempt lacks'));
}

/** By time, or as they were seen if any has none. */
function inOrder(member: ClassMember): KeptAttempt[] {
  const latest = member.earlier?.length ? attemptOf(member) : undefined;
  if (!latest) return [];
  const all = [...(member.earlier ?? []), latest];
  const timeOf = ({ submittedAt = '' }: KeptAttempt): number => millisecondsOf(submittedAt);
  return all.map(timeOf).some(Number.isNaN) ? all : all.sort((a, b) => timeOf(a) - timeOf(b));
}

/** Staff's scores and remarks are left out, so that marking an attempt cannot make another count. */
function outcomeOf(
  work: StoredWork,
  lateness: Lateness | undefined,
  { out, rubric, hashes, marks: { faultyTests, timing } }: Context,
): ReturnType<Candidate['outcome']> {
  const evidence = readEvidence(out, work.name);
  if (!evidence) return { status: 'ungraded', score: null };
  const none = { manual: [], overrides: [], comments: [], excused: false, flags: [], problems: [], timing };
  const { criteria } = inLanguage(rubric, evidence.language);
  const marks = faultyTests ? { ...none, faultyTests, criteria } : none;
  const { status, score } = applyMarks(scoreEvidence(rubric, evidence), marks, lateness);
  return { status, score, isOutdated: !isUpToDate(evidence, hashes) };
}
