// Works out what a push would change in one assignment. It only reads.
import { createHash } from 'node:crypto';
import type { Handback, Student } from '../../../model/classroom.ts';
import { idsOf } from '../../../roster/match.ts';
import { UsageError } from '../../../support/errors.ts';
import { rescale } from '../../../support/tables/numbers.ts';
import { CanvasError, type Client } from './client.ts';
import {
  type CanvasAssignment,
  type Group,
  readAssignment,
  readGroups,
  readSubmissions,
  type Submission,
} from './records.ts';
import type { Students } from './roster.ts';
import { type Grade, openSent, type SentTo } from './sent.ts';

const REPORT_CODE = /\(Rubricon report ([\da-f]{10})\)/;
/** Partners' copies of one attempt are stamped a moment apart. */
const SAME_ATTEMPT_MILLISECONDS = 2000;

export interface PushOptions {
  canvas: number | string;
  /** The assignment's output folder. */
  out: string;
  /** The course file deals with lateness, so Canvas must not deduct as well. */
  countsLateness: boolean;
  overwrite?: boolean;
}

export interface Step {
  student: Student;
  user: string;
  from?: Grade;
  to: Grade;
  clearsLate: boolean;
  /** Absent if the student has this report already. */
  comment?: { text: string; code: string; report: Uint8Array };
  /** Canvas's ids of those who would get the grade too. */
  sharers: string[];
  /** And of those who would, if their excusal failed. */
  excusedPartners: string[];
}

export interface Plan {
  assignment: CanvasAssignment;
  address: string;
  out: string;
  /** Canvas's ids of all the students, whose own comments are never taken for a report. */
  users: Set<string>;
  /** The grades that Canvas had when the plan was made. */
  shown: Map<string, Grade | undefined>;
  steps: Step[];
  unchanged: number;
  held: { student: Student; reason: string }[];
  notices: string[];
}

export async function planPush(
  client: Client,
  options: PushOptions,
  handbacks: Handback[],
  students: Students,
): Promise<Plan> {
  const { out, overwrite } = options;
  const assignment = await readAssignment(client, options.canvas);
  checkGradable(assignment);
  const groups = assignment.grade_group_students_individually ? [] : await readGroups(client, assignment);
  const submissions = await readSubmissions(client, assignment, ['submission_comments']);
  const live = new Map(submissions.map((submission) => [submission.user_id, submission]));
  const users = new Set([...live.keys(), ...students.keys()]);
  const deducts = submissions.some(({ late }) => late) && (await deductsForLateness(client));
  const address = `${client.address}/assignments/${assignment.id}`;
  const sent = openSent(out, address).students;
  const userOf = new Map(Array.from(students, ([user, { id }]) => [id, user]));

  function stepFor(handback: Handback): Step | string {
    const { student, mark, withheld } = handback;
    if (!mark) return withheld;
    const id = idsOf(student).find((each) => userOf.has(each)) ?? '';
    const user = userOf.get(id) ?? '';
    const submission = live.get(user);
    if (!submission) return 'Canvas does not list them for this assignment';
    const to = mark.excused ? 'excused' : scale(mark.score, mark.maxScore, assignment.points_possible);
    const newerBy = Date.parse(submission.submitted_at ?? '') - (handback.lastHandIn ?? Number.NaN);
    if (to !== 'excused' && newerBy > SAME_ATTEMPT_MILLISECONDS)
      return 'they have handed in again. Run "rubricon pull" and "rubricon course"';
    const from = gradeOf(submission);
    if (!overwrite && !isSame(from, to) && !isOurs(from, sent[user]))
      return `somebody set the grade to ${from ?? 'nothing'} in Canvas, and the mark is ${to}. To replace it, add --overwrite`;
    const clearsLate = deducts && options.countsLateness && submission.late && to !== 'excused';
    if (clearsLate && submission.late_policy_status === 'late' && !overwrite)
      return 'somebody marked the work late in Canvas, which would deduct as well. To undo that, add --overwrite';
    const code = createHash('sha256').update(mark.report).digest('hex').slice(0, 10);
    const hasReport = [lastReport(submission, users), sent[user]?.report].includes(code);
    const text = `Your report is attached. It replaces any earlier one. (Rubricon report ${code})`;
    const comment = hasReport ? undefined : { text, code, report: mark.report };
    return { student, user, from, to, clearsLate, comment, sharers: [], excusedPartners: [] };
  }

  const held: Plan['held'] = [];
  const ready = new Map<string, Step>();
  for (const handback of handbacks) {
    const step = stepFor(handback);
    if (typeof step === 'string') held.push({ student: handback.student, reason: step });
    else if (ready.has(step.user))
      throw new UsageError(`Two results in ${out} belong to ${step.student.name}. Correct the roster's ids.`);
    else ready.set(step.user, step);
  }
  for (const group of groups) held.push(...settleGroup(group, ready, live));
  const steps = [...ready.values()]
    .filter(({ from, to, clearsLate, comment }) => !isSame(from, to) || clearsLate || comment)
    // A group's grade passes over a member who is already excused.
    .sort((a, b) => Number(b.to === 'excused') - Number(a.to === 'excused'));
  const maxScore = handbacks.find(({ mark }) => mark)?.mark?.maxScore;
  const notices = steps.length > 0 ? noticesOf(assignment, maxScore) : [];
  if (deducts && !options.countsLateness && steps.length > 0)
    notices.push("Canvas's late policy will deduct from late work, which the reports do not mention.");
  const shown = new Map(submissions.map((submission) => [submission.user_id, gradeOf(submission)]));
  return {
    assignment,
    address,
    out,
    users,
    shown,
    steps,
    unchanged: ready.size - steps.length,
    held,
    notices,
  };
}

