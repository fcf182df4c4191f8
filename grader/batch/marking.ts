// An output folder, open for marking. It takes no lock and writes nothing.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { RECORD_FILE } from '../grade/batch-output.ts';
import { entriesPath, sizeAfter } from '../marks/entries.ts';
import type { Enrolment } from '../model/classroom.ts';
import type { MarkingEntry } from '../model/marking.ts';
import type { Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import type { SourceFiles } from '../model/source.ts';
import { type ListedCause, listCauses } from '../review/causes-section.ts';
import { digestTests, startTally, type Tally } from '../review/tally.ts';
import { testNames, testsInOrder } from '../review/tests.ts';
import { fileStamp } from '../support/files.ts';
import { groupBy } from '../support/lists.ts';
import { once } from '../support/once.ts';
import { openStored } from './batch.ts';
import { countedWork, resultKey, stillPublished, workOutResult } from './publish.ts';
import { SETTINGS_FILE } from './settings.ts';
import { findSheets } from './sheets.ts';
import { CLASS_FILE, type ClassMember, readGradedFiles } from './store/graded.ts';
import type { Published } from './store/record.ts';

export interface Marking {
  rubric: Rubric;
  enrolments: ClassMember[];
  plan: PlannedTest[];
  /** All of them, with the sheets' cells and the rubric's items. */
  readonly entries: MarkingEntry[];
  /** Those that are about no one student, the rubric's items first. */
  readonly classEntries: MarkingEntry[];
  readonly notices: string[];
  /** Every entry about a student or their partners, oldest first. */
  historyOf(enrolment: Enrolment): MarkingEntry[];
  /** As publishing would work it out. Each call reads the student's evidence. */
  resultOf(enrolment: ClassMember): Result;
  /** It changes whenever the result may have, and costs no read. */
  keyOf(enrolment: ClassMember): string;
  /** Undefined if the student's published files are out of date. */
  publishedOf(enrolment: ClassMember): Published['summary'] | undefined;
  filesOf(enrolment: ClassMember): SourceFiles;
  /** The causes of failure, commonest first, and how each test went. `students` are ids. */
  failures(): {
    causes: (Omit<ListedCause, 'folders'> & { students: string[] })[];
    tests: { id: string; title: string; hidden: boolean; passed: number; ran: number }[];
  };
  /** Takes in what `appendEntries` has just saved. Gives the students whose results may have changed. */
  add(entries: MarkingEntry[]): ClassMember[];
  /** Whether anyone else has saved a file that results depend on. If so, open the folder again. */
  hasChanged(): boolean;
}

export async function openMarking(out: string): Promise<Marking> {
  const stamps = new Map(
    [CLASS_FILE, SETTINGS_FILE, RECORD_FILE].map((name) => [join(out, name), fileStamp(join(out, name))]),
  );
  const { publisher, graded, notices } = await openStored({ out });
  const { rubric, inputs, sheets, marks, published } = publisher;
  const { enrolments, plan = [] } = graded;
  for (const path of [rubric.path, ...inputs.paths.slice(1)]) stamps.set(path, fileStamp(path));
  for (const [path, stamp] of sheets.stamps) stamps.set(path, stamp);
  const resultOf = (enrolment: ClassMember): Result => workOutResult(publisher, enrolment);

  const tally = once((): Tally => {
    const counts = startTally();
    for (const team of groupBy(enrolments, (one) => countedWork(publisher, one)).values()) {
      const { tests } = published.get(team[0].folder) ?? { tests: digestTests(resultOf(team[0])) };
      if (tests) for (const { folder } of team) counts.add(folder, tests, plan, team);
    }
    return counts;
  });

  return {
    rubric,
    enrolments,
    plan,
    get entries() {
      return marks.entries();
    },
    get classEntries() {
      return marks.classEntries();
    },
    get notices() {
      return [...notices, ...inputs.notices, ...sheets.notices, ...marks.generalNotices()];
    },
    historyOf: marks.historyOf,
    resultOf,
    keyOf: (enrolment) => resultKey(publisher, enrolment),
    publishedOf: (enrolment) => stillPublished(publisher, enrolment)?.summary,
    filesOf: (enrolment) => readGradedFiles(out, countedWork(publisher, enrolment)),
    failures() {
      const tests = testsInOrder(tally());
      const names = testNames(tests);
      const ids = new Map(enrolments.map(({ folder, student }) => [folder, student.id]));
      return {
        causes: listCauses(tally(), names).map(({ folders, ...cause }) => ({
          ...cause,
          students: folders.flatMap((folder) => ids.get(folder) ?? []),
        })),
        tests: tests.map(({ id, hidden, passed, total }) => ({
          id,
          title: names.get(id) ?? id,
          hidden,
          passed,
          ran: total,
        })),
      };
    },
    add(entries) {
      for (const [path, saved] of groupBy(entries, ({ marker }) => entriesPath(out, marker))) {
        const size = sizeAfter(Number.parseInt(stamps.get(path) ?? '0', 10), saved);
        // Any other size means that somebody else wrote to this file too.
        if (statSync(path, { throwIfNoEntry: false })?.size === size) stamps.set(path, fileStamp(path));
      }
      return marks.add(entries);
    },
    hasChanged: () =>
      [...stamps.keys(), ...findSheets(out, []).paths].some((path) => stamps.get(path) !== fileStamp(path)),
  };
}
