// `--commit deadline`: each clone's hand-in becomes its last commit that was on time.
import pMap from 'p-map';
import { Refusal } from '../../intake/entry.ts';
import { latenessOf, policyFor } from '../../lateness/lateness.ts';
import { folder } from '../../lms/folder/lms.ts';
import { readMarks } from '../../marks/index.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { DownloadKind, Enrolment, HandIn } from '../../model/classroom.ts';
import { UsageError } from '../../support/errors.ts';
import { isOnTime } from '../attempts/choose.ts';
import { mayHoldWork } from '../copies.ts';
import type { Inputs } from '../settings.ts';
import { findSheets } from '../sheets.ts';
import { findTeams } from '../teams.ts';
import { termsFinder } from '../term.ts';
import { type Commit, withRepository } from './repository.ts';

const AT_ONCE = 4;
const WARNING =
  "Each clone was graded at its last commit by the student's due time. A student can set a commit's date to anything, so where it matters, check when the host says that it was pushed.";
const REMEDY = 'Give an extension, put the work that should count in repairs/, or override the total.';

/** Changes the hand-ins in place, since partners and the download hold the same one. Returns notices. */
export async function useDeadlineCommits(
  assignment: Assignment,
  enrolments: Enrolment[],
  { out, inputs, kind }: { out: string; inputs: Inputs; kind: DownloadKind },
): Promise<string[]> {
  const { policy, roster, marksFiles } = inputs;
  if (kind !== folder.kind || !policy)
    throw new UsageError('--commit deadline needs a folder of Git clones. Give one, or --commit head.');
  const marks = readMarks(assignment, enrolments, { paths: findSheets(out, marksFiles).paths, roster });
  const termsOf = termsFinder(inputs.term);
  await pMap(
    findTeams(enrolments, out).teams,
    async ({ enrolments: partners, handIn, problem, isAbsent }) => {
      if (!handIn || problem || isAbsent) return;
      const isInTime = ({ time }: Commit): boolean =>
        partners.some((one) => {
          const own = marks.of(one);
          const timing = { ...own.timing, submitted: [] };
          const then = { ...one, handIn: { ...handIn, submittedAt: time } };
          return isOnTime(latenessOf(policyFor(policy, termsOf(one.student.id)), then, { ...own, timing }));
        });
      try {
        Object.assign(handIn, await atDeadline(assignment, handIn, isInTime));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        handIn.problem = `No commit could be graded. ${error.message} ${REMEDY}`;
      }
    },
    { concurrency: AT_ONCE },
  );
  return [WARNING];
}

async function atDeadline(
  assignment: Assignment,
  now: HandIn,
  isInTime: (commit: Commit) => boolean,
): Promise<HandIn> {
  if (!now.onDisk) throw new Refusal('The work is not one folder on disk.');
  const { commit, isHead, files } = await withRepository(
    now.onDisk.toString(),
    async ({ history, filesAt }) => {
      const commits = await history();
      const commit = commits.find(isInTime);
      if (!commit) throw new Refusal('The clone has no commit from the due time or before.');
      return { commit, isHead: commit === commits[0], files: await filesAt(commit) };
    },
  );
  const name = `${commit.id.slice(0, 8)} (${commit.time})`;
  const notes = [...now.notes, `Commit ${name} was graded, since it is your last that was on time.`];
  const then = { ...now, notes, submittedAt: commit.time, list: async () => files() };
  // The starter's own commit is on time for everyone, and is no reason to give 0 for late work.
  if (!isHead && !(await mayHoldWork(assignment, then)) && (await mayHoldWork(assignment, now)))
    throw new Refusal(`The last on time, ${name}, has no code beyond the starter, but later work has.`);
  return then;
}
