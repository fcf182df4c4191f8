import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import type { Download, Seat, Student } from '../model.ts';
import { studentFinder } from '../roster/match.ts';

/** A worksheet's identifier. Any word and a number would not do, since usernames look like that. */
const PARTICIPANT = /^(?:part[ie]cipant|teilnehme|deelnemer|delta[gk]|uczestnik)\D*(\d+)$/i;
/** A fixed date makes the zip the same when the reports are. */
const MODIFIED = new Date(2000, 0, 1);

/** The zip that Moodle's "Upload multiple feedback files in a zip" takes, and the seats that are not in it. */
export async function moodleFeedback(
  download: Download,
  reports: { seat: Seat; path: string }[],
): Promise<{ zip: Uint8Array; leftOut: Seat[] }> {
  const participants = new Map(
    download.handIns
      .flatMap(({ team, students }) => (team === undefined ? students : []))
      .map((student) => [student.id, student]),
  );
  const isGroupWork = hasUnmarkedGroup(reports.map(({ seat }) => seat));
  const leftOut: Seat[] = [];
  const zip = new ZipFile();
  for (const { seat, path } of reports) {
    const participant = isGroupWork ? labelled(seat.student) : participantOf(seat, participants);
    if (!participant || !/^\d+$/.test(participant.id)) {
      leftOut.push(seat);
      continue;
    }
    const folder = `${safeName(participant.name)}_${participant.id}_assignsubmission_file`;
    // yazl would compress every buffer at once, with a quarter of a megabyte of state for each.
    zip.addBuffer(readFileSync(path), `${folder}/feedback${extname(path)}`, {
      compress: false,
      mtime: MODIFIED,
    });
  }
  zip.end();
  return { zip: await buffer(zip.outputStream), leftOut };
}

/**
 * Whether the roster showed a hand-in named like a person's (`Red_52`) to be a group's. Any other may then be
 * one too, and Moodle would give its report to whichever participant has the group's number.
 */
function hasUnmarkedGroup(seats: Seat[]): boolean {
  return seats.some(({ student, partners, handIn }) => {
    if (!handIn || handIn.team !== undefined) return false;
    const find = studentFinder([student, ...partners].map((each) => ({ student: each })));
    return !handIn.students.some(({ id, name }) => find([id], name));
  });
}

/** A bare number from a roster is never taken on trust: it may be another participant's id. */
function participantOf(
  { student, handIn }: Seat,
  participants: Map<string, Student>,
): Pick<Student, 'id' | 'name'> | undefined {
  const ids = [student.id, ...student.aliases];
  const isOwnWork = handIn !== undefined && handIn.team === undefined;
  const author = isOwnWork ? handIn.students.find(({ id }) => ids.includes(id)) : undefined;
  if (author) return author;
  // A partner whose own hand-in gave way to the team's latest.
  return labelled(student) ?? (isOwnWork ? participants.get(student.id) : undefined);
}

function labelled({ id: own, name, aliases }: Student): Pick<Student, 'id' | 'name'> | undefined {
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
