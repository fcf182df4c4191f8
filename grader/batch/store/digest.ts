import { readFileSync } from 'node:fs';
import type { Enrolment, ResultSummary } from '../../model/classroom.ts';
import type { Result } from '../../model/result.ts';
import { digestTests, type TestsDigest } from '../../review/tally.ts';
import { hashOf } from './hashes.ts';
import { hasAllFiles, pathsOf } from './student-files.ts';

/** What the class's files need of one result, as it is kept from run to run. */
export interface Digest {
  summary: Omit<ResultSummary, 'student' | 'folder'>;
  tests?: TestsDigest;
  /** A hash of the rest, of `result.json` and of what that was made from. */
  seal?: string;
}

/** An enrolment's place in the output folder, and everything that its result depends on. */
export interface Basis {
  out: string;
  enrolment: Enrolment;
  inputs: unknown;
}

/** Sums up a result that is on disk. A fault gets no seal, so that the next run tries again. */
export function digestOf(result: Result, basis: Basis): Digest {
  const { status, reason, score, maxScore, pendingPoints, flags, late, override, excused, criteria } = result;
  const scores = criteria.map((line) => line.score);
  // A copy, since a slice of a string keeps the whole of it alive.
  const digest = structuredClone({
    summary: { status, reason, score, maxScore, pendingPoints, flags, late, override, excused, scores },
    tests: digestTests(result),
  });
  return { ...digest, seal: result.automatic?.status === 'grader-fault' ? undefined : sealOf(digest, basis) };
}

/** Whether the inputs, the files and the digest itself are as they were. Far quicker than parsing the result. */
export function stillHolds(digest: Digest | undefined, basis: Basis): digest is Digest {
  if (digest?.seal === undefined) return false;
  return hasAllFiles(basis.out, basis.enrolment) && digest.seal === sealOf(digest, basis);
}

function sealOf({ summary, tests }: Digest, { out, enrolment, inputs }: Basis): string | undefined {
  try {
    return hashOf([summary, tests, inputs, hashOf(readFileSync(pathsOf(out, enrolment.folder).result))]);
  } catch {
    return undefined;
  }
}
