import type { FaultyTest, Remark } from '../model/result.ts';
import type { Criterion } from '../model/rubric.ts';

/** A cell that is not blank. */
export interface Cell {
  text: string;
  /** Such as `marks.csv row 4`. */
  where: string;
}

export interface Override {
  score: number;
  reason: string;
}

/** All that staff entered for one student, as plain JSON data. */
export interface Marks {
  /** The marks of manual criteria. */
  manual: { id: string; score: number }[];
  overrides: (Override & { id: string })[];
  /** The rubric's criteria, where an override or a faulty test means scoring them again. */
  criteria?: Criterion[];
  total?: Override;
  comments: string[];
  /** Items, adjustments, and comments on code or on a criterion. */
  remarks?: Remark[];
  /** The whole class's comments by cause. The tests say which are this student's. */
  causes?: { id: string; text: string }[];
  faultyTests?: FaultyTest[];
  excused: boolean;
  /** Left as they were typed, since only a late policy can say what they mean. */
  timing: Record<'submitted' | 'due' | 'extension' | 'lateExcused', Cell[]>;
  /** What staff should check, such as why a manual criterion stays pending. */
  flags: string[];
  /** Why there can be no mark. For staff. */
  problems: string[];
}

/** Points, or a percentage of the assignment's maximum. */
export interface Amount {
  value: number;
  isPercent: boolean;
}

/** How late one student is, as plain JSON data. */
export interface Lateness {
  /** 0 for work that is on time, or whose time is unknown. */
  days: number;
  excused?: true;
  perDay?: Amount;
  cap?: Amount;
  /** The student's slip days before this assignment, and the most that it can take. */
  slipDays?: { left: number; most?: number };
  /** In a course, for a student who has handed nothing in: their own due time, in milliseconds. */
  due?: number;
  /** Work was handed in, but nothing says when. */
  untimed?: true;
  /** The LMS calls it late, so its mark is not final until it has a time. */
  awaitsTime?: true;
  /** The student's own due date and `--due` give different counts of days. */
  hasOtherDue?: true;
  flag?: string;
  /** Why the days cannot be counted. For staff. */
  problem?: string;
}
