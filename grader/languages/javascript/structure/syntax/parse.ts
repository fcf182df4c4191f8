import { createRequire } from 'node:module';
import type { Comment, ParserOptions, Program } from 'oxc-parser';
import { once } from '../../../../support/once.ts';
import type { Stopwatch } from '../../../supervisor.ts';
import { problemIn } from '../../build/compile.ts';
import { askParser, supervised } from '../../build/processes.ts';
import { syntaxOf } from '../../files.ts';
import { isSurelyShallow } from './nesting.ts';

const LARGEST_FILE_IN_PROCESS = 200_000;

export interface Parsed {
  program: Program;
  comments: Comment[];
}

/** A `broken` file cannot run either. An `unreadable` one may run, but cannot be checked. */
export type ParseFailure = 'broken' | 'unreadable';

/** Loaded on first use, so that a rubric with no structure criteria never pays for it. */
export const oxc = once(() => createRequire(import.meta.url)('oxc-parser') as typeof import('oxc-parser'));

export async function parse(
  path: string,
  source: string,
  stopwatch: Stopwatch,
): Promise<Parsed | ParseFailure> {
  const lang = syntaxOf(path) as 'js' | 'jsx' | 'ts' | 'tsx';
  const options: ParserOptions = { lang, sourceType: 'unambiguous', preserveParens: false };
  // Most files can be shown to be harmless, which spares starting the parser's process and copying the tree.
  const isSafe =
    !process.env.APART &&
    !lang.endsWith('x') &&
    source.length <= LARGEST_FILE_IN_PROCESS &&
    isSurelyShallow(source);
  const parseApart = (text: string) =>
    askParser<(Parsed & { errors: unknown[] }) | null>({ kind: 'parse', text, options });
  const result = isSafe
    ? oxc().parseSync(path, source, options)
    : await supervised(parseApart, source, stopwatch);
  if (!result) return 'unreadable';
  // The parser also objects to some code that builds and runs, such as misplaced TypeScript modifiers.
  if (result.errors.length > 0 && (await problemIn(source, lang, stopwatch))) return 'broken';
  if (result.errors.length > 0 && result.program.body.length === 0) return 'unreadable';
  return { program: result.program, comments: result.comments };
}
