import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Assignment } from '../model/assignment.ts';

/** The reference's or the starter's copy of a file that, to a suite, means the submission's. */
export interface AuthoredFile {
  /** Its path in a submission. */
  path: string;
  /** Its real path on this machine. */
  location: string;
  /** A provided file is the same for everyone, so its text is no secret and no student's. */
  isProvided: boolean;
  /** Its top-level names are its exports. */
  isScript: boolean;
}

export type FindAuthored = (location: string) => AuthoredFile | undefined;

export function listAuthoredFiles(assignment: Assignment): AuthoredFile[] {
  const { language, translation, otherLanguages = [] } = assignment;
  // Only JavaScript can import data, so for work in another language the suites load what is provided themselves.
  const own = filesOf(assignment).filter(
    ({ path, isProvided }) => !translation || !isProvided || language.isCode(path),
  );
  // No other language's solution may answer for the student either.
  const foreign = otherLanguages.flatMap(filesOf).filter(({ isProvided }) => !isProvided);
  // A suite that imports the JavaScript solution gets the Python file that stands for it.
  const translated = Object.entries(translation?.modules ?? {}).map(([location, path]) => ({
    path,
    location: realLocation(location) ?? location,
    isProvided: false,
    isScript: false,
  }));
  const taken = new Set(own.map(({ location }) => location));
  return [...own, ...[...translated, ...foreign].filter(({ location }) => !taken.has(location))];
}

function filesOf(assignment: Assignment): AuthoredFile[] {
  const submissionPaths = new Set([...assignment.referenceFiles.keys(), ...assignment.starterFiles.keys()]);
  const isScript = picomatch(assignment.scripts ?? []);
  const roots = [assignment.reference, ...(assignment.starter ? [assignment.starter] : [])];
  return roots.flatMap((root) =>
    [...submissionPaths].flatMap((path) => {
      const location = realLocation(join(root, path));
      return location === undefined
        ? []
        : [{ path, location, isProvided: assignment.provided.includes(path), isScript: isScript(path) }];
    }),
  );
}

/** Knows a file by what it is, whatever link, letter case or relative path leads to it. */
export function authoredFinder(files: readonly AuthoredFile[]): FindAuthored {
  const byLocation = new Map(files.map((file) => [file.location, file]));
  const byInode = new Map(files.map((file) => [inodeOf(file.location), file]));
  byInode.delete(undefined);
  return (location) => {
    const real = realLocation(location);
    return real === undefined ? undefined : (byLocation.get(real) ?? byInode.get(inodeOf(real)));
  };
}

export function realLocation(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Only for a file with hard links, which has several real paths. */
function inodeOf(location: string): string | undefined {
  const stats = statSync(location, { bigint: true, throwIfNoEntry: false });
  return stats?.isFile() && stats.nlink > 1n ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Why a suite may not have a file's text, and what to write instead. */
export function textRefusal(path: string): string {
  return (
    `reads ${path} as text, which would test your copy and not the student's. ` +
    `Import it instead, as in \`import * as work from './${path}'\`, and test what it exports. ` +
    'If it is data that is the same for everyone, list it under "provided" in the rubric.'
  );
}
