import { relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Language } from '../model/language.ts';
import type { Rubric } from '../model/rubric.ts';

const TEST_FOLDER = /^(?:tests?|specs?)\/|(?:^|\/)__(?:tests|mocks|snapshots)__\//i;

/**
 * Tells whether the rubric's `files` take a path. A broad glob never takes suites, tests or a tool's
 * configuration. A test file or folder that `files` spells out is taken, unless it is a suite.
 */
export function scopeOf(
  rubric: Rubric,
  language: Language,
  { nocase = false } = {},
): (path: string) => boolean {
  const included = rubric.files.filter((pattern) => !pattern.startsWith('!'));
  const excluded = rubric.files.filter((pattern) => pattern.startsWith('!')).map((glob) => glob.slice(1));
  const matches = picomatch(included, { nocase, ignore: excluded });
  const roots = rubric.starter ? [rubric.reference, rubric.starter] : [rubric.reference];
  const assignmentFiles = new Set(
    roots.flatMap((root) =>
      [rubric.path, ...rubric.suites].map((path) => relative(root, path).replaceAll(sep, '/')),
    ),
  );
  const takesTestFolder = included.some((pattern) => isInTestFolder(pattern));
  return (path) => {
    if (assignmentFiles.has(path)) return false;
    if (included.includes(path)) return true;
    return (
      !language.isTestOrConfiguration(path) && (takesTestFolder || !isInTestFolder(path)) && matches(path)
    );
  };
}

export function isInTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path);
}
