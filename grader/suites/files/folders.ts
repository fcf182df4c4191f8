import { tmpdir } from 'node:os';
import { dirname, sep } from 'node:path';
import type { Rubric } from '../../model/rubric.ts';
import { isInside } from '../../support/paths.ts';
import { realLocation } from '../authored-files.ts';

/** The folders that matter to a suite's files, each under its given name and its real one. */
export interface Folders {
  /** The suites' working folder: the project that holds them, as when a student runs them. */
  home: string;
  /** Those that are the submission's own folder to a sandbox. Longest first, with forward slashes. */
  roots: string[];
  assignment: string[];
  temporary: string[];
}

export function foldersOf({ path, reference, starter, suites, suitesProjects = [] }: Rubric): Folders {
  const projects = [...suitesProjects, ...(starter ? [starter] : []), reference];
  const home = projects.find((folder) => suites.some((suite) => isInside(folder, suite))) ?? dirname(path);
  return {
    home: realLocation(home) ?? home,
    roots: bothNames([...projects, home]).map((folder) => folder.replaceAll(sep, '/')),
    assignment: bothNames([...projects, dirname(path), ...suites.map((suite) => dirname(suite))]),
    temporary: bothNames([tmpdir(), '/tmp']),
  };
}

function bothNames(folders: string[]): string[] {
  const names = folders.flatMap((folder) => [folder, realLocation(folder) ?? folder]);
  return [...new Set(names)].sort((a, b) => b.length - a.length);
}
