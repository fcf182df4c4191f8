import type { Entry } from './entry.ts';
import type { IdRules } from './lms.ts';
import type { Result } from './result.ts';

/** The `kind` of an entry in the list of LMSs. */
export type DownloadKind = string;

/** Which of a student's attempts counts. */
export const ATTEMPT_POLICIES = ['latest', 'best', 'on-time'] as const;
export type AttemptPolicy = (typeof ATTEMPT_POLICIES)[number];

/** Which commit of a clone is graded. */
export const COMMIT_POLICIES = ['head', 'deadline'] as const;
export type CommitPolicy = (typeof COMMIT_POLICIES)[number];

export interface Student {
  /** The LMS's identifier, or else the name of the student's folder. */
  id: string;
  name: string;
  /** Other identifiers of the same person, such as an email address or a username. */
  aliases: string[];
}

/** One piece of work in a download: the latest attempt of a student or a team. */
export interface HandIn {
  /** Several for a team. */
  students: Student[];
  /** The team's name, where the LMS filed the work under that. */
  team?: string;
  /** What tells it from the same student's other copies, if their name does not. */
  label?: string;
  /** It lay in a bulk download under a name that the LMS did not give it. */
  isStray?: boolean;
  /** Its folder on disk, which may be a Git clone. */
  onDisk?: string | Buffer;
  /** It is single files in a folder of students, where one student's files may lie under several names. */
  isLoose?: boolean;
  /** The copies that it stands for, of which no time tells the latest. `settleCopies` picks among them. */
  equals?: HandIn[];
  /** Earlier copies, and work that may be the same student's. */
  passedOver?: HandIn[];
  /** Those of `passedOver` that are surely earlier attempts of the same student or team. */
  earlier?: HandIn[];
  /** ISO 8601. Without an offset, it is a wall-clock time in the course's time zone. */
  submittedAt?: string;
  /** The LMS calls it late, without saying by how much. */
  isCalledLate?: boolean;
  /** Every guess that was made, in words for the student. */
  notes: string[];
  /** Why a person must look at it before it is graded. For staff. */
  problem?: string;
  /** Reads no contents that it need not. Throws a `Refusal` for work that is unsafe or past a limit. */
  list(): Promise<Entry[]>;
}

export interface Download {
  kind: DownloadKind;
  ids: IdRules;
  handIns: HandIn[];
  /** By id, the due times of students who have their own. */
  due?: Record<string, string>;
  /** For staff: one sentence on each thing in the download that was given to nobody. */
  notices: string[];
  close(): void;
}

/** One row of the class. Partners hold the very same `handIn`. */
export interface Enrolment {
  student: Student;
  /** The id as a file name: safe on every system, and unique in the class whatever its letter case. */
  folder: string;
  /** Absent if nothing was handed in. */
  handIn?: HandIn;
  partners: Student[];
  isOnRoster?: boolean;
  /** The student's own due time, if the download gives one. */
  due?: string;
  /** The latest download has nothing of theirs, and `handIn` is kept from an earlier one. */
  isAbsent?: boolean;
  /** Guesses about whose work this is, in words for the student. */
  notes: string[];
  /** Why there can be no mark until a person has looked. For staff. */
  problem?: string;
}

/** What the class's files need of one result. It is small, since the whole class's are held at once. */
export interface ResultSummary
  extends Pick<
    Result,
    | 'status'
    | 'reason'
    | 'score'
    | 'maxScore'
    | 'pendingPoints'
    | 'flags'
    | 'late'
    | 'override'
    | 'excused'
    | 'slipDays'
    | 'language'
  > {
  student: Student;
  folder: string;
  /** In the order of the rubric's criteria. */
  scores: (number | null)[];
}

/** A mark that is not what the last finished run gave. */
export interface ScoreChange {
  student: Pick<Student, 'id' | 'name'>;
  /** A score, or the status where there was none. */
  from: number | string;
  to: number | string;
  lines: { id: string; from: number | null; to: number | null }[];
}

/** A student's final mark and report, or why they have none to be given yet. */
export type Handback = {
  student: Student;
  /** The time of their last attempt that grading knew of, in milliseconds, whichever attempt counts. */
  lastHandIn?: number;
} & (
  | { mark: { score: number; maxScore: number; excused?: true; report: Uint8Array }; withheld?: undefined }
  | { mark?: undefined; withheld: string }
);

/** What a course's policy gives one student on one assignment. */
export interface StudentTerms {
  /** Their section's due time. */
  due?: string;
  extraTime?: string;
  /** Those that the earlier assignments left. */
  slipDays?: number;
  maxSlipDays?: number;
}

/** An output folder has this if it is one assignment of a course. Its students then go by the roster's ids. */
export interface Term {
  usual: StudentTerms;
  students: [id: string, terms: StudentTerms][];
}
