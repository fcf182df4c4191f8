// A download whose layout was not understood looks like a class that handed in nothing, beside strangers' work.

import { quoteAll } from '../intake/entry.ts';
import type { Enrolment } from '../model/classroom.ts';
import { labelOf } from './choose.ts';

const PROBLEM =
  "The download's layout was not understood, so work that matches nobody may be this student's.";

/** If most of the roster has no work while some work has no owner, those students need attention and are not missing. */
export function checkLayout(enrolments: Enrolment[]): { enrolments: Enrolment[]; misread?: string } {
  const members = enrolments.filter(({ isOnRoster }) => isOnRoster);
  const missing = new Set(members.filter(({ handIn, problem }) => !handIn && !problem));
  const matched = new Set(members.flatMap(({ handIn }) => handIn ?? []));
  const unmatched = [...new Set(enrolments.flatMap(({ handIn }) => handIn ?? []))].filter(
    (one) => !matched.has(one),
  );
  // One section's download, with a student who has since left the class, is understood well enough.
  const isFew = unmatched.length < matched.size && unmatched.length * 2 < missing.size;
  if (missing.size * 2 <= members.length || unmatched.length === 0 || isFew) return { enrolments };
  return {
    enrolments: enrolments.map((enrolment) =>
      missing.has(enrolment) ? { ...enrolment, problem: PROBLEM } : enrolment,
    ),
    misread:
      `The download's layout was not understood, so no upload was written. No work was found for ${missing.size} of the ${members.length} on the roster, and nobody matches ${quoteAll(unmatched.map(labelOf))}. ` +
      "Check that the roster is this class's, or put each student's id in the name of their folder.",
  };
}
