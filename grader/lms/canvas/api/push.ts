// Carries out a plan. Each student is read just before and just after each change, and only what was read
// back counts as sent.
import type { Student } from '../../../model/classroom.ts';
import { CanvasError, type Client } from './client.ts';
import { gradeOf, isOurs, isSame, lastReport, type Plan, type Step } from './plan.ts';
import type { Submission } from './records.ts';
import { openSent, type Sent } from './sent.ts';

/** After this many in a row, the fault is not one student's. */
const MOST_FAILURES = 5;

export interface Pushed {
  done: number;
  failures: { student: Student; reason: string }[];
}

export async function sendPlan(client: Client, plan: Plan): Promise<Pushed> {
  const sent = openSent(plan.out, plan.address);
  const pushed: Pushed = { done: 0, failures: [] };
  const failed = new Set<string>();
  let inARow = 0;
  for (const step of plan.steps) {
    try {
      if (inARow >= MOST_FAILURES)
        throw new CanvasError(`Not tried, after ${MOST_FAILURES} failures in a row.`);
      if (step.excusedPartners.some((user) => failed.has(user)))
        throw new CanvasError('Not tried, since a partner who could not be excused would get the grade too.');
      await sendStep(client, plan, step, sent);
      pushed.done++;
      inARow = 0;
    } catch (error) {
      if (!(error instanceof CanvasError)) throw error;
      pushed.failures.push({ student: step.student, reason: error.message });
      failed.add(step.user);
      if (error.status !== 0) inARow++;
    }
  }
  return pushed;
}

async function sendStep(client: Client, plan: Plan, step: Step, sent: Sent): Promise<void> {
  const { user, to, comment, sharers } = step;
  const pathOf = (id: string): string => `/assignments/${plan.assignment.id}/submissions/${id}`;
  const read = (id: string): Promise<Submission> => client.get(`${pathOf(id)}?include[]=submission_comments`);
  /** Whatever the answer was, and whether or not one came, what Canvas now holds decides. */
  async function change(body: object, isDone: (now: Submission) => boolean): Promise<Submission> {
    const refusal = await client.put(pathOf(user), body).then(
      () => undefined,
      (error: Error) => error,
    );
    const now = await read(user);
    if (isDone(now)) return now;
    throw refusal ?? new CanvasError('Canvas accepted the change, but does not show it.');
  }
  const isGraded = (now: Submission): boolean => isSame(gradeOf(now), to) && !(step.clearsLate && now.late);

  let submission = await read(user);
  if (!isGraded(submission)) {
    for (const id of [user, ...sharers]) {
      const grade = gradeOf(id === user ? submission : await read(id));
      if (!isSame(grade, to) && !isSame(grade, plan.shown.get(id)))
        throw Object.assign(new CanvasError('Somebody changed the grade in Canvas just now.'), { status: 0 });
      const earlier = sent.students[id];
      sent.students[id] = { ...earlier, ...(isOurs(grade, earlier) && { grade }), sending: to };
    }
    sent.save();
    const grade = to === 'excused' ? { excuse: true } : { posted_grade: String(to) };
    const body = { ...grade, ...(step.clearsLate && { late_policy_status: 'none' }) };
    submission = await change({ submission: body, prefer_points_over_scheme: true }, isGraded);
  }
  const record = sent.students[user] ?? {};
  sent.students[user] = record;
  if (record.sending !== undefined) Object.assign(record, { grade: to, sending: undefined });
  sent.save();

  if (!comment) return;
  const hasReport = (now: Submission): boolean => lastReport(now, plan.users) === comment.code;
  if (!hasReport(submission)) {
    const file = new File([comment.report], 'report.html', { type: 'text/html' });
    const id = await client.upload(`${pathOf(user)}/comments/files`, file);
    const attempt = submission.attempt ?? undefined;
    await change({ comment: { text_comment: comment.text, file_ids: [id], attempt } }, hasReport);
  }
  record.report = comment.code;
  sent.save();
}
