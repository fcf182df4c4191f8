import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeWhole } from '../grade/files.ts';
import { quote, quoteAll } from '../intake/entry.ts';
import { fillGradebook, type Gradebook } from './export/gradebook.ts';
import type { Download, Seat, Standing } from './model.ts';
import { pathsOf } from './student-files.ts';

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
  standings: Map<Seat, Standing>;
}

/** Writes what goes back to the LMS, and removes what an earlier run wrote and this one does not. */
export async function writeUploads(out: string, sources: Sources, earlier: string[]): Promise<Uploads> {
  const { download, gradebook, standings } = sources;
  const files = new Map<string, Uint8Array>();
  const filled = gradebook && fillGradebook(gradebook.contents, [...standings.values()]);
  if (filled) files.set(basename(gradebook.path), filled.contents);
  const notices = [...(filled?.notices ?? [])];
  if (download.kind === 'moodle') {
    const { moodleFeedback } = await import('./export/moodle.ts');
    const reports = [...standings.keys()].map((seat) => ({ seat, path: pathsOf(out, seat.folder).feedback }));
    const { zip, leftOut } = await moodleFeedback(download, reports);
    if (leftOut.length < reports.length) files.set('moodle-feedback.zip', zip);
    const unsent = leftOut.filter(({ handIn }) => handIn).map(({ student }) => student.name);
    if (unsent.length > 0) {
      notices.push(
        `Moodle's feedback zip has no report for ${quoteAll(unsent)}, for want of a participant id. Give the grading worksheet with --gradebook, or hand these back from feedback/.`,
      );
    }
  }
  for (const name of earlier.filter((name) => !files.has(name))) {
    rmSync(join(out, UPLOAD_FOLDER, basename(name)), { force: true });
    notices.push(
      `${quote(`${UPLOAD_FOLDER}/${name}`)} was removed, since this run did not bring it up to date.`,
    );
  }
  for (const [name, contents] of files) writeWhole(join(out, UPLOAD_FOLDER, name), contents);
  const column = gradebook?.contents.column.heading ?? '';
  return { names: [...files.keys()], filled: filled && { count: filled.filled, column }, notices };
}
