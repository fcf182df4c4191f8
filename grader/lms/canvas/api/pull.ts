// Makes a folder of attempts from one assignment. An attempt's folder appears only once it is whole, and the
// list only grows, so a pull may stop at any moment.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from '../../../intake/entry.ts';
import { messageOf, UsageError } from '../../../support/errors.ts';
import { writeWhole } from '../../../support/files.ts';
import { MEGABYTE } from '../../../support/sizes.ts';
import { clip, nameAndId } from '../../../support/words.ts';
import { CanvasError, type Client } from './client.ts';
import {
  type Attachment,
  type Group,
  idOf,
  readAssignment,
  readGroups,
  readSubmissions,
  type Submission,
  type Version,
} from './records.ts';
import type { Students } from './roster.ts';

const LIST = 'attempts.json';
const UNFINISHED = '.unfinished';
const MOST_MEGABYTES = 128;
const MOST_FILES = 1000;
/** In UTF-16 units, of which none takes more than three of a file name's 255 bytes. */
const LONGEST_NAME = 72;

interface Attempt {
  folder: string;
  students: { id: string; name: string }[];
  team?: string;
  submittedAt: string;
}

interface AttemptList {
  attempts: Attempt[];
  due?: Record<string, string>;
}

export interface Pulled {
  attempts: number;
  fetched: number;
  notices: string[];
  failures: string[];
}

export async function pullAttempts(
  client: Client,
  { canvas, submissions: root }: { canvas: number | string; submissions: string },
  students: Students,
): Promise<Pulled> {
  const earlier = readList(root);
  const assignment = await readAssignment(client, canvas);
  const groups = await readGroups(client, assignment);
  const all = await readSubmissions(client, assignment, ['submission_history', 'group']);
  // The rest are the teacher's test student, and those who left before the first pull.
  const submissions = all.filter(({ user_id }) => students.has(user_id));
  const found = findAttempts(submissions, students);
  if (!assignment.grade_group_students_individually) addNewMembers(found, groups, students);

  const attempts = new Map(earlier.attempts.map((attempt) => [attempt.folder, attempt]));
  const pulled: Pulled = { attempts: 0, fetched: 0, notices: [], failures: [] };
  // It marks the folder as a pull's before any work is in it.
  if (!existsSync(join(root, LIST))) writeList(root, earlier);
  for (const { attempt } of found) {
    const known = [...(attempts.get(attempt.folder)?.students ?? []), ...attempt.students];
    attempts.set(attempt.folder, {
      ...attempt,
      students: [...new Map(known.map((s) => [s.id, s])).values()],
    });
  }
  const due = { ...earlier.due };
  const undated: string[] = [];
  for (const { user_id, cached_due_date } of submissions) {
    const { id = '', name } = students.get(user_id) ?? {};
    if (cached_due_date && cached_due_date !== assignment.due_at) due[id] = cached_due_date;
    else delete due[id];
    if (!cached_due_date && assignment.due_at) undated.push(nameAndId(name, id));
  }
  if (undated.length > 0)
    pulled.notices.push(`Canvas gives no due time to ${undated.join('; ')}, so the course file's counts.`);
  // Listed first, so that work which could not be fetched is never taken for work that was not handed in.
  writeList(root, { attempts: [...attempts.values()], due });

  for (const { attempt, version } of found) {
    if (existsSync(join(root, attempt.folder))) continue;
    const who = attempt.students.map(({ name, id }) => nameAndId(name, id)).join(' and ');
    const opening = `${attempt.folder}, by ${who}, was not fetched.`;
    // Canvas attaches a picture of the page to a link.
    const attachments = version.submission_type === 'online_url' ? [] : (version.attachments ?? []);
    const objection = objectionTo(attachments);
    if (objection) {
      pulled.notices.push(`${opening} ${objection} To have it graded, put the work in that folder.`);
      continue;
    }
    try {
      await fetchAttempt(client, root, attempt.folder, attachments);
      pulled.fetched++;
    } catch (error) {
      if (!(error instanceof CanvasError)) throw error;
      pulled.failures.push(`${opening} ${error.message} Pull again to finish.`);
    }
  }
  if (pulled.failures.length === 0) rmSync(join(root, UNFINISHED), { recursive: true, force: true });
  return { ...pulled, attempts: attempts.size };
}

interface Found {
  attempt: Attempt;
  version: Version;
  group?: string;
}

