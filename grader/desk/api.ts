// What the desk's page and its server say to each other, as JSON. Each request carries `Authorization: Bearer <token>`.
import type { Lead, SideBySide } from '../model/leads.ts';
import type { Change, Item, MarkingEntry, Passage } from '../model/marking.ts';
import type { Result, Status } from '../model/result.ts';
import type { CriterionKind } from '../model/rubric.ts';
import type { Comparison } from '../model/similarity.ts';

/** `GET /api/class` */
export interface ClassView {
  title: string;
  /** Who is marking, if `--marker` has said. Otherwise the page asks. */
  marker?: string;
  maxScore: number;
  criteria: { id: string; title: string; points: number; kind: CriterionKind }[];
  students: StudentRow[];
  /** In the order of their number keys. `heads` are the entries that a change to the item replaces. */
  items: (Item & { id: string; uses: number; heads: string[] })[];
  /** The standing entries that belong to no one student: `cause`, `test` and `share`. */
  entries: MarkingEntry[];
  notices: string[];
  /** Something has changed since feedback and uploads were last written. */
  isUnpublished: boolean;
  /** Absent if the class has not been compared. */
  similar?: SimilarView;
}

export interface StudentRow {
  id: string;
  name: string;
  /** A steady label that gives nothing away, for marking with names hidden. */
  alias: string;
  status: Status;
  score: number | null;
  /** The manual criteria that have no mark yet. */
  pending: string[];
  /** Why a person should look: no mark, a flag, a disagreement, a comment whose code has changed. */
  attention: string[];
}

/** `GET /api/students/:id` */
export interface StudentView {
  row: StudentRow;
  /** With every mark so far applied. */
  result: Result;
  files: FileView[];
  /** Every entry about this student or their partners, oldest first. */
  history: MarkingEntry[];
  /** The ids of those that nothing has replaced. Several for one fact, with different values, are a disagreement. */
  heads: string[];
  /** By an entry's id: where its passage is in the work now, or null if that code has changed. */
  passages: Record<string, Passage | null>;
}

export interface FileView {
  path: string;
  text: string;
  /** Absent if the starter has no such file. */
  starter?: string;
  isProvided: boolean;
  /** A written answer, rendered with all of the student's own HTML escaped. */
  html?: string;
}

/** `GET /api/failures` */
export interface FailuresView {
  causes: { id: string; title: string; example: string; students: string[] }[];
  tests: { id: string; title: string; hidden: boolean; passed: number; ran: number }[];
}

export interface SimilarView extends Omit<Comparison, 'pairs'> {
  /** `key` names the pair in addresses, and gives nobody away. */
  leads: (Lead & { key: string })[];
  works: WorkRow[];
  notices: string[];
}

export interface WorkRow {
  id: string;
  name: string;
  alias: string;
  /** The ids of its authors in this class. */
  students: string[];
  isOutside?: true;
}

/** `GET /api/leads/:key` */
export interface PairView extends SideBySide {
  digests: [string, string];
}

/** `GET /api/leads/:key/page`, with `?aliases` for a page that has them in place of names. */
export interface PairDownload {
  html: string;
}

/** `POST /api/leads/:key`. The answer is a `SimilarView`. */
export interface DismissRequest {
  marker: string;
  /** Null takes a dismissal back. */
  note: string | null;
  /** Of the works that the marker has read. */
  digests: PairView['digests'];
}

/** `GET /api/students/:id/preview` */
export interface Preview {
  markdown: string;
  /** A whole page. */
  html: string;
}

/** `POST /api/changes`. All are on the disk before the answer comes. */
export interface SaveRequest {
  marker: string;
  changes: Change[];
}

export interface Saved {
  entries: MarkingEntry[];
  /** The rows that have changed. */
  students: StudentRow[];
  items: ClassView['items'];
}

/** `POST /api/publish` */
export interface Published {
  uploads: string[];
  notices: string[];
}

/** The body of any answer that is not a 200. */
export interface Refusal {
  error: string;
  /** The same changes will be saved once they have a `reason`. */
  needsReason?: true;
}
