// The second stage of `batch`: works out every result, report and upload from stored evidence, the rubric,
// staff's marks and the late policy. It runs no student's code and reads no download.

import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { scoreEvidence } from '../grade/grade.ts';
import { lmsOf } from '../lms/lms.ts';
import { readYesOrNo } from '../marks/cells.ts';
import { applyMarks, type ClassMarks, type Lateness, type Marks, readMarks } from '../marks/index.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Enrolment, ResultSummary, ScoreChange } from '../model/classroom.ts';
import type { Result } from '../model/result.ts';
import { inLanguage, languagesOf, type Rubric } from '../model/rubric.ts';
import type { SimilarWork } from '../model/similar-work.ts';
import { renderSummary } from '../review/summary.ts';
import { digestTests, startTally } from '../review/tally.ts';
import { UsageError } from '../support/errors.ts';
import { fileStamp, writeWhole } from '../support/files.ts';
import { type Counted, countAttempt, latestNotes, noticesUnder } from './attempts/counted.ts';
import { changesBetween, recordedMark } from './changes.ts';
import { renderGrades } from './grades.ts';
import { fitToWork } from './remarks.ts';
import type { Inputs } from './settings.ts';
import { findSheets, type Sheets, writeSheet } from './sheets.ts';
import { findSimilarWork } from './similar/class.ts';
import {
  type ClassMember,
  type GradedClass,
  readEvidence,
  readGradedFiles,
  type StoredEvidence,
  stampStored,
} from './store/graded.ts';
import { type ClassHashes, hashesIn, hashGrader, hashOf, isUpToDate } from './store/hashes.ts';
import { type Published, type RunRecord, writeRecord } from './store/record.ts';
import { pathsOf, setAsideLeavers, writeStudentFiles } from './store/student-files.ts';
import { termsFinder } from './term.ts';
import { type Uploads, withdrawUploads, writeUploads } from './uploads.ts';

/** All that results are worked out from, besides the evidence. */
export interface Publisher {
  out: string;
  rubric: Rubric;
  hashes: ClassHashes;
  inputs: Inputs;
  sheets: Sheets;
  marks: ClassMarks;
  /** Of the attempt that counts. */
  lateness: Map<Enrolment, Lateness>;
  /** For the students who have attempts to choose among. */
  counted: Map<Enrolment, Counted>;
  /** For each language's rubric, a hash of the parts that results show. */
  rubricHashes: Map<Rubric, string>;
  /** By folder: what an earlier run published, and what this one has. */
  published: Map<string, Published>;
  /** The students whose files this publisher has brought up to date. */
  done: Set<Enrolment>;
}

export interface Publication {
  summaries: ResultSummary[];
  changes: ScoreChange[];
  /** By id. */
  lateness: Map<string, Lateness>;
  notices: string[];
  uploads: Uploads;
  similar?: SimilarWork;
}

/** Reads the marks files, and counts each student's days late. */
export async function openPublisher(
  from: Pick<Publisher, 'out' | 'rubric' | 'hashes' | 'inputs' | 'published'>,
  { enrolments, plan }: Pick<GradedClass, 'enrolments' | 'plan'>,
): Promise<Publisher> {
  const { out, rubric, inputs } = from;
  const { policy, roster } = inputs;
  const sheets = findSheets(out, inputs.marksFiles);
  const marks = readMarks(rubric, enrolments, { paths: sheets.paths, roster, plan });
  const late = policy && (await import('../lateness/lateness.ts'));
  const lateness = new Map<Enrolment, Lateness>();
  const choices = new Map<Enrolment, Counted>();
  const termsOf = termsFinder(inputs.term);
  for (const enrolment of enrolments) {
    if (inputs.unknown.includes('due')) enrolment.late ??= from.published.get(enrolment.folder)?.summary.late;
    const terms = termsOf(enrolment.student.id);
    const own = policy && late?.policyFor(policy, terms);
    const counted = own && late?.latenessOf(own, enrolment, marks.of(enrolment));
    const isUnknown = counted ? counted.untimed : inputs.unknown.includes('due');
    const settled = isUnknown && enrolment.late ? asItWas(enrolment.late, marks.of(enrolment)) : counted;
    const slipDays =
      terms?.slipDays === undefined ? undefined : { left: terms.slipDays, most: terms.maxSlipDays };
    const inTerm = (found: Lateness | undefined): Lateness | undefined =>
      terms ? { days: 0, ...found, ...(slipDays && { slipDays }) } : found;
    const choice = countAttempt(enrolment, {
      ...from,
      policy: inputs.attempt,
      marks: marks.of(enrolment),
      lateness: inTerm(settled),
      latenessOf: (attempt, entered) => inTerm(own && late?.latenessOf(own, attempt, entered)),
    });
    if (choice) choices.set(enrolment, choice);
    const final = choice ? choice.lateness : inTerm(settled);
    const due = terms && own && !enrolment.handIn ? late?.lastMomentOf(own, marks.of(enrolment)) : undefined;
    if (final) lateness.set(enrolment, due === undefined ? final : { ...final, due });
  }
  const rubricHashes = new Map(
    languagesOf(rubric).map((one) => [
      one,
      hashOf([
        hashesIn(from.hashes, one.languageName).rubric,
        one.title,
        one.criteria,
        ...Object.entries(one.translation?.spellings ?? {}),
      ]),
    ]),
  );
  return { ...from, sheets, marks, lateness, counted: choices, rubricHashes, done: new Set() };
}

