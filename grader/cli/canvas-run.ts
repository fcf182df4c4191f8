// `pull` and `push`. A failure in one assignment, or for one student, does not stop the rest.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { readHandbacks } from '../batch/handbacks.ts';
import { withLock } from '../batch/store/folder.ts';
import { CLASS_FILE } from '../batch/store/graded.ts';
import { type CourseAssignment, loadCourse } from '../course/file.ts';
import { openClient } from '../lms/canvas/api/client.ts';
import { isSame, type Plan, planPush, type Step } from '../lms/canvas/api/plan.ts';
import { checkPullFolder, pullAttempts } from '../lms/canvas/api/pull.ts';
import { sendPlan } from '../lms/canvas/api/push.ts';
import { pullRoster, readStudents } from '../lms/canvas/api/roster.ts';
import type { Student } from '../model/classroom.ts';
import { terminalText } from '../report/escape.ts';
import { UsageError } from '../support/errors.ts';
import { groupBy } from '../support/lists.ts';
import { count, nameAndId } from '../support/words.ts';
import { EXIT } from './exit.ts';
import { print, printError, printWarning } from './print.ts';

type Linked = CourseAssignment & { canvas: number };

interface PushFlags {
  out: string;
  assignment?: string;
  yes?: boolean;
  overwrite?: boolean;
}

export async function pull(path: string, flags: { assignment?: string }, token?: string): Promise<void> {
  const { course, client, assignments } = connect(path, flags.assignment, token);
  const { students, added, notices } = await pullRoster(client, course.roster);
  print(`Roster: ${count(students.size, 'student')}, ${added} new.`);
  notices.forEach(printWarning);
  for (const one of assignments)
    await reporting(one.id, async () => {
      checkPullFolder(one.submissions);
      const pulled = await withLock(one.submissions, () => pullAttempts(client, one, students));
      print(`${one.id}: ${count(pulled.attempts, 'attempt')}, ${pulled.fetched} fetched now.`);
      for (const notice of pulled.notices) printWarning(`${one.id}: ${notice}`);
      for (const failure of pulled.failures) fail(`${one.id}: ${failure}`);
    });
}

export async function push(path: string, flags: PushFlags, token?: string): Promise<void> {
  const { course, client, assignments } = connect(path, flags.assignment, token);
  const students = readStudents(course.roster);
  const isGraded = ({ id }: Linked): boolean => existsSync(join(flags.out, id, CLASS_FILE));
  if (!assignments.some(isGraded))
    throw new UsageError(`${flags.out} holds nothing to send. Run "rubricon course" with it as --out first.`);
  const plans = new Map<string, Plan>();
  for (const one of assignments)
    await reporting(one.id, async () => {
      if (!isGraded(one)) return print(`${one.id}: not graded yet.`);
      const options = {
        canvas: one.canvas,
        out: join(flags.out, one.id),
        overwrite: flags.overwrite,
        countsLateness: Boolean(one.due && (one.latePenalty || course.slipDays)),
      };
      const plan = await planPush(client, options, await readHandbacks(options.out), students);
      showPlan(one.id, plan);
      if (plan.steps.length > 0) plans.set(one.id, plan);
    });

  if (plans.size === 0) return print('Nothing to send.');
  if (!flags.yes && !(await confirm(`Send this to ${client.address}? [y/N] `)))
    return print('Nothing was sent. To send without being asked, add --yes.');
  for (const [id, plan] of plans)
    await reporting(id, async () => {
      const { done, failures } = await withLock(plan.out, () => sendPlan(client, plan));
      print(`${id}: sent to ${count(done, 'student')}, and read back.`);
      for (const [reason, names] of byReason(failures))
        fail(`${id}: unfinished for ${names}. ${reason} It is safe to push again.`);
    });
}

function connect(path: string, only: string | undefined, token: string | undefined) {
  const course = loadCourse(path);
  if (!course.canvas)
    throw new UsageError(
      `${path} names no Canvas course. Add "canvas": { "url": "https://…", "course": 123 }.`,
    );
  const assignments = course.assignments.filter(
    (one): one is Linked => one.canvas !== undefined && one.id === (only ?? one.id),
  );
  if (assignments.length === 0)
    throw new UsageError(
      `${path} has no assignment ${only ? `"${only}" ` : ''}with a "canvas" number. Copy the number from the end of its address in Canvas.`,
    );
  for (const [number, [first, second]] of groupBy(course.assignments, ({ canvas }) =>
    canvas ? `${canvas}` : [],
  ))
    if (second)
      throw new UsageError(
        `In ${path}, "${first.id}" and "${second.id}" are both ${number} in Canvas. Correct one.`,
      );
  return { course, assignments, client: openClient(course.canvas, token) };
}

function showPlan(id: string, { assignment, steps, unchanged, held, notices }: Plan): void {
  const counts = `${steps.length} to send, ${unchanged} up to date, ${held.length} held back`;
  print(terminalText(`${id}, which is "${assignment.name}" in Canvas: ${counts}.`));
  const lines = [
    ...steps.map((step) => `${nameOf(step)}: ${changesOf(step)}`),
    ...byReason(held).map(([reason, names]) => `Held back: ${names}, since ${reason}.`),
    ...notices,
  ];
  for (const line of lines) print(`  ${terminalText(line)}`);
}

function changesOf({ from, to, comment, clearsLate }: Step): string {
  return [
    isSame(from, to) ? `stays ${to}` : `${from ?? 'no grade'} -> ${to}`,
    ...(comment ? ['with the report'] : []),
    ...(clearsLate ? ["with Canvas's own late deduction turned off"] : []),
  ].join(', ');
}

function byReason(entries: { student: Student; reason: string }[]): [reason: string, names: string][] {
  const groups = groupBy(entries, ({ reason }) => reason);
  return Array.from(groups, ([reason, same]) => [reason, same.map(nameOf).join('; ')]);
}

function nameOf({ student }: { student: Student }): string {
  return nameAndId(student.name, student.id);
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(question).catch(() => ''), closed]);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

async function reporting(id: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    fail(`${id}: ${error.message}`);
  }
}

function fail(message: string): void {
  printError(message);
  process.exitCode = EXIT.usage;
}
