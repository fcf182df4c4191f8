// The check runs a copy of the starter. This finds a place in or beside that copy for whatever else the rubric names.
import { readFileSync } from 'node:fs';
import { basename, dirname, posix, relative, sep } from 'node:path';
import { isCode } from '../languages/javascript/files.ts';
import { DISK, followImports, withImportsMoved } from '../languages/javascript/imports.ts';
import { lintConfigs } from '../languages/javascript/lint/config.ts';
import type { Assignment } from '../model/assignment.ts';
import { PRISTINE_FOLDER } from '../model/kit.ts';
import { AssignmentError } from '../support/errors.ts';
import { displayPath, entryAt, isInside } from '../support/paths.ts';

export interface Support {
  /** The set-up files, stand-ins and lint configurations that the starter lacks, by their paths from it. */
  files: Map<string, Buffer>;
  /** Where a kit has an absolute path of the assignment's, from its starter. Undefined if it has none. */
  placeOf(path: string): string | undefined;
}

export function supportOf(assignment: Assignment, starter: string, given: Map<string, Buffer>): Support {
  const { reference, referenceFiles, setup = [], replace = {}, aliases } = assignment;
  const inStarter = (path: string): string | undefined => {
    const root = [starter, reference].find((folder) => isInside(folder, path));
    return root && (relative(root, path).replaceAll(sep, '/') || '.');
  };
  const isGiven = (path: string): boolean => given.has(inStarter(path) ?? '');
  const standIns = Object.entries(replace).flatMap(([helper, standIn]) => (isGiven(helper) ? standIn : []));
  const lacking = [...new Set([...setup, ...standIns, ...lintConfigs(assignment).values()])].filter(
    (path) => !isGiven(path),
  );
  // A stand-in may find the starter by a path from its own folder, so one that lies beside it stays there.
  const beside = (path: string, index: number): string =>
    isInside(dirname(starter), path)
      ? relative(starter, path).replaceAll(sep, '/')
      : `../support-${index + 1}/${basename(path)}`;
  const places = new Map(lacking.map((path, index) => [path, beside(path, index)]));
  const placeOf = (path: string): string | undefined => places.get(path) ?? inStarter(path);
  const files = new Map<string, Buffer>();
  for (const [path, place] of places) {
    const imported = followImports([path], {
      ...DISK,
      aliases,
      read: (one) => (one === path ? DISK.read(one) : ''),
    });
    const absent = [...imported.files].find((one) => !isGiven(one) && !places.has(one));
    if (absent || referenceFiles.has(inStarter(path) ?? '')) {
      throw new AssignmentError(
        `The kit's check needs ${displayPath(absent ?? path)}, which students would not have. Put that file, or a stub of it, in the starter.`,
      );
    }
    const moved = (one: string): string | undefined => {
      const found = placeOf(one) ?? placeOf(DISK.resolve(path, one) ?? one);
      return found && posix.join(PRISTINE_FOLDER, found);
    };
    files.set(place, isCode(path) ? withImportsMoved(readFileSync(path), path, moved) : readFileSync(path));
  }
  return {
    files,
    placeOf: (path) =>
      entryAt(path) === 'folder' || isGiven(path) || places.has(path) ? placeOf(path) : undefined,
  };
}
