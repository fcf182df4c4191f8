import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { quote, quoteAll } from '../intake/entry.ts';
import { type Entry, fillGradebook, type Gradebook } from '../lms/gradebook/gradebook.ts';
import { groupResult } from '../lms/moodle/group-result.ts';
import type { Lateness } from '../marks/index.ts';
import type { Download, Enrolment, ResultSummary } from '../model/classroom.ts';
import { renderReport } from '../report/markdown.ts';
import { writeWhole } from '../support/files.ts';
import { pathsOf, readStoredResult } from './store/student-files.ts';

export const UPLOAD_FOLDER = 'upload';
const MOODLE_FEEDBACK = 'moodle-feedback.zip';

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
  const names = new Set([...earlier, MOODLE_FEEDBACK, ...(gradebook ? [basename(gradebook.path)] : [])]);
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
  if (download.kind === 'moodle') {
    const { zip, notices: onFeedback } = await packFeedback(out, download, [...summaries.keys()]);
    if (zip) files.set(MOODLE_FEEDBACK, zip);
    notices.push(...onFeedback);
  }
  notices.push(...earlier.filter((name) => !files.has(name)).map((name) => remove(out, name)));
  for (const [name, contents] of files) writeWhole(join(out, UPLOAD_FOLDER, name), contents);
  const column = gradebook?.contents.column.heading ?? '';
  return { names: [...files.keys()], filled: filled && { count: filled.filled, column }, notices };
}

function entriesOf({ summaries, lateness }: Sources): Entry[] {
  return Array.from(summaries, ([enrolment, summary]) => ({
    ...summary,
    partners: enrolment.partners,
    awaitsTime: lateness.get(enrolment)?.awaitsTime,
  }));
}

async function packFeedback(
  out: string,
  download: Download,
  enrolments: Enrolment[],
): Promise<{ zip?: Uint8Array; notices: string[] }> {
  const { moodleFeedback } = await import('../lms/moodle/feedback.ts');
  const abridged = new Set<Enrolment>();
  const { zip, leftOut } = await moodleFeedback(download, enrolments, (readers) => {
    if (readers.length === 1) return readFileSync(pathsOf(out, readers[0].folder).feedback);
    const [first, ...others] = readers.flatMap((enrolment) => readStoredResult(out, enrolment) ?? []);
    const group = first && groupResult([first, ...others]);
    if (!group?.isWhole) for (const enrolment of readers) abridged.add(enrolment);
    return group?.result && Buffer.from(renderReport(group.result));
  });
  const unsent = leftOut.filter((enrolment) => enrolment.handIn && !abridged.has(enrolment));
  const names = (some: Enrolment[]): string => quoteAll(some.map(({ student }) => student.name));
  const notices = [
    unsent.length > 0 &&
      `Moodle's feedback zip has no report for ${names(unsent)}, for want of the number by which Moodle knows them or their group. Give the grading worksheet with --gradebook, or hand these back from feedback/.`,
    abridged.size > 0 &&
      `Moodle shows a group's feedback to every member, so the zip leaves out the marks and comments that differ among ${names([...abridged])}. Hand back their own reports from feedback/.`,
  ].filter((notice) => notice !== false);
  return { ...(leftOut.length < enrolments.length && { zip }), notices };
}
