// Compiles a submission's files as they were written. Only those that compile are analysed or instrumented.
import type { BuildError } from '../../model/program.ts';
import type { SourceFiles, SourceLocation } from '../../model/source.ts';
import { compareText } from '../../support/lists.ts';
import { locationOn } from '../location.ts';
import type { Stopwatch } from '../supervisor.ts';
import { isSource } from './files.ts';
import { askTool } from './tools.ts';

const TOO_COMPLEX =
  'This file is too large or too deeply nested for Python to compile. Split it into smaller functions and files.';
/** A submission is compiled several times over, and a class shares its provided files. */
const MOST_CHARACTERS_KEPT = 4_000_000;

/** `newer` is a version of Python that may compile it. */
export type Compiled = { code: string } | { error: BuildError; newer?: string };

type Answer = { code: string } | { message: string; line: number; column: number; newer?: string };

const kept = new Map<string, Compiled>();
let keptCharacters = 0;

export async function compileFiles(files: SourceFiles): Promise<Map<string, Compiled>> {
  const stopwatch = { milliseconds: 0 };
  const compiled = new Map<string, Compiled>();
  for (const path of [...files.keys()].filter(isSource).sort(compareText)) {
    const text = textOf(files, path);
    const key = JSON.stringify([path, text]);
    compiled.set(path, kept.get(key) ?? keep(key, await compile(path, text, stopwatch)));
  }
  return compiled;
}

/** The texts of the files that compile, and the paths of those that do not. */
export async function soundFiles(
  files: SourceFiles,
): Promise<{ sound: Record<string, string>; broken: string[] }> {
  const compiled = [...(await compileFiles(files))];
  const paths = compiled.filter(([, result]) => 'code' in result).map(([path]) => path);
  return {
    sound: Object.fromEntries(paths.map((path) => [path, textOf(files, path)])),
    broken: compiled.filter(([, result]) => 'error' in result).map(([path]) => path),
  };
}

/** Python skips a byte order mark in a file, but not in a string. */
export function textOf(files: SourceFiles, path: string): string {
  return (files.get(path) ?? '').replace(/^\uFEFF/, '');
}

/** Lines as Python counts them. */
export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** Finds lines in the files. A line's number may come from the sandbox, so it can be any number at all. */
export function locator(files: SourceFiles): (file: string, line: number) => SourceLocation | undefined {
  const lines = new Map<string, string[]>();
  return (file, line) => {
    if (!files.has(file)) return undefined;
    if (!lines.has(file)) lines.set(file, linesOf(textOf(files, file)));
    const code = lines.get(file)?.[line - 1];
    return code === undefined ? undefined : locationOn(file, code, { line });
  };
}

async function compile(path: string, text: string, stopwatch: Stopwatch): Promise<Compiled> {
  const answer = await askTool<Answer>('compile', { path, text }, stopwatch);
  if (!answer) return { error: { message: TOO_COMPLEX, location: { file: path, line: 1 } } };
  if ('code' in answer) return answer;
  const { message, newer, ...position } = answer;
  const code = linesOf(text)[position.line - 1] ?? '';
  return { error: { message, location: locationOn(path, code, position) }, newer };
}

function keep(key: string, compiled: Compiled): Compiled {
  keptCharacters += key.length + ('code' in compiled ? compiled.code.length : 0);
  if (keptCharacters > MOST_CHARACTERS_KEPT) {
    kept.clear();
    keptCharacters = 0;
  }
  kept.set(key, compiled);
  return compiled;
}
