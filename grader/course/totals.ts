// One student's marks become a total for the term. Nothing here reads a file or a clock.
import type { ResultSummary } from '../model/classroom.ts';
import type { Course, CourseAssignment } from './model.ts';

const MISSED_IN_A_ROW = 2;

/** Only `marked` and `missing` count in a total. `waiting` is for a person, or for the grader to be mended. */
export type Standing = 'marked' | 'missing' | 'waiting' | 'excused' | 'not due';

export interface Mark {
  assignment: CourseAssignment;
  standing: Standing;
  summary?: ResultSummary;
}

export interface Total {
  /** Absent until some mark counts. */
  percent?: number;
  dropped: Mark[];
}

export function standingOf(
  summary: ResultSummary | undefined,
  { due = 0, awaitsTime }: { due?: number; awaitsTime?: true },
  now: number,
): Standing {
  if (!summary) return 'not due';
  if (summary.excused) return 'excused';
  if (summary.status === 'missing') return now > due ? 'missing' : 'not due';
  const isOpen = summary.pendingPoints > 0 || (awaitsTime && !summary.override);
  return summary.status === 'graded' && !isOpen ? 'marked' : 'waiting';
}

/** A category in which nothing counts yet is left out, and the others share its weight. */
export function totalOf(
  { categories, dropLowest }: Pick<Course, 'categories' | 'dropLowest'>,
  marks: Mark[],
): Total {
  const counted = marks.flatMap((mark) => {
    const { score, maxScore = 0 } = mark.summary ?? {};
    const weight = mark.assignment.weight ?? maxScore;
    const counts = (mark.standing === 'marked' || mark.standing === 'missing') && maxScore > 0 && weight > 0;
    return counts ? { mark, weight, share: (score ?? 0) / maxScore } : [];
  });
  const dropped: Mark[] = [];
  const parts = (categories ?? [{ id: undefined, weight: 1, dropLowest }]).flatMap((category) => {
    const own = counted
      .filter(({ mark }) => mark.assignment.category === category.id)
      .sort((a, b) => a.share - b.share || b.weight - a.weight);
    dropped.push(
      ...own.splice(0, Math.min(category.dropLowest ?? 0, own.length - 1)).map(({ mark }) => mark),
    );
    const share = meanOf(own);
    return share === undefined ? [] : { share, weight: category.weight };
  });
  const share = meanOf(parts);
  // The first rounding takes off the error of binary fractions, so that a half always goes up.
  return {
    percent: share === undefined ? undefined : Math.round(Number((share * 10_000).toFixed(6))) / 100,
    dropped,
  };
}

function meanOf(parts: { share: number; weight: number }[]): number | undefined {
  const whole = parts.reduce((sum, { weight }) => sum + weight, 0);
  return whole > 0 ? parts.reduce((sum, { share, weight }) => sum + share * weight, 0) / whole : undefined;
}

/** How many of the latest assignments a student has missed, if that is enough to ask after them. */
export function missedInARow(marks: Mark[]): number | undefined {
  const asked = marks.filter(({ standing }) => standing !== 'excused' && standing !== 'not due');
  const missed = asked.length - 1 - asked.findLastIndex(({ standing }) => standing !== 'missing');
  return missed >= MISSED_IN_A_ROW ? missed : undefined;
}
