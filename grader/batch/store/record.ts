// run.json: what was last published. Without it, a run is slower and lists no changes, but gives the same marks.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RECORD_FILE } from '../../grade/batch-output.ts';
import type { ResultSummary } from '../../model/classroom.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { TestsDigest } from '../../review/tally.ts';
import { UsageError } from '../../support/errors.ts';
import { readStored, writeStored } from './folder.ts';
import type { StoredWork } from './graded.ts';

export interface RecordedMark {
  id: string;
  name: string;
  /** The score, or the status where there was none. */
  mark: number | string;
  penalty?: number;
  /** In the order of `lines`. */
  scores: (number | null)[];
  /** Every automatic score that the student has had, and that a marks sheet may therefore show. */
  shown?: number[];
}

/** What the class's files need of one result, so that a result that still holds need not be worked out. */
export interface Published {
  summary: Omit<ResultSummary, 'student' | 'folder'>;
  tests?: TestsDigest;
  /** A hash of the rest, of all that the result came from, and of the stamps of the student's files. */
  checksum: string;
}

export interface RunRecord {
  assignment: string;
  /** The ids of the rubric's criteria. */
  lines: string[];
  /** The names of the files that were written to `upload/`. */
  uploads: string[];
  marks: RecordedMark[];
  published: [folder: string, published: Published][];
}

/** What Rubricon 0.1 kept here as well. */
export interface OldRecord {
  flags?: string[];
  marksFiles?: string[];
  work?: [folder: string, work: Pick<StoredWork, 'repair'>][];
}

/** Refuses a folder that holds another assignment's marks, or files that are not a run's. */
export function readRecord(
  out: string,
  rubric: Rubric,
): { record: RunRecord & OldRecord; notices: string[] } {
  const { value, damage } = readStored<Partial<RunRecord>>(join(out, RECORD_FILE), 'run');
  const lines = rubric.criteria.map(({ id }) => id);
  const record = { assignment: rubric.title, lines, uploads: [], marks: [], published: [], ...value };
  if (record.assignment !== rubric.title && !record.lines.some((id) => lines.includes(id)))
    throw new UsageError(`${out} holds the marks of "${record.assignment}". Name another folder with --out.`);
  const taken = ['grades.csv', 'summary.md', 'summary.html', 'settings.json', 'class.json'].find((name) =>
    existsSync(join(out, name)),
  );
  if (!value && taken && !existsSync(join(out, 'students')))
    throw new UsageError(
      `${join(out, taken)} would be overwritten. Move it, or name another folder with --out.`,
    );
  const notice = `${RECORD_FILE} was damaged (${damage}) and has been written again. This run cannot list whose marks changed.`;
  return { record, notices: damage ? [notice] : [] };
}

export function writeRecord(out: string, record: RunRecord): void {
  writeStored(join(out, RECORD_FILE), record, { fsync: true });
}
