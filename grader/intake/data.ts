// The files that a submission's code may read while it runs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assignment } from '../model/assignment.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import { quoteAll } from './entry.ts';
import { INTAKE_LIMITS, megabytes } from './limits.ts';
import type { Project } from './project.ts';
import { pathIn } from './root.ts';

/** The handed-in files that are not code, byte for byte. Most submissions read none, and none is opened for them. */
export async function readData(
  assignment: Assignment,
  project: Project,
): Promise<Pick<Submission, 'data' | 'notes'>> {
  const texts = [...project.files.values()].map(({ text }) => text);
  if (!mayReadFiles(assignment, texts)) return { notes: [] };
  const placed = new Map([...project.files].map(([path, { entry }]) => [entry, path]));
  const data = new Map<string, Uint8Array>();
  const leftOut: string[] = [];
  let room = INTAKE_LIMITS.dataBytes;
  for (const entry of project.entries.toSorted((a, b) => a.size - b.size)) {
    const path = placed.get(entry) ?? pathIn(project.root, entry);
    if (
      path === undefined ||
      entry.kind !== 'file' ||
      assignment.language.isCode(path) ||
      assignment.provided.includes(path)
    )
      continue;
    if (project.files.has(path) && !placed.has(entry)) continue;
    room -= entry.size;
    if (room < 0) leftOut.push(entry.path);
    else data.set(path, await entry.read());
  }
  const limit = megabytes(INTAKE_LIMITS.dataBytes);
  const notes =
    leftOut.length > 0
      ? [`Your code could not read ${quoteAll(leftOut)}: data files are limited to ${limit} in all.`]
      : [];
  return { data, notes };
}

/** All that the sandbox holds for the code to read, or nothing if it cannot reach the file system. */
export function readableFiles(
  assignment: Assignment,
  files: SourceFiles,
  data?: Submission['data'],
): Map<string, Uint8Array> {
  if (!mayReadFiles(assignment, [...files.values()])) return new Map();
  const reference = assignment.referenceFiles;
  // Text has had its line endings changed, and a binary file is no text at all.
  const bytesOf = (path: string, text: string): Uint8Array =>
    reference.get(path) === text ? readFileSync(join(assignment.reference, path)) : Buffer.from(text);
  return new Map([
    ...[...files].map(([path, text]) => [path, bytesOf(path, text)] as const),
    ...(data ?? []),
  ]);
}

function mayReadFiles({ language, packages }: Assignment, texts: string[]): boolean {
  return texts.some((text) => language.mayReadFiles(text, packages));
}
