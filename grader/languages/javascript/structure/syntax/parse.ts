import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Comment, ParserOptions, Program } from 'oxc-parser';
import { isSurelyShallow } from './nesting.ts';

const require = createRequire(import.meta.url);

const LARGEST_FILE_IN_PROCESS = 200_000;
const LARGEST_TREE_BYTES = 32 * 1024 * 1024;
const APART_TIMEOUT_MS = 20_000;

const PARSE_APART = `
  const [parser, options] = process.argv.slice(1);
  const source = require('node:fs').readFileSync(0, 'utf8');
  const { program, comments, errors } = require(parser).parseSync('file', source, JSON.parse(options));
  const printable = (key, value) => (typeof value === 'bigint' ? null : value);
  process.stdout.write(JSON.stringify({ program, comments, errors: errors.map(() => 0) }, printable));
`;

export interface Parsed {
  program: Program;
  comments: Comment[];
}

/** A `broken` file cannot run either. An `unreadable` one may run, but cannot be checked. */
export type ParseFailure = 'broken' | 'unreadable';

export function isScript(path: string): boolean {
  return /\.(?:[cm]?[jt]s|[jt]sx)$/i.test(path) && !/\.d\.[cm]?ts$/i.test(path);
}

export function parse(path: string, source: string): Parsed | ParseFailure {
  const lang = languageOf(path);
  const options: ParserOptions = { lang, sourceType: 'unambiguous', preserveParens: false };
  const isSafe = !lang.endsWith('x') && source.length <= LARGEST_FILE_IN_PROCESS && isSurelyShallow(source);
  const result = isSafe ? oxc().parseSync(path, source, options) : parseApart(source, options);
  if (!result) return 'unreadable';
  // The parser also objects to some code that builds and runs, such as misplaced TypeScript modifiers.
  if (result.errors.length > 0 && !builds(source, lang)) return 'broken';
  if (result.errors.length > 0 && result.program.body.length === 0) return 'unreadable';
  return { program: result.program, comments: result.comments };
}

/** Loaded on first use, so that a rubric with no structure criteria never pays for it. */
export function oxc(): typeof import('oxc-parser') {
  loaded ??= require('oxc-parser') as typeof import('oxc-parser');
  return loaded;
}

let loaded: typeof import('oxc-parser') | undefined;

type Language = 'js' | 'jsx' | 'ts' | 'tsx';

function languageOf(path: string): Language {
  if (/x$/i.test(path)) return /tsx$/i.test(path) ? 'tsx' : 'jsx';
  return /ts$/i.test(path) ? 'ts' : 'js';
}

/** Parses in a process that may crash or be stopped without harm. The source is read there, never run. */
function parseApart(source: string, options: ParserOptions): (Parsed & { errors: unknown[] }) | undefined {
  const args = ['-e', PARSE_APART, require.resolve('oxc-parser'), JSON.stringify(options)];
  const child = spawnSync(process.execPath, args, {
    input: source,
    encoding: 'utf8',
    env: {},
    timeout: APART_TIMEOUT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: LARGEST_TREE_BYTES,
  });
  // A process that never started is the machine's fault, and must not cost the student.
  if (child.error && !child.pid) throw child.error;
  return child.status === 0 && !child.error ? JSON.parse(child.stdout) : undefined;
}

function builds(source: string, loader: Language): boolean {
  const { transformSync } = require('esbuild') as typeof import('esbuild');
  try {
    transformSync(source, { loader, logLevel: 'silent' });
    return true;
  } catch (error) {
    if (error instanceof Error && 'errors' in error) return false;
    throw error;
  }
}
