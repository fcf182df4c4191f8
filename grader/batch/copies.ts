// Looks inside the copies of one student's or team's work, so that an untouched one never becomes the mark.

import { arrangeSubmission, type Intake, needsAttention } from '../intake/arrange.ts';
import { quote, quoteAll } from '../intake/entry.ts';
import { editedFiles } from '../intake/layout.ts';
import { isSourceFile } from '../languages/index.ts';
import { mayHoldCode } from '../lms/download/names.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Enrolment, HandIn } from '../model/classroom.ts';
import type { Entry } from '../model/entry.ts';
import { inLanguage } from '../model/rubric.ts';
import { labelOf } from '../roster/choose.ts';
import { describe } from '../roster/person.ts';
import { groupBy } from '../support/lists.ts';

interface Copy {
  handIn: HandIn;
  entries: Entry[];
  /** The files that are the student's own doing. Empty for the untouched starter. */
  work: Map<string, string>;
  /** Why it cannot be told what work it holds. */
  fault?: string;
}

/** `notice` tells staff which copy counts and why. */
type Settled = { handIn: HandIn; notice?: string };

const REMEDY = 'Remove the copies that do not count from the download.';

/** Leaves each enrolment with the one hand-in that counts, or with a problem. */
export async function settleCopies(
  assignment: Assignment,
  enrolments: Enrolment[],
): Promise<{ enrolments: Enrolment[]; notices: string[] }> {
  const settled = new Map<HandIn | undefined, HandIn>();
  const notices: string[] = [];
  for (const { handIn, student } of enrolments) {
    if (!handIn || handIn.problem || settled.has(handIn)) continue;
    const { handIn: chosen, notice } = handIn.equals
      ? await compare(assignment, handIn, handIn.equals)
      : { handIn };
    const problem = chosen.problem ?? (await untouchedProblem(assignment, chosen));
    settled.set(handIn, problem ? { ...chosen, problem } : chosen);
    if (notice && !problem) notices.push(`${describe(student)}: ${notice}`);
  }
  return {
    enrolments: enrolments.map((enrolment) => ({
      ...enrolment,
      handIn: settled.get(enrolment.handIn) ?? enrolment.handIn,
    })),
    notices,
  };
}

async function compare(assignment: Assignment, whole: HandIn, equals: HandIn[]): Promise<Settled> {
  const copies: Copy[] = [];
  for (const handIn of equals) copies.push(await open(assignment, handIn));
  const names = (some: Copy[]): string => quoteAll(some.map(({ handIn }) => labelOf(handIn)));
  if (await areParts(assignment, copies)) {
    const list = async (): Promise<Entry[]> => copies.flatMap(({ entries }) => entries);
    return {
      handIn: { ...whole, list },
      notice: `${names(copies)} were graded together, as the files of one project.`,
    };
  }
  const refuse = (why: string): Settled => ({ handIn: { ...whole, problem: `${why} ${REMEDY}` } });
  const unread = copies.find(({ fault }) => fault);
  if (unread) {
    return refuse(
      `The hand-ins ${names(copies)} cannot be compared, because of ${names([unread])}. ${unread.fault}`,
    );
  }
  const worked = copies.filter(({ work }) => work.size > 0);
  const kept = worked[0] ?? copies.find(holdsCode) ?? (copies[0] as Copy);
  const path = worked.flatMap(({ work }) =>
    [...kept.work.keys(), ...work.keys()].filter((one) => kept.work.get(one) !== work.get(one)),
  )[0];
  if (path !== undefined) {
    return refuse(
      `The hand-ins ${names(worked)} differ in ${quote(path)}, and nothing tells which is the latest.`,
    );
  }
  const same = worked.slice(1);
  const idle = copies.filter((copy) => copy !== kept && copy.work.size === 0);
  const passedOver: [Copy[], string][] = [
    [same, 'the same work is'],
    [idle.filter(holdsCode), 'there is no work beyond the starter'],
    [idle.filter((copy) => !holdsCode(copy)), 'there is no code'],
  ];
  const reasons = passedOver.flatMap(([some, why]) => (some.length > 0 ? `${why} in ${names(some)}` : []));
  const notice = `${names([kept])} was graded, since ${reasons.join(' and ')}.`;
  // The work was in on time if any copy of it was.
  const isCalledLate = [kept, ...same].every(({ handIn }) => handIn.isCalledLate);
  const { list, notes, submittedAt, onDisk } = kept.handIn;
  return { handIn: { ...whole, list, onDisk, submittedAt, isCalledLate, notes: [...notes, notice] }, notice };
}

/** Loose files such as `ada_game.ts` and `ada_rules.ts` are one project, unless two of them are the same file. */
async function areParts(assignment: Assignment, copies: Copy[]): Promise<boolean> {
  if (!copies.every(({ handIn }) => handIn.isLoose)) return false;
  const paths = groupBy(copies, ({ work }) => [...work.keys()]);
  if ([...paths.values()].some((holders) => holders.length > 1)) return false;
  const intake = await arrangeSubmission(
    assignment,
    copies.flatMap(({ entries }) => entries),
  );
  return intake.status === 'ready' && intake.flags.length === 0;
}

/** A time or an id put this copy first, which is no reason to give 0 while another holds work. */
async function untouchedProblem(assignment: Assignment, handIn: HandIn): Promise<string | undefined> {
  if (!handIn.passedOver?.length) return undefined;
  if (await mayHoldWork(assignment, handIn)) return undefined;
  for (const other of handIn.passedOver) {
    if (!(await mayHoldWork(assignment, other))) continue;
    return `The hand-in that would count, ${quote(labelOf(handIn))}, has no code beyond the starter, but ${quote(labelOf(other))} has. ${REMEDY}`;
  }
  return undefined;
}

export async function mayHoldWork(assignment: Assignment, handIn: HandIn): Promise<boolean> {
  const { work, fault } = await open(assignment, handIn);
  return fault !== undefined || [...work.keys()].some(isSourceFile);
}

function holdsCode({ entries }: Copy): boolean {
  return entries.some(({ path }) => mayHoldCode(path));
}

async function open(assignment: Assignment, handIn: HandIn): Promise<Copy> {
  let entries: Entry[] | undefined;
  let intake: Intake;
  try {
    entries = await handIn.list();
    intake = await arrangeSubmission(assignment, entries);
  } catch (error) {
    intake = needsAttention(error);
  }
  const copy = { handIn, entries: entries ?? [], work: new Map<string, string>() };
  if (intake.status === 'ready') {
    const { files, language } = intake.submission;
    return { ...copy, work: editedFiles(inLanguage(assignment, language).layout, files) };
  }
  // A repository with only a README is no rival to the work.
  const mayBeWork = entries?.some(({ path, kind }) => mayHoldCode(path) || kind !== 'file') ?? true;
  return intake.status === 'needs-attention' && mayBeWork ? { ...copy, fault: intake.reason } : copy;
}