/** The name of the stored work that counts for a student. */
export function countedWork({ counted }: Publisher, enrolment: ClassMember): string {
  return (counted.get(enrolment) ?? enrolment).work?.name ?? '';
}

/** The lateness that gives the penalty of an earlier result again, unless staff have since excused it. */
function asItWas({ days, penalty, excused }: NonNullable<Result['late']>, { timing }: Marks): Lateness {
  if (excused || timing.lateExcused.some(({ text }) => readYesOrNo(text).value))
    return { days, excused: true };
  const amount = { value: penalty, isPercent: false };
  const flag =
    "The late penalty is an earlier run's. To work it out again, --due and a submitted time are needed.";
  return { days, perDay: amount, cap: amount, flag };
}

/** Brings one student's result, report, feedback and staff page up to date. */
export function publishStudent(publisher: Publisher, enrolment: ClassMember): ResultSummary {
  const { published, done } = publisher;
  const { student, folder } = enrolment;
  if (!done.has(enrolment) && !stillPublished(publisher, enrolment)) {
    const written = writeResult(publisher, enrolment);
    published.set(folder, { ...written, checksum: checksumOf(publisher, enrolment, written) });
  }
  done.add(enrolment);
  return { student, folder, ...(published.get(folder) as Published).summary };
}

/** What was last published for a student, if publishing again would give the same. */
export function stillPublished(publisher: Publisher, enrolment: ClassMember): Published | undefined {
  const earlier = publisher.published.get(enrolment.folder);
  return earlier && earlier.checksum === checksumOf(publisher, enrolment, earlier) ? earlier : undefined;
}

/** A hash of all that a student's result is worked out from. */
export function resultKey(publisher: Publisher, enrolment: ClassMember): string {
  const { out, hashes, rubricHashes } = publisher;
  const name = countedWork(publisher, enrolment);
  return hashOf([
    hashGrader(),
    hashes,
    ...rubricHashes.values(),
    name,
    stampStored(out, name),
    additionsOf(publisher, enrolment),
  ]);
}

function checksumOf(
  publisher: Publisher,
  enrolment: ClassMember,
  { summary, tests }: Omit<Published, 'checksum'>,
): string {
  const stamps = Object.values(pathsOf(publisher.out, enrolment.folder)).map(fileStamp);
  return hashOf([summary, tests, resultKey(publisher, enrolment), stamps]);
}

function additionsOf({ marks, lateness, counted }: Publisher, enrolment: ClassMember) {
  const own = marks.of(enrolment);
  const { notes = latestNotes(enrolment), flags = [], problem = [] } = counted.get(enrolment) ?? {};
  const all = { ...own, flags: [...own.flags, ...flags], problems: own.problems.concat(problem) };
  return [{ ...aboutStudent(enrolment), notes }, all, lateness.get(enrolment)] as const;
}

/** One student's result, with nothing written. */
export function workOutResult(publisher: Publisher, enrolment: ClassMember): Result {
  return workOut(publisher, enrolment).result;
}

function workOut(publisher: Publisher, enrolment: ClassMember): { result: Result; evidence: StoredEvidence } {
  const { out, rubric, rubricHashes } = publisher;
  const name = countedWork(publisher, enrolment);
  const evidence = readEvidence(out, name);
  if (!evidence)
    throw new UsageError(
      `${join(out, 'evidence', name)}.json is missing or damaged. Run "rubricon batch" to grade that work again.`,
    );
  const [about, marks, lateness] = additionsOf(publisher, enrolment);
  const { tests, ...automatic } = scoreEvidence(rubric, evidence);
  const notes = [...new Set([...about.notes, ...automatic.notes])];
  const own = inLanguage(rubric, evidence.language);
  const inOwnWords = marks.criteria ? { ...marks, criteria: own.criteria } : marks;
  const fitted = fitToWork(inOwnWords, { ...automatic, tests }, () => readGradedFiles(out, name));
  const { tests: _, ...marked } = applyMarks({ ...automatic, tests, ...about, notes }, fitted, lateness);
  const { suites, grader } = evidence.hashes;
  const hashes = {
    submission: evidence.submission,
    suites,
    rubric: rubricHashes.get(own) as string,
    grader,
    marks: hashOf([about, { ...marks, timing: undefined }, lateness]),
  };
  return { result: { ...marked, hashes, tests, automatic }, evidence };
}

