import type { Build } from '../../../model/language.ts';
import type { Program } from '../../../model/program.ts';
import { AS_WRITTEN } from '../../../model/program.ts';
import type { SourceFiles } from '../../../model/source.ts';
import type { Stopwatch } from '../../supervisor.ts';
import { moduleSyntaxOf } from '../files.ts';
import { compile, problemIn } from './compile.ts';
import type { Compiled, CompileResult, Format } from './compiled.ts';
import { explain } from './explain.ts';
import { lineAt, locationIn, sourcePosition } from './positions.ts';

/**
 * Compiles each file alone, so that no import can make the build read the disk. `files` may be
 * instrumented copies of `originals`, with the same line numbers.
 */
export async function buildProgram(files: SourceFiles, originals: SourceFiles = files): Promise<Build> {
  const stopwatch = { milliseconds: 0 };
  let results = await compileAll(stopwatch, files, 'commonjs');
  const awaits = [...results.values()].some((result) => 'problem' in result && result.problem.awaits);
  if (awaits) results = await compileAll(stopwatch, files, 'async');

  const modules: Program['modules'] = {};
  const compiled = new Map<string, Compiled>();
  for (const [file, result] of results) {
    if ('problem' in result) {
      modules[file] = await syntaxErrorIn(stopwatch, file, originals.get(file) ?? files.get(file) ?? '');
    } else {
      modules[file] = {
        format: result.format,
        code: result.code,
        ...(result.isScript && { isScript: true }),
      };
      compiled.set(file, result);
    }
  }

  const locate: Build['locate'] = (named, line, column) => {
    const file = named.replace(AS_WRITTEN, '');
    const module = compiled.get(file);
    const isAsWritten = file !== named && files.has(file) && Number.isSafeInteger(line + column);
    const position = isAsWritten ? { line, column } : module && sourcePosition(module, { line, column });
    if (!position) return undefined;
    const built = files.get(file) ?? '';
    const original = originals.get(file) ?? built;
    const isSameLine = lineAt(built, position.line) === lineAt(original, position.line);
    return locationIn(file, original, isSameLine ? position : { line: position.line });
  };
  return { program: { modules }, locate };
}

async function compileAll(
  stopwatch: Stopwatch,
  files: SourceFiles,
  format: Format,
): Promise<Map<string, CompileResult>> {
  const results = new Map<string, CompileResult>();
  for (const [file, text] of files) {
    const syntax = moduleSyntaxOf(file);
    if (syntax) results.set(file, await compile({ text, syntax, format }, stopwatch));
  }
  return results;
}

/** Compiles the student's own text, so that an error in the instrumented copy is never blamed on them. */
async function syntaxErrorIn(
  stopwatch: Stopwatch,
  file: string,
  text: string,
): Promise<Program['modules'][string]> {
  const problem = await problemIn(text, moduleSyntaxOf(file) ?? 'ts', stopwatch);
  if (!problem) throw new Error(`${file} compiles, but the grader's copy of it does not.`);
  return { syntaxError: explain(file, text, problem) };
}
