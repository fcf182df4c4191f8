// A rubric's `python` block, which makes a second rubric of it: the same suites and points, for work in Python.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { isIgnored } from '../../intake/ignored.ts';
import { scopeOf } from '../../intake/scope.ts';
import { LANGUAGES } from '../../languages/index.ts';
import { snakeCase } from '../../languages/python/names.ts';
import { spellingsIn, translateProse } from '../../languages/python/prose.ts';
import type { Criterion, Rubric } from '../../model/rubric.ts';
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
  const modules = camelCase ? pairModules(rubric, written, paths) : {};
  const spellings = camelCase ? spellingsFor(paths, modules) : {};
  const translation = { modules, names, spellings, errors, returns, camelCase };
  const inOwnWords = ({ title, hint }: Criterion): Partial<Criterion> => ({
    title: translateProse(title, translation),
    ...(hint && { hint: translateProse(hint, translation) }),
  });
  return {
    ...rubric,
    ...paths,
    ...(camelCase && paths.starter && rubric.starter && { suitesStarter: rubric.starter }),
    languageName: 'python',
    ...(camelCase && { suitesProjects: [...(rubric.starter ? [rubric.starter] : []), rubric.reference] }),
    packages: [],
    scripts: undefined,
    criteria: rubric.criteria.map((criterion) => ({
      ...criterion,
      ...(camelCase && inOwnWords(criterion)),
      ...written.criteria?.[criterion.id],
    })),
    translation,
  };
}

/** The names in the starter and its handout, which students have seen, and the names of the paired files. */
function spellingsFor(
  { starter, reference }: PythonPaths,
  modules: Record<string, string>,
): Record<string, string> {
  const root = starter ?? reference;
  const paths = filesIn(root, ['**/*.{py,md}']).map((path) => join(root, path));
  const given = starter ? paths.map((path) => basename(path)) : [];
  const files = Object.entries(modules)
    .map(([from, to]) => [basename(from), basename(to)] as const)
    .filter(([, to]) => given.includes(to));
  return { ...spellingsIn(paths.map((path) => readFileSync(path, 'utf8'))), ...Object.fromEntries(files) };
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
