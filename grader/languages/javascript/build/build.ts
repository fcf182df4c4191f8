import type { Build } from '../../../model/language.ts';
import type { Program } from '../../../model/program.ts';
import type { SourceFiles } from '../../../model/source.ts';
import { compileOnce } from './cache.ts';
import { type Compiled, type Format, type Job, languageOf, type Outcome } from './compiled.ts';
import { explain } from './explain.ts';
import { lineAt, locationIn, sourcePosition } from './positions.ts';

const LONGEST_BUILD_SECONDS = 60;

type Compile = (job: Job) => Promise<Outcome>;

/**
 * Compiles each file alone, so that no import can make the build read the disk. `files` may be
 * instrumented copies of `originals`, with the same line numbers.
 */
export async function buildProgram(files: SourceFiles, originals: SourceFiles = files): Promise<Build> {
  const compile = meteredCompiler();
  let outcomes = await compileAll(compile, files, 'commonjs');
  const awaits = [...outcomes.values()].some((outcome) => 'problem' in outcome && outcome.problem.awaits);
  if (awaits) outcomes = await compileAll(compile, files, 'async');

  const modules: Program['modules'] = {};
  const compiled = new Map<string, Compiled>();
  for (const [file, outcome] of outcomes) {
    if ('problem' in outcome) {
      modules[file] = await syntaxErrorIn(compile, file, originals.get(file) ?? files.get(file) ?? '');
    } else {
      modules[file] = {
        format: outcome.format,
        code: outcome.code,
        ...(outcome.isScript && { isScript: true }),
      };
      compiled.set(file, outcome);
    }
  }

  const locate: Build['locate'] = (file, line, column) => {
    const module = compiled.get(file);
    const position = module && sourcePosition(module, { line, column });
    if (!position) return undefined;
    const built = files.get(file) ?? '';
    const original = originals.get(file) ?? built;
    const isSameLine = lineAt(built, position.line) === lineAt(original, position.line);
    return locationIn(file, original, isSameLine ? position : { line: position.line });
  };
  return { program: { modules }, locate };
}

/** Many slow files must not hold up a class. Time depends on the machine, so running out is never a mark. */
function meteredCompiler(): Compile {
  const meter = { milliseconds: 0 };
  return async (job) => {
    if (meter.milliseconds > LONGEST_BUILD_SECONDS * 1000) {
      throw new Error(`The submission took more than ${LONGEST_BUILD_SECONDS} seconds to compile.`);
    }
    return compileOnce(job, meter);
  };
}

async function compileAll(
  compile: Compile,
  files: SourceFiles,
  format: Format,
): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>();
  for (const [file, text] of files) {
    const language = languageOf(file);
    if (language) outcomes.set(file, await compile({ text, language, format }));
  }
  return outcomes;
}

/** Asks about the student's own text, so that a mistake in the instrumented copy is never theirs. */
async function syntaxErrorIn(
  compile: Compile,
  file: string,
  text: string,
): Promise<Program['modules'][string]> {
  const source = { text, language: languageOf(file) ?? 'ts' };
  let outcome = await compile({ ...source, format: 'commonjs' });
  if ('problem' in outcome && outcome.problem.awaits) {
    outcome = await compile({ ...source, format: 'async' });
  }
  if (!('problem' in outcome)) throw new Error(`${file} compiles, but the grader's copy of it does not.`);
  return { syntaxError: explain(file, text, outcome.problem) };
}
