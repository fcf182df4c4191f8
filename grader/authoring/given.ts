// A starter may share code with the solution on purpose. This tells that code from an answer left in by mistake.

import { namesAssertedIn } from '../languages/javascript/authoring/passages.ts';
import { isCode } from '../languages/javascript/files.ts';
import { DISK } from '../languages/javascript/imports.ts';
import { functionsIn, readerFor } from '../languages/passages.ts';
import { snakeCase } from '../languages/python/names.ts';
import type { Assignment } from '../model/assignment.ts';
import { type FunctionPassage, UNNAMED } from '../model/passage.ts';
import { tokensOf } from '../support/tokens.ts';
import type { HandedOut } from './handed-out.ts';
import { SHORTEST_RUN } from './search.ts';

/** A `presumed` function seems meant for students, but the author is asked to check. */
export type Purpose = 'given' | 'presumed' | 'exercise';

export interface StarterFunction extends FunctionPassage {
  path: string;
  purpose: Purpose;
}

export function starterFunctions(
  assignment: Assignment,
  { handout, publicFiles, hiddenFiles }: HandedOut,
): StarterFunction[] {
  const code = [...assignment.starterFiles].filter(([path]) => assignment.language.isCode(path));
  const read = (paths: string[]): [string, string][] =>
    paths.filter(isCode).map((path) => [path, DISK.read(path)]);
  const suites = read([...new Set([...assignment.suites, ...publicFiles, ...hiddenFiles])]);
  const usedByStarter = namesIn(code, namesUsedIn);
  const usedByPublic = inWork(assignment, namesIn(read(publicFiles), namesUsedIn));
  const usedBySuites = inWork(assignment, namesIn(suites, namesUsedIn));
  const asserted = inWork(assignment, namesIn(suites, namesAssertedIn));
  const inHandout = new Set(tokensOf(handout));
  const solution = tokensOf([...assignment.referenceFiles.values()].join('\n')).join(' ');

  const purposeOf = (
    path: string,
    { name, tokens, throws, isTopLevel, isMarkedGiven }: FunctionPassage,
  ): Purpose => {
    if (isMarkedGiven || assignment.provided.includes(path)) return 'given';
    // A throw that the solution lacks is a stub's, whatever code was left around it.
    if (throws.some((statement) => !solution.includes(statement.join(' ')))) return 'exercise';
    if (isTopLevel && asserted.has(name)) return usedByStarter.has(name) ? 'presumed' : 'exercise';
    if (usedByStarter.has(name) || name === readerFor(path)?.initialiser || name === UNNAMED) return 'given';
    if (tokens.length < SHORTEST_RUN) return 'given';
    if (usedByPublic.has(name)) return 'presumed';
    return inHandout.has(name) && !usedBySuites.has(name) ? 'presumed' : 'exercise';
  };
  return code.flatMap(([path, text]) =>
    functionsIn(path, text).map((passage) => ({ ...passage, path, purpose: purposeOf(path, passage) })),
  );
}

function namesIn(files: [string, string][], find: (path: string, text: string) => Set<string>): Set<string> {
  return new Set(files.flatMap(([path, text]) => [...find(path, text)]));
}

function namesUsedIn(path: string, text: string): Set<string> {
  return readerFor(path)?.namesUsedIn(path, text) ?? new Set();
}

/** The names that the work may have for those of the suites. */
function inWork({ translation }: Assignment, names: Set<string>): Set<string> {
  if (!translation) return names;
  const renamed = new Map(Object.entries(translation.names));
  return new Set([...names].flatMap((name) => [name, renamed.get(name) ?? snakeCase(name)]));
}
