import { dirname, join } from 'node:path';
import { openDownload } from '../lms/download/index.ts';
import { readMarks } from '../marks/index.ts';
import type { Assignment } from '../model/assignment.ts';
import type { DownloadKind, Enrolment, ResultSummary, ScoreChange } from '../model/classroom.ts';
import { renderSummary } from '../review/summary.ts';
import { enrolClass } from '../roster/enrol.ts';
import { checkLayout } from '../roster/misread.ts';
import { writeWhole } from '../support/files.ts';
import { changesBetween, recordedMark } from './changes.ts';
import { settleCopies } from './copies.ts';
import { gradeClass } from './grade-class.ts';
import { renderGrades } from './grades.ts';
import { type BatchOptions, checkedPaths, readTables } from './inputs.ts';
import { findSheets, writeSheet } from './sheets.ts';
import { hashSetting } from './store/hashes.ts';
import { openRecord, writeRecord } from './store/record.ts';
import { setAsideLeavers } from './store/student-files.ts';
import { formTeams } from './teams.ts';
import { type Uploads, withdrawUploads, writeUploads } from './uploads.ts';

export interface BatchOutcome {
  kind: DownloadKind;
  summaries: ResultSummary[];
  /** On how many submissions the suites ran. */
  runCount: number;
  changes: ScoreChange[];
  notices: string[];
  uploads: Uploads;
}

/** Grades a whole download into `options.out`. It may be stopped at any moment, and run again to finish. */
export async function runBatch(
  assignment: Assignment,
  source: string,
  options: BatchOptions,
): Promise<BatchOutcome> {
  const { out, isolation, due, force = false } = options;
  const skip = checkedPaths(source, options);
  const { roster, gradebook } = readTables(assignment, options);
  const late = due === undefined ? undefined : await import('../lateness/lateness.ts');
  const policy = late?.parseLatePolicy({ ...options, due: due ?? '' });
  const download = await openDownload(source, { skip: [...skip, dirname(assignment.path)] });
  try {
    const record = openRecord(out, assignment);
    const enrolled = enrolClass(download, roster);
    const settled = await settleCopies(assignment, enrolled.enrolments);
    const { enrolments, misread } = checkLayout(settled.enrolments);
    const { teams, notices: onRepairs } = formTeams(enrolments, out);
    const sheets = findSheets(out, options.marks, record.marksFiles);
    const marks = readMarks(assignment, enrolments, { paths: sheets.paths, roster });
    const lateness = new Map(
      late && policy
        ? enrolments.map((enrolment) => [enrolment, late.latenessOf(policy, enrolment, marks.of(enrolment))])
        : [],
    );
    const setting = hashSetting(assignment, skip);

    setAsideLeavers(out, enrolments);
    const graded = await gradeClass(
      {
        rubric: assignment,
        out,
        setting,
        isolation,
        force,
        adjustmentsOf: (enrolment) => [marks.of(enrolment), lateness.get(enrolment)],
      },
      teams,
      record,
      options,
    );

    const byEnrolment = new Map<Enrolment, ResultSummary>(
      enrolments.map((enrolment) => [enrolment, graded.summaries.get(enrolment) as ResultSummary]),
    );
    const summaries = [...byEnrolment.values()];
    const now = { lines: assignment.criteria.map(({ id }) => id), marks: summaries.map(recordedMark) };
    const changes = changesBetween(record, now);
    const flags = [...(roster ? ['--roster'] : []), ...(policy ? ['--due'] : [])];
    const uploads = misread
      ? withdrawUploads(out, gradebook, record.uploads)
      : await writeUploads(out, { download, gradebook, summaries: byEnrolment, lateness }, record.uploads);
    const notices = [
      ...(misread ? [misread] : []),
      ...record.flags
        .filter((flag) => !flags.includes(flag))
        .map((flag) => `The last run had ${flag} and this one does not, so it no longer counts.`),
      ...settled.notices,
      ...download.notices,
      ...enrolled.notices,
      ...onRepairs,
      ...graded.notices,
      ...sheets.notices,
      ...marks.notices,
      ...(late?.latenessNotices(download, [...lateness.values()]) ?? []),
      ...writeSheet({ rubric: assignment, out }, sheets, marks, byEnrolment),
      ...uploads.notices,
    ];
    const { kind } = download;
    const page = renderSummary({
      rubric: assignment,
      kind,
      summaries,
      tally: graded.tally,
      changes,
      notices,
    });
    writeWhole(join(out, 'grades.csv'), renderGrades(assignment, summaries));
    writeWhole(join(out, 'summary.md'), page.markdown);
    writeWhole(join(out, 'summary.html'), page.html);
    const { work, digests, plan, runCount } = graded;
    const kept = {
      setting,
      flags,
      marksFiles: sheets.remembered,
      uploads: uploads.names,
      work,
      digests,
      plan,
    };
    writeRecord(out, { ...record, assignment: assignment.title, ...now, ...kept });
    return { kind, summaries, runCount, changes, notices, uploads };
  } finally {
    download.close();
  }
}
