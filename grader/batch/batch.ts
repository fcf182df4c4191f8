import { dirname, join } from 'node:path';
import { openDownload } from '../lms/download/index.ts';
import { readMarks } from '../marks/index.ts';
import type { Assignment } from '../model/assignment.ts';
import type { DownloadKind, Move, Seat, Standing } from '../model/classroom.ts';
import { renderSummary } from '../review/summary.ts';
import { checkLayout } from '../roster/misread.ts';
import { seatClass } from '../roster/seat.ts';
import { writeWhole } from '../support/files.ts';
import { settleCopies } from './copies.ts';
import { gradeClass } from './grade-class.ts';
import { renderGrades } from './grades.ts';
import { type BatchOptions, checkedPaths, readTables } from './inputs.ts';
import { movesBetween, recordedMark } from './moves.ts';
import { findSheets, writeSheet } from './sheets.ts';
import { hashSetting } from './store/hashes.ts';
import { openRecord, writeRecord } from './store/record.ts';
import { setAsideLeavers } from './store/student-files.ts';
import { formTeams } from './teams.ts';
import { type Uploads, withdrawUploads, writeUploads } from './uploads.ts';

export interface BatchOutcome {
  kind: DownloadKind;
  standings: Standing[];
  /** On how many submissions the suites ran. */
  runCount: number;
  moves: Move[];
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
    const seated = seatClass(download, roster);
    const settled = await settleCopies(assignment, seated.seats);
    const { seats, misread } = checkLayout(settled.seats);
    const { teams, notices: onRepairs } = formTeams(seats, out);
    const sheets = findSheets(out, options.marks, record.marksFiles);
    const marks = readMarks(assignment, seats, { paths: sheets.paths, roster });
    const lateness = new Map(
      late && policy ? seats.map((seat) => [seat, late.latenessOf(policy, seat, marks.of(seat))]) : [],
    );
    const setting = hashSetting(assignment, skip);

    setAsideLeavers(out, seats);
    const graded = await gradeClass(
      {
        rubric: assignment,
        out,
        setting,
        isolation,
        force,
        adjustmentsOf: (seat) => [marks.of(seat), lateness.get(seat)],
      },
      teams,
      record,
      options,
    );

    const bySeat = new Map<Seat, Standing>(
      seats.map((seat) => [seat, graded.standings.get(seat) as Standing]),
    );
    const standings = [...bySeat.values()];
    const now = { lines: assignment.criteria.map(({ id }) => id), marks: standings.map(recordedMark) };
    const moves = movesBetween(record, now);
    const flags = [...(roster ? ['--roster'] : []), ...(policy ? ['--due'] : [])];
    const uploads = misread
      ? withdrawUploads(out, gradebook, record.uploads)
      : await writeUploads(out, { download, gradebook, standings: bySeat, lateness }, record.uploads);
    const notices = [
      ...(misread ? [misread] : []),
      ...record.flags
        .filter((flag) => !flags.includes(flag))
        .map((flag) => `The last run had ${flag} and this one does not, so it no longer counts.`),
      ...settled.notices,
      ...download.notices,
      ...seated.notices,
      ...onRepairs,
      ...graded.notices,
      ...sheets.notices,
      ...marks.notices,
      ...(late?.latenessNotices(download, [...lateness.values()]) ?? []),
      ...writeSheet({ rubric: assignment, out }, sheets, marks, bySeat),
      ...uploads.notices,
    ];
    const { kind } = download;
    const summary = renderSummary({
      rubric: assignment,
      kind,
      standings,
      tally: graded.tally,
      moves,
      notices,
    });
    writeWhole(join(out, 'grades.csv'), renderGrades(assignment, standings));
    writeWhole(join(out, 'summary.md'), summary.markdown);
    writeWhole(join(out, 'summary.html'), summary.html);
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
    return { kind, standings, runCount, moves, notices, uploads };
  } finally {
    download.close();
  }
}
