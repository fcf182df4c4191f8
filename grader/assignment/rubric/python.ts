// A rubric's `python` block, which makes a second rubric of it: the same suites and points, for work in Python.
import { basename, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { isIgnored } from '../../intake/ignored.ts';
import { scopeOf } from '../../intake/scope.ts';
import { LANGUAGES } from '../../languages/index.ts';
import { snakeCase } from '../../languages/python/names.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { WrittenPython } from './file.ts';
import type { Mistake } from './mistakes.ts';
import { resolvePaths, tidy } from './paths.ts';

export type PythonPaths = Pick<Rubric, 'reference' | 'starter' | 'files' | 'provided' | 'play' | 'samples'>;

const { javascript, python } = LANGUAGES;

export function resolvePython(
  written: WrittenPython,
  folder: string,
): { paths: PythonPaths; mistakes: Mistake[] } {
  const { criteria, ...fields } = written;
  const resolved = resolvePaths({ files: ['**/*.py'], ...fields }, folder);
  const { reference, starter, files, provided, play, samples } = resolved.paths;
  return {
    paths: { reference, starter, files, provided, play, samples },
    mistakes: resolved.mistakes.map(({ field, problem }) => ({ field: ['python', ...field], problem })),
  };
}

/** `camelCase` is false if the rubric has no JavaScript reference, so that its suites import the Python one. */
export function inPython(
  rubric: Rubric,
  written: WrittenPython,
  paths: PythonPaths,
  camelCase: boolean,
): Rubric {
  const { names = {}, errors = {}, returns = {} } = written;
  return {
    ...rubric,
    ...paths,
    languageName: 'python',
    packages: [],
    scripts: undefined,
    criteria: rubric.criteria.map((criterion) => ({ ...criterion, ...written.criteria?.[criterion.id] })),
    translation: {
      modules: camelCase ? pairModules(rubric, written, paths) : {},
      names,
      errors,
      returns,
      camelCase,
    },
  };
}

/**
 * A script stands for the file that the rubric pairs it with, or else for the one with its name in snake_case.
 * Any other file of the student's, such as a written answer, keeps its path. Provided data is the same for
 * everyone, so the suites read it where it is.
 */
function pairModules(rubric: Rubric, written: WrittenPython, paths: PythonPaths): Record<string, string> {
  const listed = new Map(Object.entries(written.modules ?? {}).map(([from, to]) => [tidy(from), tidy(to)]));
  const candidates = filesIn(paths.reference, ['**/*.py']);
  const own = candidates.filter(
    (path) => !paths.provided.includes(path) && !python.isTestOrConfiguration(path),
  );
  const counterpart = (path: string): string => {
    if (!javascript.isCode(path)) return path;
    const stem = snakeCase(basename(path).replace(/\.\w+$/, '')).replaceAll('-', '_');
    const namesakes = candidates.filter((one) => basename(one) === `${stem}.py`);
    // Of `shapes/area.py` and `maps/area.py`, the first stands for `src/shapes/area.ts`.
    const inSameFolder = namesakes.filter((one) =>
      `/${path}`.includes(`/${one.slice(0, one.lastIndexOf('/') + 1)}`),
    );
    const found = inSameFolder.sort((a, b) => b.length - a.length)[0] ?? namesakes[0];
    return found ?? (stem === 'index' && own.length === 1 ? (own[0] as string) : `${stem}.py`);
  };
  const isInScope = scopeOf(rubric, javascript);
  const isPaired = (path: string): boolean =>
    rubric.provided.includes(path) ? javascript.isCode(path) : isInScope(path) && !python.isCode(path);
  const roots = [rubric.reference, ...(rubric.starter ? [rubric.starter] : [])];
  const pairs = roots.flatMap((root) =>
    filesIn(root, [...rubric.files, ...rubric.provided])
      .filter(isPaired)
      .map((path) => [join(root, path), listed.get(path) ?? counterpart(path)]),
  );
  return Object.fromEntries(pairs);
}

function filesIn(root: string, patterns: string[]): string[] {
  return globSync(patterns, { cwd: root, expandDirectories: false, ignore: ['**/node_modules/**'] })
    .filter((path) => !isIgnored(path))
    .sort();
}
