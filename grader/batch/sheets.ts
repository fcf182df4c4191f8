// The marks files of an output folder. One that holds anybody's entry is never written to.
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { quoteAll } from '../intake/entry.ts';
import type { ClassMarks } from '../marks/read.ts';
import { renderMarksSheet } from '../marks/sheet.ts';
import type { Enrolment, ResultSummary } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import { fileStamp, writeWhole } from '../support/files.ts';
import { firstFew } from '../support/words.ts';

const FIRST_SHEET = 'marks.csv';
const MOST_ROWS_NAMED = 10;

export interface Sheets {
  paths: string[];
  /** Each file's stamp from before it was read. */
  stamps: Map<string, string | undefined>;
  notices: string[];
  /** Whether a marks file has been saved, added or removed since they were found. */
  haveChanged(): boolean;
}

/** Every `marks*.csv` and `marks*.jsonl` in the folder, and the files that `--marks` names. */
export function findSheets(out: string, given: string[]): Sheets {
  const named = (pattern: RegExp): string[] =>
    readdirSync(out)
      .filter((name) => pattern.test(name))
      .sort();
  const list = (): string[] => [
    ...named(/^marks.*\.(?:[ct]sv|jsonl)$/i).map((name) => resolve(out, name)),
    ...given,
  ];
  const stampOf = (some: string[]): string => some.map((path) => `${path} ${fileStamp(path)}`).join();
  const paths = list();
  const stamp = stampOf(paths);
  const workbooks = named(/^marks.*\.(?:xlsx?|ods|numbers)$/i);
  const unread = named(/^[^.~].*marks.*\.(?:[ct]sv|jsonl)$/i).filter(
    (name) => !paths.includes(resolve(out, name)),
  );
  const notices = [
    unread.length > 0 &&
      `Nothing was read from ${quoteAll(unread)}. Start a marks file's name with "marks", or give it to --marks.`,
    workbooks.length > 0 && `${quoteAll(workbooks)} cannot be read. Save each as CSV.`,
  ].filter((notice) => notice !== false);
  return {
    paths,
    stamps: new Map(paths.map((path) => [path, fileStamp(path)])),
    notices,
    haveChanged: () => stampOf(list()) !== stamp,
  };
}

/**
 * Refreshes `marks.csv` while it is blank. After that, students who have no row get a sheet of their own.
 * `shown` gives the automatic scores that a student's row has ever been written with. Returns notices.
 */
export function writeSheet(
  { rubric, out, sheets, marks }: { rubric: Rubric; out: string; sheets: Sheets; marks: ClassMarks },
  summaries: Map<Enrolment, ResultSummary>,
  shown: (enrolment: Enrolment) => (number | string)[],
): string[] {
  if (sheets.haveChanged())
    return ['A marks file was saved just now, too late to count. Run "rubricon publish" to take it in.'];
  const path = resolve(out, FIRST_SHEET);
  const typed = marks.rows.filter(
    ({ row, enrolment }) => row.automatic !== undefined && !shown(enrolment).includes(row.automatic),
  );
  const places = firstFew(
    typed.map(({ row }) => row.where),
    MOST_ROWS_NAMED,
  ).join(', ');
  const notices = places
    ? [
        `The "automatic score" in ${places} is not the grader's, and does not count. To change a mark, put it under "override", with a reason, and empty this cell.`,
      ]
    : [];
  if (!existsSync(path) || (marks.isBlank(path) && !typed.some((cell) => cell.path === path))) {
    writeWhole(path, renderMarksSheet(rubric, [...summaries.values()]), { fsync: true });
    return notices;
  }
  if (marks.unlisted.length === 0) return notices;
  let number = 2;
  while (existsSync(join(out, `marks-${number}.csv`))) number++;
  const rows = marks.unlisted.flatMap((enrolment) => summaries.get(enrolment) ?? []);
  writeWhole(join(out, `marks-${number}.csv`), renderMarksSheet(rubric, rows), { fsync: true });
  return [...notices, `marks-${number}.csv has a row for each student who was in no marks file.`];
}
