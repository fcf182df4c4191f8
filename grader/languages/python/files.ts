// Python's kinds of file, and where its imports lead. An import is written as it is in the code: `board`, `.rules`.
import { posix } from 'node:path';
import { STANDARD_MODULES } from './standard-modules.ts';

const TEST_OR_CONFIGURATION =
  /(?:^|\/)(?:test_[^/]*|(?:[^/]*[_ -])?(?:unit_?)?test(?:s|er)?|conftest|setup|noxfile)\.py$/i;
/** As in `GameTester.py`. The capital keeps `contest.py` out. */
const CAMEL_CASE_TEST = /[a-z\d]Test(?:s|er)?\.py$/;

export function isSource(path: string): boolean {
  return /\.py$/i.test(path);
}

export function isTestOrConfiguration(path: string): boolean {
  return TEST_OR_CONFIGURATION.test(path) || CAMEL_CASE_TEST.test(path);
}

export function whyNotSource(path: string): string | undefined {
  if (/\.ipynb$/i.test(path))
    return 'is a Jupyter notebook, which the tests cannot import. Export it as a Python script, and hand in the .py file.';
  if (/\.pyc$/i.test(path)) return 'is compiled Python. Hand in the .py file that it was made from.';
  return undefined;
}

export function fileKey(path: string): string {
  return path.toLowerCase();
}

export function resolveImport(
  paths: readonly string[],
  importer: string,
  specifier: string,
): string | undefined {
  const stems = [
    importTarget(importer, specifier),
    specifier.startsWith('.') ? undefined : specifier.replaceAll('.', '/'),
  ];
  return stems
    .flatMap((stem) => (stem === undefined ? [] : [posix.join(stem, '__init__.py'), `${stem}.py`]))
    .find((path) => paths.includes(path));
}

/** A script finds a plain import beside itself. Each dot after the first goes up a folder. */
export function importTarget(importer: string, specifier: string): string | undefined {
  const [, dots = '', name = ''] = /^(\.*)(.*)$/s.exec(specifier) ?? [];
  const up = '../'.repeat(Math.max(dots.length - 1, 0));
  const target = posix.join(posix.dirname(importer), up, name.replaceAll('.', '/'));
  return target.startsWith('..') ? undefined : target;
}

/** `random` is Python's own, and `rules.board` is a name inside rules.py if there is such a file. */
export function needsNoFile(paths: readonly string[], importer: string, specifier: string): boolean {
  if (STANDARD_MODULES.has(specifier.split('.')[0] ?? '')) return true;
  const parent = /^(.*[^.])\.[^.]+$/.exec(specifier)?.[1];
  const file = parent && resolveImport(paths, importer, parent);
  return Boolean(file) && !file?.endsWith('__init__.py');
}

export function likelyFile(target: string): string {
  return `${target}.py`;
}
