import { stop } from 'esbuild';
import { USE_STRICT } from '../../../model/program.ts';
import { type Compiled, type Format, type Job, type Mapped, type Outcome, TOO_COMPLEX } from './compiled.ts';
import { stopModuleRunner, toModuleRunner } from './module-runner.ts';
import { tooDeepAt } from './nesting.ts';
import { positionAt } from './positions.ts';
import { type Meter, supervisor } from './supervisor.ts';
import { transpile } from './transpile.ts';
import { engineProblem } from './v8-syntax-check.ts';

const DEADLINE_MS = 10_000;
const STRICT_SYNTAX = /(?:^|[;}])[ \t]{0,200}(?:import[\s{*'"]|export[\s{*]|['"]use strict['"])/m;

const supervise = supervisor<Job, Outcome>({
  run: compileUnguarded,
  async reset() {
    stopModuleRunner();
    await stop();
  },
  harmless: (job) => ({ ...job, language: 'ts', text: 'export const isWorking = true;' }),
  deadlineMs: DEADLINE_MS,
});

/** Throws only if the compilers do not work at all. */
export async function compile(job: Job, meter: Meter): Promise<Outcome> {
  const offset = tooDeepAt(job.text);
  if (offset !== undefined) return { problem: { text: TOO_COMPLEX, at: positionAt(job.text, offset) } };
  return (await supervise(job, meter)) ?? { problem: { text: TOO_COMPLEX } };
}

async function compileUnguarded(job: Job): Promise<Outcome> {
  if (job.format === 'async' && job.language !== 'json') {
    const output = await transpile(job, 'esm');
    if ('problem' in output) return output;
    if (!isWrappedCommonJs(output.code)) return checked(enclose('async', await toModuleRunner(output)));
  }
  const output = await transpile(job, 'cjs');
  if ('problem' in output) return output;
  const isScript = job.language === 'js' && !STRICT_SYNTAX.test(job.text);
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

function checked(compiled: Compiled): Outcome {
  const problem = engineProblem(compiled);
  return problem ? { problem } : compiled;
}