function writeResult(publisher: Publisher, enrolment: ClassMember): Omit<Published, 'checksum'> {
  const { out, rubric, hashes: classHashes } = publisher;
  const { result, evidence } = workOut(publisher, enrolment);
  const files = readGradedFiles(out, countedWork(publisher, enrolment));
  writeStudentFiles(out, enrolment.folder, { result, files, rubric: inLanguage(rubric, result.language) });

  const { status, reason, score, maxScore, pendingPoints, flags, late, override, excused, criteria } = result;
  const scores = criteria.map((criterion) => criterion.score);
  // A copy, since a slice of a string keeps the whole of it alive.
  return structuredClone({
    summary: {
      status,
      reason,
      score,
      maxScore,
      pendingPoints,
      flags,
      late,
      slipDays: result.slipDays,
      language: result.language,
      override,
      excused,
      scores,
    },
    // The results of other tests than the class's cannot be counted with them.
    tests: isUpToDate(evidence, classHashes) ? digestTests(result) : undefined,
  });
}

function aboutStudent({ student, partners }: Enrolment): Pick<Result, 'student' | 'partners'> {
  return {
    student: { id: student.id, name: student.name },
    ...(partners.length > 0 && { partners: partners.map(({ name }) => name) }),
  };
}

/** Publishes every student, then the grades, the marks sheet, the uploads and the summary. Given the assignment, it compares the class too. */
export async function publishClass(
  publisher: Publisher,
  graded: GradedClass,
  record: RunRecord,
  runNotices: string[],
  assignment?: Assignment,
): Promise<Publication> {
  const { out, rubric, inputs, sheets, marks, lateness, published } = publisher;
  const { kind, enrolments, misread, plan = [] } = graded;
  setAsideLeavers(out, enrolments);
  const byEnrolment = new Map<Enrolment, ResultSummary>();
  const tally = startTally();
  const teams = new Map<string | undefined, object>();
  for (const enrolment of enrolments) {
    // The lock is kept alive by a timer, which needs this thread now and then.
    if (!publisher.done.has(enrolment)) await breathe();
    byEnrolment.set(enrolment, publishStudent(publisher, enrolment));
    const team = teams.get(enrolment.work?.name) ?? enrolment;
    teams.set(enrolment.work?.name, team);
    const tests = published.get(enrolment.folder)?.tests;
    if (tests) tally.add(enrolment.folder, tests, plan, team);
  }

  const summaries = [...byEnrolment.values()];
  const before = new Map(record.marks.map((mark) => [mark.id, mark]));
  const recorded = summaries.map((summary) => recordedMark(rubric, summary, before.get(summary.student.id)));
  const now = { lines: rubric.criteria.map(({ id }) => id), marks: recorded };
  const changes = changesBetween(record, now);
  const download = { kind, ids: lmsOf(kind).ids ?? {}, handIns: graded.handIns, notices: [], close() {} };
  const { gradebook, policy } = inputs;
  const uploads = misread
    ? withdrawUploads(out, gradebook, record.uploads)
    : await writeUploads(out, { download, gradebook, summaries: byEnrolment, lateness }, record.uploads);
  const late = policy && (await import('../lateness/lateness.ts'));
  const shown = new Map(recorded.map((mark) => [mark.id, mark.shown]));
  const notices = [
    ...(misread ? [misread] : []),
    ...runNotices,
    ...inputs.notices,
    ...noticesUnder(inputs.attempt, graded.notices),
    ...sheets.notices,
    ...marks.notices,
    ...(late?.latenessNotices(download, [...lateness.values()]) ?? []),
    ...writeSheet(publisher, byEnrolment, ({ student }) => shown.get(student.id) ?? []),
    ...uploads.notices,
  ];
  writeWhole(join(out, 'grades.csv'), renderGrades(rubric, summaries));
  // Every mark, report and upload is written by now, so none can depend on the comparison.
  const workOf = (member: ClassMember): string => countedWork(publisher, member);
  const { similar, notices: onSimilar } = await findSimilarWork({
    out,
    inputs,
    enrolments,
    assignment,
    workOf,
  });
  notices.push(...onSimilar);
  const page = renderSummary({ rubric, kind, summaries, tally, changes, notices, similar });
  writeWhole(join(out, 'summary.md'), page.markdown);
  writeWhole(join(out, 'summary.html'), page.html);
  const kept = enrolments.map(({ folder }): [string, Published] => [
    folder,
    published.get(folder) as Published,
  ]);
  writeRecord(out, { assignment: rubric.title, ...now, uploads: uploads.names, published: kept });
  const byId = new Map(Array.from(lateness, ([{ student }, own]) => [student.id, own]));
  return { summaries, changes, lateness: byId, notices, uploads, similar };
}
