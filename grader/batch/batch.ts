// `batch` grades a download and publishes the results. `publish` is its second stage alone.

import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { findRubric } from '../assignment/rubric/builtins.ts';
import { checkStoredPlan } from '../assignment/rubric/check-plan.ts';
import { RECORD_FILE } from '../grade/batch-output.ts';
import { quote, quoteAll } from '../intake/entry.ts';
import { openDownload } from '../lms/download/index.ts';
import type { Assignment } from '../model/assignment.ts';
import type { DownloadKind } from '../model/classroom.ts';
import { inLanguage, type Rubric } from '../model/rubric.ts';
import { enrolClass } from '../roster/enrol.ts';
import { studentFinder } from '../roster/match.ts';
import { checkLayout } from '../roster/misread.ts';
import { UsageError } from '../support/errors.ts';
import { count } from '../support/words.ts';
import { carryOver } from './absent.ts';
import { recallAttempts } from './attempts/kept.ts';
import { settleCopies } from './copies.ts';
import { type Grading, type GradingOptions, gradeClass } from './grade-class.ts';
import { openPublisher, type Publication, type Publisher, publishClass, publishStudent } from './publish.ts';
import { checkPaths, openInputs, type SettingOptions } from './settings.ts';
import { withLock } from './store/folder.ts';
import { CLASS_FILE, type ClassMember, type GradedClass, readClass, writeClass } from './store/graded.ts';
import { hashChecks, hashesIn, hashLanguages, hashOf } from './store/hashes.ts';
import { type RunRecord, readRecord, writeRecord } from './store/record.ts';
import { recoverClass } from './store/upgrade.ts';
import { findTeams } from './teams.ts';
import { withLeavers } from './term.ts';

export type BatchOptions = GradingOptions & SettingOptions;

export interface PublishOptions extends Omit<SettingOptions, 'roster'> {
  /** The id of the one student to publish, with their partners. */
  student?: string;
}

export interface BatchOutcome extends Publication {
  kind: DownloadKind;
  /** On how many submissions the suites ran. */
  runCount: number;
  /** The settings in force, as they would be typed. */
  settings: string[];
}

/** Grades a whole download into `options.out`. It may be stopped at any moment, and run again to finish. */
export async function runBatch(
  assignment: Assignment,
  source: string,
  options: BatchOptions,
): Promise<BatchOutcome> {
  const { out } = options;
  checkPaths(options, source);
  return withLock(out, async () => {
    const { record, notices: onRecord } = readRecord(out, assignment);
    const inputs = await openInputs(assignment, options, record);
    const skip = [...inputs.paths, resolve(source)];
    const download = await openDownload(source, { skip: [...skip, dirname(assignment.path)] });
    try {
      const { kind, handIns } = download;
      const { value: earlier, damage } = readClass(out);
      const { term, roster } = inputs;
      const everyone = term && roster ? withLeavers(roster, earlier?.enrolments) : roster;
      const enrolled = enrolClass(download, everyone, { hasRosterIds: term !== undefined });
      const settled = await settleCopies(assignment, enrolled.enrolments);
      const { enrolments: listed, misread } = checkLayout(settled.enrolments);
      const before = earlier ?? { enrolments: recoverClass(out, record) };
      const enrolments = carryOver(listed, {
        enrolments: before.enrolments,
        isSameKind: earlier?.kind === kind,
        isRoster: inputs.unknown.includes('roster'),
      });
      if (!inputs.policy && !inputs.unknown.includes('due'))
        for (const one of enrolments) one.late = undefined;
      const setAside = recallAttempts(enrolments, before);
      const onCommits =
        inputs.commit === 'deadline'
          ? await (await import('./commits/deadline.ts')).useDeadlineCommits(assignment, enrolments, {
              out,
              inputs,
              kind,
            })
          : [];
      const { teams, notices: onRepairs } = findTeams(enrolments, out);
      const hashes = hashLanguages(assignment, skip);
      const published = new Map(record.published);
      let publisher = await openPublisher(
        { out, rubric: assignment, hashes, inputs, published },
        { enrolments, plan: earlier?.plan },
      );
      // The record marks the folder as a run's, so that no later download takes it for a student.
      if (!existsSync(join(out, RECORD_FILE))) writeRecord(out, record);
      inputs.remember();

      // Each student is published as soon as they are graded, while the tests of others run.
      // A choice among attempts waits until all are graded.
      const gradesAll = inputs.attempt !== 'latest';
      const grading = await gradeClass(assignment, { teams, hashes, earlier, gradesAll }, options, (team) => {
        if (gradesAll) return;
        for (const enrolment of team.enrolments) publishStudent(publisher, enrolment);
      });
      for (const one of enrolments) one.entered = publisher.marks.of(one).timing.submitted[0]?.text;
      const notices = [
        ...onCommits,
        ...settled.notices,
        ...download.notices,
        ...enrolled.notices,
        ...absenceNotices(enrolments, grading),
        ...onRepairs,
        ...grading.notices,
      ];
      const graded = {
        rubric: assignment,
        hashes,
        plan: grading.plan,
        kind,
        handIns,
        enrolments,
        setAside,
        notices,
        misread,
      };
      writeClass(out, graded);

      // Marks name faulty tests, which only now are known for certain.
      if (gradesAll || publisher.sheets.haveChanged() || hashOf([grading.plan]) !== hashOf([earlier?.plan]))
        publisher = await openPublisher(publisher, graded);
      const runNotices = [
        ...onRecord,
        ...(damage ? [`${CLASS_FILE} was damaged (${damage}), and was rebuilt from the results.`] : []),
        ...staleMarksNotices(publisher, grading),
      ];
      const publication = await publishClass(publisher, graded, record, runNotices, assignment);
      return { ...publication, kind, runCount: grading.runCount, settings: inputs.shown };
    } finally {
      download.close();
    }
  });
}

