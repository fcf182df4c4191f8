import { LRUCache } from 'lru-cache';
import { USE_STRICT } from '../../../model/program.ts';
import type { Stopwatch } from '../../supervisor.ts';
import type { Syntax } from '../files.ts';
import { tooDeepAt } from './brackets.ts';
import {
  type Compiled,
  type CompileResult,
  type Format,
  type Job,
  type Mapped,
  type Problem,
  TOO_COMPLEX,
} from './compiled.ts';
import { positionAt } from './positions.ts';
import { askParser, supervised } from './processes.ts';
import { transpile } from './transpile.ts';
import { v8Problem } from './v8-syntax-check.ts';

const CACHED_CHARACTERS = 4_000_000;
const OVERHEAD_CHARACTERS = 500;
const STRICT_SYNTAX = /(?:^|[;}])[ \t]{0,200}(?:import[\s{*'"]|export[\s{*]|['"]use strict['"])/m;

/** Provided files and untouched stubs are the same for a whole class, so recent results are kept. */
const cache = new LRUCache<string, CompileResult>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: (result, key) =>
    OVERHEAD_CHARACTERS +
    key.length +
    ('problem' in result ? result.problem.text.length : result.code.length + result.map.length),
});

/** Throws if the compilers do not work, or run out of time. */
export async function compile(job: Job, stopwatch: Stopwatch): Promise<CompileResult> {
  const key = `${job.format} ${job.syntax} ${job.text}`;
  const result = cache.get(key) ?? (await compileGuarded(job, stopwatch));
  cache.set(key, result);
  return result;
}

/** Why a text compiles in neither format, if that is so. */
export async function problemIn(
  text: string,
  syntax: Syntax,
  stopwatch: Stopwatch,
): Promise<Problem | undefined> {
  let result = await compile({ text, syntax, format: 'commonjs' }, stopwatch);
  if ('problem' in result && result.problem.awaits)
    result = await compile({ text, syntax, format: 'async' }, stopwatch);
  return 'problem' in result ? result.problem : undefined;
}

async function compileGuarded(job: Job, stopwatch: Stopwatch): Promise<CompileResult> {
  const offset = tooDeepAt(job.text);
  if (offset !== undefined) return { problem: { text: TOO_COMPLEX, at: positionAt(job.text, offset) } };
  const result = await supervised((text) => compileUnguarded({ ...job, text }), job.text, stopwatch);
  return result ?? { problem: { text: TOO_COMPLEX } };
}

async function compileUnguarded(job: Job): Promise<CompileResult> {
  if (job.format === 'async' && job.syntax !== 'json') {
    const output = await transpile(job, 'esm');
    if ('problem' in output) return output;
    if (!isWrappedCommonJs(output.code))
      return checked(enclose('async', await askParser<Mapped>({ kind: 'module-runner', ...output })));
  }
  const output = await transpile(job, 'cjs');
  if ('problem' in output) return output;
  const isScript = job.syntax === 'js' && !STRICT_SYNTAX.test(job.text);
  return checked({ ...enclose('commonjs', output), ...(isScript && { isScript }) });
}

/** Asked for an ES module, esbuild wraps a file that uses `module.exports` in this helper. */
function isWrappedCommonJs(code: string): boolean {
  return /^var __commonJS = /m.test(code);
}

/** The block lets a file declare `exports` or `__dirname`, names that its loader also passes in. */
function enclose(format: Format, { code, map }: Mapped): Compiled {
  return { format, code: `${USE_STRICT}{\n${code}\n}`, map: map.replace(/"mappings": ?"/, '$&;') };
}

function checked(compiled: Compiled): CompileResult {
  const problem = v8Problem(compiled);
  return problem ? { problem } : compiled;
}
