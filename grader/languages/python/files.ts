// Python's kinds of file, and where its imports lead. An import is written as it is in the code: `board`, `.rules`.
import { posix } from 'node:path';

const TEST_OR_CONFIGURATION = /(?:^|\/)(?:test_[^/]*|[^/]*_tests?|tests?|conftest|setup|noxfile)\.py$/i;

export function isSource(path: string): boolean {
  return /\.py$/i.test(path);
}

export function isTestOrConfiguration(path: string): boolean {
  return TEST_OR_CONFIGURATION.test(path);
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
  const stems = [importTarget(importer, specifier), specifier.replaceAll('.', '/')];
  return stems.flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`]).find((path) => paths.includes(path));
}

/** A script finds a plain import beside itself. Each dot after the first goes up a folder. */
export function importTarget(importer: string, specifier: string): string | undefined {
  const [, dots = '', name = ''] = /^(\.*)(.*)$/s.exec(specifier) ?? [];
  const up = '../'.repeat(Math.max(dots.length - 1, 0));
  const target = posix.join(posix.dirname(importer), up, name.replaceAll('.', '/'));
  return target.startsWith('..') ? undefined : target;
}

export function likelyFile(target: string): string {
  return `${target}.py`;
}