/** Publishes again what `batch` stored, for the class or for one student. */
export async function runPublish(options: PublishOptions): Promise<BatchOutcome> {
  const { out, student } = options;
  checkPaths(options);
  requireClass(out);
  return withLock(out, async () => {
    const { publisher, graded, record, notices: onRubric, onRecord } = await openStored(options);
    const { kind, enrolments } = graded;
    const { inputs } = publisher;
    const team = student === undefined ? undefined : teamOf(student, enrolments);
    inputs.remember();
    const publication = team
      ? {
          summaries: team.map((enrolment) => publishStudent(publisher, enrolment)),
          changes: [],
          lateness: new Map(),
          notices: [...onRubric, ...inputs.notices, ...publisher.sheets.notices, ...publisher.marks.notices],
          uploads: { names: [], notices: [] },
        }
      : await publishClass(publisher, graded, record, [...onRubric, ...onRecord]);
    return { ...publication, kind, runCount: 0, settings: inputs.shown };
  });
}

interface Stored {
  publisher: Publisher;
  graded: GradedClass;
  record: RunRecord;
  notices: string[];
  onRecord: string[];
}

/** Reads what `batch` stored, and writes nothing. */
export async function openStored(options: PublishOptions): Promise<Stored> {
  const { out } = options;
  requireClass(out);
  const { value: graded, damage } = readClass(out);
  if (!graded)
    throw new UsageError(
      `${join(out, CLASS_FILE)} is damaged (${damage}). Run "rubricon batch" to rebuild it.`,
    );
  const { rubric, notices } = currentRubric(graded);
  const { record, notices: onRecord } = readRecord(out, rubric);
  const inputs = await openInputs(rubric, options, record);
  const published = new Map(record.published);
  const publisher = await openPublisher({ out, rubric, hashes: graded.hashes, inputs, published }, graded);
  return { publisher, graded, record, notices, onRecord };
}

function requireClass(out: string): void {
  if (!existsSync(join(out, CLASS_FILE)))
    throw new UsageError(
      `${out} holds no graded class to publish. Run "rubricon batch" with it as --out first.`,
    );
}

/** The rubric's own file where it is at hand, so that new points, titles and hints count. */
function currentRubric({ rubric: stored, hashes, plan, enrolments }: GradedClass): {
  rubric: Rubric;
  notices: string[];
} {
  if (!existsSync(stored.path))
    return {
      rubric: stored,
      notices: [`${stored.path} is not there, so the rubric was used as it was at grading.`],
    };
  const rubric = findRubric(stored.path);
  const languages = new Set([rubric.languageName, ...enrolments.map(({ work }) => work?.language)]);
  if (
    [...languages].every((name) => hashChecks(inLanguage(rubric, name)) === hashesIn(hashes, name).rubric)
  ) {
    checkStoredPlan(rubric, plan);
    return { rubric, notices: [] };
  }
  throw new UsageError(
    `${stored.path} has changed in what it runs or checks. Run "rubricon batch" to grade the class again.`,
  );
}

function teamOf(id: string, enrolments: ClassMember[]): ClassMember[] {
  const match = studentFinder(enrolments)([id]);
  if (match && 'found' in match)
    return enrolments.filter(({ work }) => work?.name === match.found.work?.name);
  throw new UsageError(
    `${match ? 'Several students have' : 'No student has'} the id ${quote(id)}. Copy the id from grades.csv.`,
  );
}

function absenceNotices(enrolments: ClassMember[], { outdated }: Grading): string[] {
  const { length } = enrolments.filter(({ isAbsent }) => isAbsent);
  const folders = outdated.flatMap((team) => team.enrolments.map(({ folder }) => folder)).sort();
  return [
    length > 0 &&
      `This download has nothing from ${count(length, 'student')} who handed in before, so their earlier work counts.`,
    folders.length > 0 &&
      `The work of ${quoteAll(folders)} is not at hand, so an earlier run's test results stand and new repairs do not count. Put it in the next download to have it graded again.`,
  ].filter((notice) => notice !== false);
}

function staleMarksNotices({ marks }: Publisher, { resubmitted }: Grading): string[] {
  const hasScores = (enrolment: ClassMember): boolean => {
    const { manual, overrides, total, remarks = [] } = marks.of(enrolment);
    return (
      manual.length > 0 || overrides.length > 0 || total !== undefined || remarks.some(({ points }) => points)
    );
  };
  return resubmitted
    .filter(({ enrolments }) => enrolments.some(hasScores))
    .map(
      ({ enrolments }) =>
        `The work of ${quote(enrolments[0].folder)} has changed, and the marks and overrides from staff still count. Check that they fit the new work.`,
    )
    .sort();
}
