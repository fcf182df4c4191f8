// The marks files of an output folder. One that holds anybody's entry is never written to.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { quoteAll } from '../intake/entry.ts';
import { type ClassMarks, renderMarksSheet } from '../marks/index.ts';
import type { Enrolment, ResultSummary } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import { writeWhole } from '../support/files.ts';
import { readTableBytes } from '../support/tables/table.ts';
import { hashOf } from './store/hashes.ts';

const FIRST_SHEET = 'marks.csv';
const COPIES_FOLDER = 'given-marks';

export interface Sheets {
  paths: string[];
  /** What the next run reads if it is given no `--marks`. */
  remembered: string[];
  notices: string[];
  /** `marks.csv` as the run found it. */
  firstSheet?: Buffer;
}

/** Every `marks*.csv` in the folder, and the files that `--marks` names or last named. */
export function findSheets(out: string, given: string[] | undefined, earlier: string[]): Sheets {
  const names = readdirSync(out).sort();
  const own = names.filter((name) => /^marks.*\.[ct]sv$/i.test(name)).map((name) => resolve(out, name));
  const remembered = [...new Set((given ?? earlier).map((path) => resolve(path)))].filter(
    (path) => !own.includes(path),
  );
  // A copy keeps the marks safe when an assistant's file is moved or deleted.
  const outside = remembered.map((path) => {
    const copy = join(out, COPIES_FOLDER, `${hashOf(path).slice(0, 8)}-${basename(path)}`);
    if (!given && !existsSync(path) && existsSync(copy)) return copy;
    writeWhole(copy, readTableBytes(path, 'marks file'));
    return path;
  });

  const dropped = earlier.filter((path) => !remembered.includes(path));
  const workbooks = names.filter((name) => /^marks.*\.(?:xlsx?|ods|numbers)$/i.test(name));
  const unread = names.filter(
    (name) => /^[^.~].*marks.*\.[ct]sv$/i.test(name) && ![...own, ...remembered].includes(resolve(out, name)),
  );
  const notices = [
    ...(unread.length > 0
      ? [
          `Nothing was read from ${quoteAll(unread)}. Start a marks file's name with "marks", or give it to --marks.`,
        ]
      : []),
    ...(dropped.length > 0
      ? [
          `--marks no longer names ${quoteAll(dropped.map((path) => basename(path)))}, so the marks there do not count.`,
        ]
      : []),
    ...(workbooks.length > 0 ? [`${quoteAll(workbooks)} cannot be read. Save each as CSV.`] : []),
  ];
  return { paths: [...own, ...outside], remembered, notices, firstSheet: readFirstSheet(out) };
}

/** Refreshes `marks.csv` while it is blank. After that, students who have no row get a sheet of their own. */
export function writeSheet(
  { rubric, out }: { rubric: Rubric; out: string },
  { firstSheet }: Sheets,
  marks: ClassMarks,
  summaries: Map<Enrolment, ResultSummary>,
): string[] {
  const now = readFirstSheet(out);
  const path = resolve(out, FIRST_SHEET);
  // An assistant may have saved it while the class was being graded.
  if (!now || (firstSheet?.equals(now) && marks.isBlank(path))) {
    const sheet = Buffer.from(renderMarksSheet(rubric, [...summaries.values()]));
    if (!now?.equals(sheet)) writeWhole(path, sheet);
    return [];
  }
  if (marks.unlisted.length === 0) return [];
  let number = 2;
  while (existsSync(join(out, `marks-${number}.csv`))) number++;
  const rows = marks.unlisted.flatMap((enrolment) => summaries.get(enrolment) ?? []);
  writeWhole(join(out, `marks-${number}.csv`), renderMarksSheet(rubric, rows));
  return [`marks-${number}.csv has a row for each student who was in no marks file.`];
}

function readFirstSheet(out: string): Buffer | undefined {
  const path = join(out, FIRST_SHEET);
  return existsSync(path) ? readFileSync(path) : undefined;
}
