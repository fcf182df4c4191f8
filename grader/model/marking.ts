/*
 * What markers enter at the desk. Each marker has one file of entries, which only grows. An entry gives one fact a
 * value, and names the entries that its marker saw and meant to replace. Two values that replace neither each other
 * are a disagreement, which stays until someone settles it.
 */

/** Some lines of a student's file, with their text, by which they are found again after a resubmission. */
export interface Passage {
  file: string;
  from: number;
  to: number;
  code: string;
}

/** A deduction or a remark that is written once and given to many students. */
export interface Item {
  text: string;
  /** Below 0 for a deduction, and 0 for a remark. */
  points: number;
  /** Without one, its points go on the total. */
  criterion?: string;
}

/** Each kind of fact: what tells one from another, and its value. `student` is an id, as in `grades.csv`. */
export interface Facts {
  /** `"items"` is full points, changed by the criterion's items. Giving a student such an item implies it. A number stands over the items. */
  score: { key: { student: string; criterion: string }; value: number | 'items' };
  total: { key: { student: string }; value: number };
  /** Its `text` is for the student, as in "-10, repaired". */
  adjustment: { key: { student: string; id: string }; value: { points: number; text: string } };
  comment: {
    key: { student: string; id: string };
    value: { text: string; criterion?: string; passage?: Passage };
  };
  item: { key: { id: string }; value: Item };
  use: { key: { student: string; item: string }; value: { passage?: Passage } };
  /** A comment for everyone whose work fails in this way. */
  cause: { key: { cause: string }; value: { text: string } };
  /** A faulty test, by its id. */
  test: { key: { test: string }; value: 'credit' | 'drop' };
  /** The work that falls to one marker. What is left out means all. */
  share: { key: { marker: string }; value: { students?: string[]; criteria?: string[] } };
}

/** A value of null takes the fact away. */
export type Change = {
  [Kind in keyof Facts]: {
    kind: Kind;
    key: Facts[Kind]['key'];
    value: Facts[Kind]['value'] | null;
    /** Ids of entries. */
    replaces: string[];
    /** For staff. Replacing another marker's mark needs one. */
    reason?: string;
  };
}[keyof Facts];

/** A spreadsheet's cell is an entry too: its marker is its place, and it has no time. */
export type MarkingEntry = Change & { id: string; marker: string; at?: string };