/** Canvas gives one member's grade to all, so it is sent only if it is right for all. */
function settleGroup(group: Group, ready: Map<string, Step>, live: Map<string, Submission>): Plan['held'] {
  const members = group.members.filter((user) => live.has(user) && ready.get(user)?.to !== 'excused');
  const steps = members.flatMap((user) => ready.get(user) ?? []);
  for (const step of steps) {
    step.sharers = members.filter((user) => user !== step.user);
    step.excusedPartners = group.members.filter((user) => ready.get(user)?.to === 'excused');
  }
  const isAgreed = steps.length === members.length && steps.every(({ to }) => to === steps[0]?.to);
  if (isAgreed || steps.every(({ from, to, clearsLate }) => isSame(from, to) && !clearsLate)) return [];
  for (const { user } of steps) ready.delete(user);
  const reason =
    'Canvas gives a group one grade, and a partner\'s differs or is held back. Settle that, or tick "Assign grades to each student individually"';
  return steps.map(({ student }) => ({ student, reason }));
}

function checkGradable({ published, moderated_grading, grading_type }: CanvasAssignment): void {
  if (!published)
    throw new UsageError('Canvas takes no grades until the assignment is published. Publish it.');
  if (moderated_grading) throw new UsageError('Its grading is moderated in Canvas. Enter the grades there.');
  if (['pass_fail', 'not_graded'].includes(grading_type))
    throw new UsageError('Canvas takes no points for it. Set "Display Grade as" to Points.');
}

async function deductsForLateness(client: Client): Promise<boolean> {
  try {
    const { late_policy } = await client.get<{ late_policy?: Record<string, unknown> }>('/late_policy');
    return late_policy?.late_submission_deduction_enabled === true;
  } catch (error) {
    const status = error instanceof CanvasError && error.status;
    // The course has none, or this person may not see it and it must be assumed.
    if (status === 404 || status === 401 || status === 403) return status !== 404;
    throw error;
  }
}

function noticesOf({ points_possible, post_manually }: CanvasAssignment, maxScore?: number): string[] {
  const scaling = points_possible ? 'so grades are scaled' : 'so grades are sent as they are';
  return [
    ...(maxScore && maxScore !== points_possible
      ? [`It is out of ${points_possible ?? 0} in Canvas and ${maxScore} in the rubric, ${scaling}.`]
      : []),
    post_manually
      ? 'Grades and comments stay hidden until you post them in Canvas, except from students whose grades are posted already.'
      : 'Students see each grade and comment as soon as it is sent.',
  ];
}

function scale(score: number, maxScore: number, possible: number | null): number {
  return possible && maxScore > 0 && possible !== maxScore ? rescale(score, maxScore, possible) : score;
}

export function gradeOf({ excused, entered_score }: Submission): Grade | undefined {
  return excused ? 'excused' : (entered_score ?? undefined);
}

/** Canvas may round to hundredths. */
export function isSame(a: Grade | undefined, b: Grade | undefined): boolean {
  return typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) < 0.00501 : a === b;
}

/** A blank is Rubricon's to fill, unless somebody made it by removing a grade. */
export function isOurs(grade: Grade | undefined, sent: SentTo = {}): boolean {
  return isSame(grade, sent.grade) || (grade !== undefined && isSame(grade, sent.sending));
}

/** Canvas's own comments say which report a student has, so no record here need have survived. */
export function lastReport({ submission_comments = [] }: Submission, users: Set<string>): string | undefined {
  return submission_comments
    .filter(({ author_id, attachments }) => !users.has(String(author_id)) && attachments?.length)
    .sort((a, b) => String(a.id).localeCompare(String(b.id), 'en', { numeric: true }))
    .flatMap(({ comment }) => REPORT_CODE.exec(comment)?.[1] ?? [])
    .at(-1);
}
