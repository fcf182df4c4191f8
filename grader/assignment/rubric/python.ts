// A rubric's `python` block, which makes a second rubric of it: the same suites and points, for work in Python.
import { basename, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { snakeCase } from '../../languages/python/names.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { WrittenPython } from './file.ts';
import type { Mistake } from './mistakes.ts';
import { resolvePaths, tidy } from './paths.ts';

type PythonPaths = Pick<Rubric, 'reference' | 'starter' | 'files' | 'provided' | 'play' | 'samples'>;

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
    ...(camelCase && paths.starter && rubric.starter && { suitesStarter: rubric.starter }),
    packages: [],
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

/** A file stands for the one that the rubric pairs it with, or else for the one with its name in snake_case. */
function pairModules(
  javascript: Rubric,
  written: WrittenPython,
  python: PythonPaths,
): Record<string, string> {
  const listed = new Map(Object.entries(written.modules ?? {}).map(([from, to]) => [tidy(from), tidy(to)]));
  const candidates = globSync('**/*.py', { cwd: python.reference }).sort();
  const own = candidates.filter((path) => !python.provided.includes(path));
  const counterpart = (path: string): string => {
    const stem = snakeCase(basename(path).replace(/\.\w+$/, '')).replaceAll('-', '_');
    const found = candidates.find((one) => basename(one) === `${stem}.py`);
    return found ?? (stem === 'index' && own.length === 1 ? (own[0] as string) : `${stem}.py`);
  };
  const roots = [javascript.reference, ...(javascript.starter ? [javascript.starter] : [])];
  const pairs = roots.flatMap((root) =>
    globSync([...javascript.files, ...javascript.provided], { cwd: root, ignore: ['**/node_modules/**'] })
      .filter((path) => !javascript.suites.includes(join(root, path)))
      .map((path) => [join(root, path), listed.get(path) ?? counterpart(path)]),
  );
  return Object.fromEntries(pairs);
}
