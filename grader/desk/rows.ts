// The class list. Working out a result reads its evidence, so a row is kept for as long as all behind it is the same.
import type { Marking } from '../batch/marking.ts';
import type { ClassMember } from '../batch/store/graded.ts';
import { hashOf } from '../batch/store/hashes.ts';
import type { Published } from '../batch/store/record.ts';
import { STATUSES } from '../review/words.ts';
import { UsageError } from '../support/errors.ts';
import type { StudentRow } from './api.ts';

type Summary = Pick<
  Published['summary'],
  'status' | 'reason' | 'score' | 'scores' | 'flags' | 'override' | 'excused'
>;

export interface Rows {
  of(member: ClassMember): StudentRow;
  isPublished(member: ClassMember): boolean;
  /** Call it when these students' marks have changed. */
  forget(members: ClassMember[]): void;
  /** By a student's id. It outlives a reading of the folder, which any other marker's save ends. */
  kept: Map<string, { key: string; row: StudentRow }>;
}

export function openRows(marking: Marking, earlier?: Rows): Rows {
  const kept: Rows['kept'] = earlier?.kept ?? new Map();
  const rows = new Map<ClassMember, StudentRow>();
  const published = new Map<ClassMember, Summary | undefined>();
  const publishedOf = (member: ClassMember): Summary | undefined => {
    if (!published.has(member)) published.set(member, marking.publishedOf(member));
    return published.get(member);
  };
  const workOut = (member: ClassMember): StudentRow => {
    const key = marking.keyOf(member);
    const old = kept.get(member.student.id);
    const row =
      old?.key === key ? old.row : rowOf(marking, member, publishedOf(member) ?? summarise(marking, member));
    kept.set(member.student.id, { key, row });
    rows.set(member, row);
    return row;
  };
  return {
    kept,
    of: (member) => rows.get(member) ?? workOut(member),
    isPublished: (member) => publishedOf(member) !== undefined,
    forget(members) {
      for (const member of members) for (const cache of [rows, published]) cache.delete(member);
    },
  };
}

function summarise(marking: Marking, member: ClassMember): Summary {
  try {
    const result = marking.resultOf(member);
    return { ...result, scores: result.criteria.map(({ score }) => score) };
  } catch (error) {
    // One student's damaged evidence must not hide the class.
    if (!(error instanceof UsageError)) throw error;
    return { status: 'grader-fault', reason: error.message, score: null, scores: [], flags: [] };
  }
}

function rowOf({ rubric }: Marking, { student: { id, name } }: ClassMember, summary: Summary): StudentRow {
  const { status, reason, score, scores, flags, override, excused } = summary;
  const isMarkable = status === 'graded' && !override && !excused;
  return {
    id,
    name,
    alias: aliasOf(rubric.title, id),
    status,
    score,
    pending: isMarkable ? rubric.criteria.filter((_, at) => scores[at] === null).map(({ id }) => id) : [],
    attention: [...(status === 'graded' || excused ? [] : [reason || STATUSES[status]]), ...flags],
  };
}

export function aliasOf(title: string, id: string): string {
  const code = Number.parseInt(hashOf([title, id]).slice(0, 12), 16).toString(36);
  return `Student ${code.slice(-6).toUpperCase()}`;
}
