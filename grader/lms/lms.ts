// The places that a class's work comes from. To add one, give it a folder and a place in `LMSS`.
import type { Download, DownloadKind, Enrolment } from '../model/classroom.ts';
import type { HandInStatus, IdRules, RosterFormat } from '../model/lms.ts';
import type { Result } from '../model/result.ts';
import { attemptFolder } from './attempt-folder/lms.ts';
import { blackboard } from './blackboard/lms.ts';
import { brightspace } from './brightspace/lms.ts';
import { canvas } from './canvas/lms.ts';
import type { Contents } from './download/hand-in.ts';
import type { Level } from './download/item.ts';
import { folder } from './folder/lms.ts';
import type { GradebookLayout } from './gradebook/layout.ts';
import type { Line } from './gradebook/sheet.ts';
import { gradescope } from './gradescope/lms.ts';
import { moodle } from './moodle/lms.ts';

/** Each `read` gives nothing for a file that is not this LMS's. `keys` holds the `columnKey` of each heading. */
export interface Lms {
  /** Stored in output folders, so it never changes. */
  kind: DownloadKind;
  name: string;
  /** Its download, as in "From a folder of submissions". */
  description: string;
  ids?: IdRules;
  /** Its download says for certain that nobody has handed in, so an empty one is no mistake. */
  mayBeEmpty?: boolean;
  readDownload?(level: Level): Contents | undefined | Promise<Contents | undefined>;
  readRosterHeader(keys: string[]): Partial<RosterFormat> | undefined;
  readStatus?(cell: string): HandInStatus | undefined;
  readGradebook?(header: string[], keys: string[], lines: Line[]): GradebookLayout | undefined;
  /** For an LMS that takes the students' reports back in one file. */
  feedback?: {
    fileName: string;
    pack(download: Pick<Download, 'handIns'>, enrolments: Enrolment[], reports: Reports): Promise<Feedback>;
  };
}

export interface Reports {
  textOf(enrolment: Enrolment): Buffer;
  resultOf(enrolment: Enrolment): Result | undefined;
}

export interface Feedback {
  /** Absent if nobody's report could be addressed. */
  contents?: Uint8Array;
  notices: string[];
}

/** Tables are tried in this order, and downloads in reverse: the first has the clearest headings and the vaguest file names. */
export const LMSS: Lms[] = [canvas, folder, brightspace, blackboard, moodle, gradescope, attemptFolder];

export function lmsOf(kind: DownloadKind): Lms {
  return LMSS.find((lms) => lms.kind === kind) ?? folder;
}
