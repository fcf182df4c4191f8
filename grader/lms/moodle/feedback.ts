// The zip for Moodle's "Upload multiple feedback files in a zip". Moodle reads a folder's number as a participant's
// id, or in a group assignment as a group's. Both are counted from 1, so the wrong sort reaches a stranger.

import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { quoteAll } from '../../intake/entry.ts';
import type { Download, Enrolment, Student } from '../../model/classroom.ts';
import { reportHtml } from '../../report/html.ts';
import { renderReport } from '../../report/markdown.ts';
import { idsOf, nameWords, studentFinder } from '../../roster/match.ts';
import { groupBy } from '../../support/lists.ts';
import type { Feedback, Reports } from '../lms.ts';
import { groupResult } from './group-result.ts';

/** A worksheet's identifier. Any word and a number would not do, since usernames look like that. */
const PARTICIPANT = /^(?:part[ie]cipant|teilnehme|deelnemer|delta[gk]|uczestnik)\D*(\d+)$/i;
/** A fixed date makes the zip the same when the reports are. */
const MODIFIED = new Date(2000, 0, 1);

type Addressee = Pick<Student, 'id' | 'name'>;

export async function packFeedback(
  download: Pick<Download, 'handIns'>,
  enrolments: Enrolment[],
  { textOf, resultOf }: Reports,
): Promise<Feedback> {
  const abridged = new Set<Enrolment>();
  const { zip, leftOut } = await moodleFeedback(download, enrolments, (readers) => {
    if (readers.length === 1) return textOf(readers[0]);
    const [first, ...others] = readers.flatMap((enrolment) => resultOf(enrolment) ?? []);
    const group = first && groupResult([first, ...others]);
    if (!group?.isWhole) for (const enrolment of readers) abridged.add(enrolment);
    return group?.result && Buffer.from(renderReport(group.result));
  });
  const unsent = leftOut.filter((enrolment) => enrolment.handIn && !abridged.has(enrolment));
  const names = (some: Enrolment[]): string => quoteAll(some.map(({ student }) => student.name));
  const notices = [
    unsent.length > 0 &&
      `Moodle's feedback zip has no report for ${names(unsent)}, for want of the number by which Moodle knows them or their group. Give the grading worksheet with --gradebook, or hand these back from feedback/.`,
    abridged.size > 0 &&
      `Moodle shows a group's feedback to every member, so the zip leaves out the marks and comments that differ among ${names([...abridged])}. Hand back their own reports from feedback/.`,
  ].filter((notice) => notice !== false);
  return { ...(leftOut.length < enrolments.length && { contents: zip }), notices };
}

/** `reportFor` is given everyone who will receive the report. `leftOut` are the enrolments that get none. */
export async function moodleFeedback(
  download: Pick<Download, 'handIns'>,
  enrolments: Enrolment[],
  reportFor: (readers: [Enrolment, ...Enrolment[]]) => Buffer | undefined,
): Promise<{ zip: Uint8Array; leftOut: Enrolment[] }> {
  const addressees = addresseesOf(download, enrolments);
  const sent = new Set<Enrolment>();
  const zip = new ZipFile();
  for (const [id, readers] of groupBy(enrolments, (enrolment) => addressees.get(enrolment)?.id ?? [])) {
    const report = /^\d+$/.test(id) && reportFor(readers);
    if (!report) continue;
    const folder = `${safeName(addressees.get(readers[0])?.name ?? '')}_${id}_assignsubmission_file`;
    // yazl would compress every buffer at once, with a quarter of a megabyte of state for each.
    const options = { compress: false, mtime: MODIFIED };
    zip.addBuffer(report, `${folder}/feedback.md`, options);
    zip.addBuffer(Buffer.from(reportHtml(report.toString())), `${folder}/feedback.html`, options);
    for (const enrolment of readers) sent.add(enrolment);
  }
  zip.end();
  return {
    zip: await buffer(zip.outputStream),
    leftOut: enrolments.filter((enrolment) => !sent.has(enrolment)),
  };
}

/** A number from the download is safe to use. A roster's is used only if the download has participants' numbers, not groups'. */
function addresseesOf(
  { handIns }: Pick<Download, 'handIns'>,
  enrolments: Enrolment[],
): Map<Enrolment, Addressee | undefined> {
  const people = handIns.flatMap(({ team, students }) => (team === undefined ? students : []));
  const authors = groupBy(people, ({ id }) => id);
  const ownFolder = ({ student, handIn }: Enrolment): Student | undefined =>
    [
      ...(handIn && handIn.team === undefined ? handIn.students : []),
      // A partner's own hand-in may have given way to the team's latest.
      ...(authors.get(student.id) ?? []),
    ].find((author) => isSamePerson(author, student));
  const isByParticipant =
    !enrolments.some(hasGroupWork) &&
    enrolments.some((enrolment) => {
      const id = ownFolder(enrolment)?.id;
      return id !== undefined && id === labelled(enrolment.student)?.id;
    });
  const addresseeOf = (enrolment: Enrolment): Addressee | undefined => {
    if (!hasGroupWork(enrolment))
      return ownFolder(enrolment) ?? (isByParticipant ? labelled(enrolment.student) : undefined);
    // The default group has no number, and two groups may share a name.
    const [group, rival] = enrolment.handIn?.students ?? [];
    return rival ? undefined : group;
  };
  return new Map(enrolments.map((enrolment) => [enrolment, addresseeOf(enrolment)]));
}

/** A group's folder may be named like a person's (`Red_52`), but is then not named after any member. */
function hasGroupWork({ student, partners, handIn }: Enrolment): boolean {
  if (!handIn) return false;
  const isMember = (author: Student): boolean =>
    [student, ...partners].some((each) => isSamePerson(author, each));
  return handIn.team !== undefined || !handIn.students.some(isMember);
}

/** An equal number alone would not do: it may be a group's, or a student number from a roster. */
function isSamePerson(author: Student, student: Student): boolean {
  if (!idsOf(student).includes(author.id)) return studentFinder([{ student }])([], author.name) !== undefined;
  const isBlind = PARTICIPANT.test(`${author.name} ${author.id}`);
  const words = nameWords(student.name);
  return (
    isBlind || author.name === student.name || nameWords(author.name).some((word) => words.includes(word))
  );
}

function labelled({ id: own, name, aliases }: Student): Addressee | undefined {
  const id = [own, ...aliases].map((each) => PARTICIPANT.exec(each)?.[1]).find(Boolean);
  return id ? { id, name } : undefined;
}

/** Moodle splits the name at `_`, and ignores one that begins with `.` or `~`. */
function safeName(name: string): string {
  return (
    name
      .replace(/[_/\\:*?"<>|\p{Cc}]/gu, ' ')
      .replace(/^[.~\s]+/, '')
      .trim() || 'Participant'
  );
}
