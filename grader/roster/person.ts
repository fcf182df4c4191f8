import { quote } from '../intake/entry.ts';
import type { HandIn, Student } from '../model/classroom.ts';
import type { Member } from './read.ts';

/** Someone who will have an enrolment, while it is worked out which work is theirs. */
export interface Person {
  /** As the roster has them, or else the download. */
  student: Student;
  member?: Member;
  /** As the download has them. */
  knownAs: Student[];
  handIns: HandIn[];
  /** Work that may be theirs, and was not given to them. */
  doubtful: HandIn[];
  notes: string[];
  /** Why they cannot be called missing, should no work turn out to be theirs. */
  doubt?: string;
}

export function personOf(student: Student, member?: Member): Person {
  return { student, ...(member && { member }), knownAs: [], handIns: [], doubtful: [], notes: [] };
}

export function describe({ id, name }: Student): string {
  return name && name !== id ? `${quote(name)} (${quote(id)})` : quote(id);
}
