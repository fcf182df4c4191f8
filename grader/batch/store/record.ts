import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RECORD_FILE } from '../../grade/batch-output.ts';
import type { Hashes } from '../../model/result.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { PlannedTest } from '../../model/run.ts';
import { UsageError } from '../../support/errors.ts';
import { writeWhole } from '../../support/files.ts';
import type { Digest } from './digest.ts';

const RECORD_VERSION = 1;

/** What the last finished run gave a student. */
export interface RecordedMark {
  id: string;
  name: string;
  /** The score, or the status where there was none. */
  mark: number | string;
  penalty?: number;
  /** In the order of `lines`. */
  scores: (number | null)[];
}

/** What a team's files looked like from outside, and what they held then. */
export interface RecordedWork {
  stamp: string;
  hash: string;
  /** The hashes of a repaired copy, and of the work that it was first laid over. */
  repair?: { own: string; over: string };
}

/** The last finished run. Without it, the next is slower and lists no moved marks, but gives the same marks. */
export interface RunRecord {
  version: typeof RECORD_VERSION;
  assignment: string;
  /** The ids of the rubric's criteria. */
  lines: string[];
  setting?: Pick<Hashes, 'suites' | 'rubric' | 'grader'>;
  /** The flags that were given, of those that change marks and are not remembered. */
  flags: string[];
  /** The files that `--marks` last named. */
  marksFiles: string[];
  /** The names of the files that were written to `upload/`. */
  uploads: string[];
  marks: RecordedMark[];
  /** By the folder of a team's first enrolment. */
  work: [folder: string, work: RecordedWork][];
  /** By folder, so that a result that still holds need not be parsed. */
  digests: [folder: string, digest: Digest][];
  /** The tests, as the reference run listed them. */
  plan?: PlannedTest[];
}

/** Reads the record, or claims the folder with an empty one. */
export function openRecord(out: string, rubric: Rubric): RunRecord {
  const lines = rubric.criteria.map(({ id }) => id);
  const empty = {
    assignment: rubric.title,
    lines,
    flags: [],
    marksFiles: [],
    uploads: [],
    marks: [],
    work: [],
    digests: [],
  };
  const stored = readRecord(out);
  if (stored && stored.version > RECORD_VERSION) {
    throw new UsageError(
      `${out} was written by a later Rubricon. Upgrade, or name another folder with --out.`,
    );
  }
  const record: RunRecord = { version: RECORD_VERSION, ...empty, ...stored };
  if (record.assignment !== rubric.title && !record.lines.some((id) => lines.includes(id))) {
    throw new UsageError(`${out} holds the marks of "${record.assignment}". Name another folder with --out.`);
  }
  if (stored) return record;
  const taken = ['grades.csv', 'summary.md', 'summary.html'].find((name) => existsSync(join(out, name)));
  if (taken && !existsSync(join(out, 'students'))) {
    throw new UsageError(
      `${join(out, taken)} would be overwritten. ScoreChange it, or name another folder with --out.`,
    );
  }
  writeRecord(out, record);
  return record;
}

export function writeRecord(out: string, record: RunRecord): void {
  writeWhole(join(out, RECORD_FILE), `${JSON.stringify(record)}\n`);
}

function readRecord(out: string): RunRecord | undefined {
  try {
    const stored = JSON.parse(readFileSync(join(out, RECORD_FILE), 'utf8')) as RunRecord;
    return typeof stored.version === 'number' ? stored : undefined;
  } catch {
    return undefined;
  }
}
