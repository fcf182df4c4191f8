import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { quote } from '../intake/entry.ts';
import { fillGradebook, type Gradebook, type GradebookEntry } from '../lms/gradebook/gradebook.ts';
import { LMSS, lmsOf } from '../lms/lms.ts';
import type { Lateness } from '../marks/index.ts';
import type { Download, Enrolment, ResultSummary } from '../model/classroom.ts';
import type { Result } from '../model/result.ts';
import { writeWhole } from '../support/files.ts';
import { readStored } from './store/folder.ts';
import { pathsOf } from './store/student-files.ts';

export const UPLOAD_FOLDER = 'upload';

export interface Uploads {
  /** Of the files in `upload/`. */
  names: string[];
  /** How many grades went into the gradebook, and into which column. */
  filled?: { count: number; column: string };
  notices: string[];
}

interface Sources {
  download: Download;
  gradebook?: { path: string; contents: Gradebook };
  summaries: Map<Enrolment, ResultSummary>;
  lateness: Map<Enrolment, Lateness>;
}

/** Leaves nothing to upload, not even what a run that was cut short wrote and did not record. */
export function withdrawUploads(out: string, gradebook: Sources['gradebook'], earlier: string[]): Uploads {
  const feedback = LMSS.flatMap((lms) => lms.feedback?.fileName ?? []);
  const names = new Set([...earlier, ...feedback, ...(gradebook ? [basename(gradebook.path)] : [])]);
  const stale = [...names].filter((name) => existsSync(join(out, UPLOAD_FOLDER, basename(name))));
  return { names: [], notices: stale.map((name) => remove(out, name)) };
}

function remove(out: string, name: string): string {
  rmSync(join(out, UPLOAD_FOLDER, basename(name)), { force: true });
  return `${quote(`${UPLOAD_FOLDER}/${name}`)} was removed, since this run did not bring it up to date.`;
}

/** Writes what goes back to the LMS, and removes what an earlier run wrote and this one does not. */
export async function writeUploads(out: string, sources: Sources, earlier: string[]): Promise<Uploads> {
  const { download, gradebook, summaries } = sources;
  const files = new Map<string, Uint8Array>();
  const filled = gradebook && fillGradebook(gradebook.contents, entriesOf(sources));
  if (filled) files.set(basename(gradebook.path), filled.contents);
  const notices = [...(filled?.notices ?? [])];
  const { feedback } = lmsOf(download.kind);
  if (feedback) {
    const packed = await feedback.pack(download, [...summaries.keys()], {
      textOf: ({ folder }) => readFileSync(pathsOf(out, folder).feedback),
      resultOf: ({ folder }) => readStored<Result>(pathsOf(out, folder).result, 'result').value,
    });
    if (packed.contents) files.set(feedback.fileName, packed.contents);
    notices.push(...packed.notices);
  }
  notices.push(...earlier.filter((name) => !files.has(name)).map((name) => remove(out, name)));
  for (const [name, contents] of files) writeWhole(join(out, UPLOAD_FOLDER, name), contents);
  const column = gradebook?.contents.column.heading ?? '';
  return { names: [...files.keys()], filled: filled && { count: filled.filled, column }, notices };
}

function entriesOf({ summaries, lateness }: Sources): GradebookEntry[] {
  return Array.from(summaries, ([enrolment, summary]) => ({
    ...summary,
    partners: enrolment.partners,
    awaitsTime: lateness.get(enrolment)?.awaitsTime,
  }));
}
