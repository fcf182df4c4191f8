// How each language's programs are started. A suite's worker needs this, and nothing else of a `Language`.
import type { Script } from '../model/language.ts';
import * as javascript from './javascript/command.ts';
import { resolveModule } from './javascript/resolve.ts';
import * as python from './python/command.ts';
import { isSource as isPython } from './python/files.ts';

/** A suite may start a program in any language's way, whichever the submission is in. */
export function scriptIn(words: string[]): Script | undefined {
  return python.scriptIn(words) ?? javascript.scriptIn(words);
}

/** The one of `paths` that a command's file means. Node lets a command leave out the extension. */
export function resolveScript(paths: string[], file: string): string | undefined {
  return paths.includes(file) ? file : resolveModule(paths, '', `./${file}`);
}

/** What a student would type to run a file of theirs. */
export function commandFor(path: string): string[] {
  return (isPython(path) ? python : javascript).commandFor(path);
}
