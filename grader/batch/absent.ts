// A download may hold only part of the class, such as one late student. The others keep what they had.
import type { Enrolment, HandIn } from '../model/classroom.ts';
import { idsOf, studentFinder } from '../roster/match.ts';
import { compareText, groupBy } from '../support/lists.ts';
import type { ClassMember } from './store/graded.ts';

interface Earlier {
  enrolments: ClassMember[];
  /** Whether its download came from the same LMS as this one. */
  isSameKind: boolean;
  /** Whether its students stand in for a roster that is not known. */
  isRoster: boolean;
}

/** Gives each student their last stored work, and to those on the roster with no new hand-in, their last hand-in. */
export function carryOver(enrolments: Enrolment[], earlier: Earlier): ClassMember[] {
  const byFolder = new Map(earlier.enrolments.map((one) => [one.folder, one]));
  const taken = new Set(enrolments.map(({ folder }) => folder));
  const present = new Set(enrolments.flatMap(({ handIn, folder }) => (handIn ? folder : [])));
  const candidates = earlier.enrolments.filter(({ handIn, folder }) => handIn && !present.has(folder));
  const findEarlier = earlierFinder(candidates);
  const claims = groupBy(enrolments, (one) => (!one.handIn && findEarlier(one)?.folder) || []);
  const kept = new Map<Enrolment, ClassMember>();
  for (const was of candidates) {
    const [now, rival] = claims.get(was.folder) ?? [];
    if (!now || rival) continue;
    // A student's id comes from the download where it can, so it may not be the roster's.
    const { student, folder } = taken.has(was.folder) ? now : was;
    const aliases = [...new Set([...idsOf(was.student), ...idsOf(now.student)])].filter(
      (id) => id !== student.id,
    );
    kept.set(now, {
      ...was,
      student: { id: student.id, name: nameOf(now, was), aliases },
      folder,
      isOnRoster: true,
    });
  }
  const members = enrolments.map((now): ClassMember => {
    const { work, late } = byFolder.get(now.folder) ?? {};
    return kept.get(now) ?? { ...now, work, late };
  });
  const unlisted = earlier.isRoster ? earlier.enrolments.filter(({ folder }) => !taken.has(folder)) : [];
  const absent = [...kept.values(), ...unlisted].filter(({ handIn }) => handIn);
  for (const member of absent) {
    Object.assign(member, { isAbsent: true, problem: undefined });
    // Feedback is addressed by the ids in a hand-in, and another LMS's would reach a stranger.
    if (!earlier.isSameKind) (member.handIn as HandIn).students = [];
  }
  return [...members, ...unlisted].sort((a, b) => compareText(a.student.id, b.student.id));
}

function earlierFinder(earlier: ClassMember[]): (enrolment: Enrolment) => ClassMember | undefined {
  const find = studentFinder(earlier);
  const namesakes = groupBy(earlier, ({ student }) => student.name);
  return ({ student }) => {
    const ids = idsOf(student);
    // One student's number in the download may be another's on the roster, so a name that agrees comes first.
    const namesake = namesakes
      .get(student.name)
      ?.find((was) => idsOf(was.student).some((id) => ids.includes(id)));
    const match = find(ids, student.name);
    if (namesake || !match || !('found' in match)) return namesake;
    // A name alone will do only for a student who was recovered from a result, which holds just one id.
    return match.by === 'id' || match.found.isOnRoster === undefined ? match.found : undefined;
  };
}

/** A roster may list ids alone. */
function nameOf({ student }: Enrolment, was: Enrolment): string {
  return student.name === student.id ? was.student.name : student.name;
}
