// A starter may share code with the solution on purpose. This tells that code from an answer left in by mistake.

import {
  type FunctionPassage,
  functionsIn,
  namesAssertedIn,
  namesUsedIn,
  UNNAMED,
} from '../languages/javascript/authoring/passages.ts';
import { isCode } from '../languages/javascript/files.ts';
import { DISK } from '../languages/javascript/imports.ts';
import type { Assignment } from '../model/assignment.ts';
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
  const usedByPublic = namesIn(read(publicFiles), namesUsedIn);
  const usedBySuites = namesIn(suites, namesUsedIn);
  const asserted = namesIn(suites, namesAssertedIn);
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
    if (usedByStarter.has(name) || name === 'constructor' || name === UNNAMED) return 'given';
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