function findAttempts(submissions: Submission[], students: Students): Found[] {
  const found = new Map<string, Found>();
  for (const submission of submissions) {
    const { id = '', name = '' } = students.get(submission.user_id) ?? {};
    // Grading adds versions too, which repeat an attempt's number.
    const history = [...(submission.submission_history ?? []), submission].filter((one) => one.submitted_at);
    const versions = [...new Map(history.map((version) => [Number(version.attempt ?? 1), version]))];
    const repeats = new Map<string, number>();
    for (const [number, version] of versions.sort(([a], [b]) => a - b)) {
      const team = version.group?.id ? version.group : undefined;
      const group = team && idOf(team.id);
      // Each member has a copy of the group's attempt, under a number and at a second that may differ.
      const work = JSON.stringify([
        group,
        version.attachments?.map(({ id }) => id),
        version.body,
        version.url,
      ]);
      repeats.set(work, (repeats.get(work) ?? 0) + 1);
      const hash = createHash('sha256')
        .update(`${work}${repeats.get(work)}`)
        .digest('hex');
      const folder = group ? `group-${group}/${hash.slice(0, 8)}` : `${submission.user_id}/${idOf(number)}`;
      const submittedAt = version.submitted_at as string;
      const attempt = found.get(folder)?.attempt ?? { folder, students: [], submittedAt };
      attempt.students.push({ id, name });
      if (team?.name) attempt.team = team.name;
      if (Date.parse(submittedAt) < Date.parse(attempt.submittedAt)) attempt.submittedAt = submittedAt;
      found.set(folder, { attempt, version, group });
    }
  }
  return [...found.values()];
}

/** Whoever joined a group after it handed in has no copy of its work, though Canvas gives them its grade. */
function addNewMembers(found: Found[], groups: Group[], students: Students): void {
  const haveWork = new Set(found.flatMap(({ attempt }) => attempt.students.map(({ id }) => id)));
  for (const { attempt, group } of found) {
    const members = groups.find(({ id }) => id === group)?.members ?? [];
    for (const { id, name } of members.flatMap((member) => students.get(member) ?? []))
      if (!haveWork.has(id)) attempt.students.push({ id, name });
  }
}

function objectionTo(attachments: Attachment[]): string | undefined {
  if (attachments.length === 0) return 'It is typed text, a link or a recording, and has no file.';
  const bytes = attachments.reduce((sum, { size }) => sum + size, 0);
  const fits = attachments.length <= MOST_FILES && bytes <= MOST_MEGABYTES * MEGABYTE;
  return fits ? undefined : `It has more than ${MOST_FILES} files or ${MOST_MEGABYTES} MB.`;
}

async function fetchAttempt(
  client: Client,
  root: string,
  folder: string,
  attachments: Attachment[],
): Promise<void> {
  const draft = join(root, UNFINISHED, folder);
  const names: string[] = [];
  for (const attachment of attachments) {
    const name = fileNameOf(attachment, names);
    names.push(name);
    if (existsSync(join(draft, name))) continue;
    const contents = await client.download(attachment.url, attachment.size);
    if (contents.length !== attachment.size)
      throw new CanvasError(`${quote(name)} came with ${contents.length} of its ${attachment.size} bytes.`);
    writeWhole(join(draft, name), contents, { fsync: true });
  }
  // A kill can leave half a file under a temporary name.
  for (const name of readdirSync(draft)) if (!names.includes(name)) rmSync(join(draft, name));
  mkdirSync(dirname(join(root, folder)), { recursive: true });
  renameSync(draft, join(root, folder));
}

/** The student chose the name. This one stays in its folder on every system, and is no other file's. */
function fileNameOf({ id, display_name }: Attachment, taken: string[]): string {
  const plain = clip(display_name.normalize(), LONGEST_NAME)
    .replace(/[\\/:*?"<>|\p{C}]/gu, '_')
    .replace(/[. ]$/, '_')
    .replace(/^(?=$|\.git$|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i, '_');
  let name = plain;
  while (taken.some((other) => other.toLowerCase() === name.toLowerCase())) name = `${idOf(id)}_${name}`;
  return name;
}

export function checkPullFolder(root: string): void {
  if (!existsSync(root) || existsSync(join(root, LIST))) return;
  if (statSync(root).isDirectory() && readdirSync(root).every((name) => name.startsWith('.'))) return;
  throw new UsageError(`${root} holds something that no pull made. Name a new folder as its "submissions".`);
}

function readList(root: string): AttemptList {
  const path = join(root, LIST);
  if (!existsSync(path)) return { attempts: [] };
  try {
    const list = JSON.parse(readFileSync(path, 'utf8'));
    if (list.version === 1 && Array.isArray(list.attempts)) return list;
    throw new Error('it is not version 1 of the format');
  } catch (error) {
    throw new UsageError(`Cannot read ${path} (${messageOf(error)}). Restore it, or pull into a new folder.`);
  }
}

function writeList(root: string, list: AttemptList): void {
  writeWhole(join(root, LIST), `${JSON.stringify({ version: 1, ...list }, null, 2)}\n`, { fsync: true });
}
