// One result for a report that a whole group will read. What staff entered for one member is no other's business.
import { isDeepStrictEqual } from 'node:util';
import type { Result } from '../../model/result.ts';
import { totalsOf } from '../../score/criteria.ts';

const OWN_MARKS =
  "This is your group's report. It leaves out lateness and anything that staff set for one member, so your own mark may differ.";

export interface GroupResult {
  /** Absent where the members' marks differ and the work itself earned none. */
  result: Result | undefined;
  /** Whether it holds every member's mark and comments. */
  isWhole: boolean;
}

export function groupResult(members: [Result, ...Result[]]): GroupResult {
  const isOneMark = members.every((member) => isDeepStrictEqual(markOf(member), markOf(members[0])));
  const base = isOneMark ? members[0] : withoutOwnMark(members);
  if (!base) return { result: undefined, isWhole: false };
  const common = (textsOf: (result: Result) => string[] | undefined): string[] =>
    (textsOf(base) ?? []).filter((text) => members.every((member) => textsOf(member)?.includes(text)));
  const comments = common((member) => member.comments);
  const notes = [...(isOneMark ? [] : [OWN_MARKS]), ...common((member) => member.notes)];
  const isWhole = isOneMark && members.every((member) => (member.comments?.length ?? 0) === comments.length);
  const partners = members.slice(1).flatMap(({ student }) => student?.name ?? []);
  const isOneBalance = members.every((member) => isDeepStrictEqual(member.slipDays, base.slipDays));
  const slipDays = isOneMark && isOneBalance ? base.slipDays : undefined;
  return { result: { ...base, student: members[0].student, slipDays, partners, comments, notes }, isWhole };
}

function markOf({ status, score, late, override, excused }: Result): unknown[] {
  return [status, score, late, override !== undefined, excused];
}

/** The criteria's scores are the same for every member who has a mark. */
function withoutOwnMark(members: Result[]): Result | undefined {
  const graded = members.find(
    ({ status, automatic }) => status === 'graded' && automatic?.status === 'graded',
  );
  return (
    graded && { ...graded, ...totalsOf(graded), late: undefined, override: undefined, excused: undefined }
  );
}
