// What is read of Canvas's records, under Canvas's own names.
import { CanvasError, type Client } from './client.ts';

export interface CanvasAssignment {
  id: string;
  name: string;
  due_at: string | null;
  points_possible: number | null;
  grading_type: string;
  published: boolean;
  post_manually?: boolean;
  moderated_grading?: boolean;
  anonymize_students?: boolean;
  group_category_id?: string | null;
  grade_group_students_individually?: boolean;
}

export interface Attachment {
  id: string;
  display_name: string;
  size: number;
  url: string;
}

export interface Version {
  attempt: number | null;
  submitted_at: string | null;
  submission_type?: string | null;
  attachments?: Attachment[];
  body?: string | null;
  url?: string | null;
  group?: { id: string | null; name: string | null };
}

export interface Submission extends Version {
  user_id: string;
  cached_due_date: string | null;
  /** Before the course's late policy takes its share. */
  entered_score: number | null;
  excused: boolean | null;
  late: boolean;
  late_policy_status: string | null;
  submission_history?: Version[];
  submission_comments?: { id: string; author_id: string; comment: string; attachments?: unknown[] }[];
}

export interface Group {
  id: string;
  name: string;
  members: string[];
}

/** Ids go into paths, on disk and at Canvas. */
export function idOf(value: unknown): string {
  if (/^\d+(?:~\d+)?$/.test(String(value))) return String(value);
  throw new CanvasError('Canvas gave an id that is not a number. Check its url in the course file.');
}

export async function readAssignment(client: Client, id: number | string): Promise<CanvasAssignment> {
  const assignment = await client.get<CanvasAssignment>(`/assignments/${id}?override_assignment_dates=false`);
  if (assignment.anonymize_students)
    throw new CanvasError(
      'Canvas hides whose work is whose. Turn off its anonymous grading, or use a download.',
    );
  return { ...assignment, id: idOf(assignment.id) };
}

export async function readSubmissions(
  client: Client,
  { id }: CanvasAssignment,
  includes: string[],
): Promise<Submission[]> {
  const query = includes.map((name) => `include[]=${name}`).join('&');
  const submissions = await client.list<Submission>(`/assignments/${id}/submissions?${query}`);
  return submissions.map((submission) => ({ ...submission, user_id: idOf(submission.user_id) }));
}

export async function readGroups(client: Client, assignment: CanvasAssignment): Promise<Group[]> {
  if (!assignment.group_category_id) return [];
  const path = `/api/v1/group_categories/${idOf(assignment.group_category_id)}/groups`;
  const groups: Group[] = [];
  for (const { id, name } of await client.list<Omit<Group, 'members'>>(path)) {
    const users = await client.list<{ id: string }>(`/api/v1/groups/${idOf(id)}/users`);
    groups.push({ id: idOf(id), name, members: users.map((user) => idOf(user.id)) });
  }
  return groups;
}
