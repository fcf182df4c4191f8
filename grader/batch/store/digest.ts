import { readFileSync } from 'node:fs';
import type { Digest, Seat } from '../../model/classroom.ts';
import type { Result } from '../../model/result.ts';
import { digestTests } from '../../review/tally.ts';
import { hashOf } from './hashes.ts';
import { hasAllFiles, pathsOf } from './student-files.ts';

/** A seat's place in the output folder, and everything that its result depends on. */
export interface Basis {
  out: string;
  seat: Seat;
  inputs: unknown;
}

/** Sums up a result that is on disk. A fault gets no seal, so that the next run tries again. */
export function digestOf(result: Result, basis: Basis): Digest {
  const { status, reason, score, maxScore, pendingPoints, flags, late, override, excused, criteria } = result;
  const scores = criteria.map((line) => line.score);
  // A copy, since a slice of a string keeps the whole of it alive.
  const digest = structuredClone({
    standing: { status, reason, score, maxScore, pendingPoints, flags, late, override, excused, scores },
    tests: digestTests(result),
  });
  return { ...digest, seal: result.automatic?.status === 'grader-fault' ? undefined : sealOf(digest, basis) };
}

/** Whether the inputs, the files and the digest itself are as they were. Far quicker than parsing the result. */
export function stillHolds(digest: Digest | undefined, basis: Basis): digest is Digest {
  if (digest?.seal === undefined) return false;
  return hasAllFiles(basis.out, basis.seat) && digest.seal === sealOf(digest, basis);
}

function sealOf({ standing, tests }: Digest, { out, seat, inputs }: Basis): string | undefined {
  try {
    return hashOf([standing, tests, inputs, hashOf(readFileSync(pathsOf(out, seat.folder).result))]);
  } catch {
    return undefined;
  }
}
