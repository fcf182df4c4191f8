// One hand-in from several, for partners who each handed in or a student who did so twice.
// Only times are looked at here. `settleCopies` then looks at the files.

import { quote, quoteAll } from '../intake/entry.ts';
import type { HandIn } from '../model/classroom.ts';

const HAS_OFFSET = /T.*(?:Z|[+-]\d\d(?::?\d\d)?)$/i;

interface Chosen {
  handIn: HandIn | undefined;
  /** For the students. */
  note?: string;
  /** For staff: whose work gave way to whose. */
  replaced?: string;
}

/** `doubtful` is work that may be theirs too, but was not given to them. */
export function chooseHandIn(handIns: HandIn[], doubtful: HandIn[]): Chosen {
  if (handIns.length === 0 || handIns.length + doubtful.length === 1) return { handIn: handIns[0] };
  const latest = latestOf(handIns);
  const [first] = latest as [HandIn];
  const earlier = handIns.filter((handIn) => !latest.includes(handIn));
  const passedOver = [...earlier, ...handIns.flatMap((handIn) => handIn.passedOver ?? []), ...doubtful];
  const attempts = [...earlier, ...handIns.flatMap((handIn) => handIn.earlier ?? [])];
  const count = `Work was handed in ${handIns.length} times for you or your team.`;
  if (latest.length === 1) {
    return {
      handIn: { ...first, passedOver, earlier: attempts },
      ...(earlier.length > 0 && {
        replaced: `${quote(labelOf(first))} over ${quoteAll(earlier.map(labelOf))}`,
        note: `${count} The latest, from ${quote(labelOf(first))}, is the one that counts.`,
      }),
    };
  }
  const problem = latest.find((handIn) => handIn.problem)?.problem;
  const handIn: HandIn = {
    ...first,
    students: latest.flatMap(({ students }) => students),
    ...(problem && { problem }),
    equals: latest,
    earlier: attempts,
    passedOver,
  };
  return { handIn, note: `${count} Nothing tells which is the latest, so the copies were compared.` };
}

export function labelOf({ label, team, students }: HandIn): string {
  return label ?? team ?? students.map(({ name, id }) => name || id).join(', ');
}

/** For putting times in order. One without an offset is read as UTC. */
export function millisecondsOf(time: string): number {
  return Date.parse(HAS_OFFSET.test(time) ? time : `${time}Z`);
}

/** All of them, unless every one has a time and the times can be compared. */
function latestOf(handIns: HandIn[]): HandIn[] {
  const written = handIns.map(({ submittedAt }) => submittedAt ?? '');
  const times = written.map(millisecondsOf);
  if (times.some(Number.isNaN) || new Set(written.map((time) => HAS_OFFSET.test(time))).size > 1)
    return handIns;
  const last = Math.max(...times);
  return handIns.filter((_, at) => times[at] === last);
}
