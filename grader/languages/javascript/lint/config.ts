import { basename, dirname, join } from 'node:path';
import type { Criterion, Rubric } from '../../../model/rubric.ts';
import { AssignmentError } from '../../../support/errors.ts';
import { displayPath, entryAt } from '../../../support/paths.ts';

/** In the order in which ESLint looks for them. */
const NAMES = [
  ...['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `eslint.config.${extension}`),
  ...['.js', '.cjs', '.yaml', '.yml', '.json', ''].map((extension) => `.eslintrc${extension}`),
];

/** The absolute path of each `lint` criterion's ESLint configuration, by the criterion's id. */
export function lintConfigs(rubric: Rubric): Map<string, string> {
  const criteria = rubric.criteria.filter(({ kind }) => kind === 'lint');
  return new Map(criteria.map((criterion) => [criterion.id, configOf(rubric, criterion)]));
}

/** Whether a configuration has the form that ESLint 8 used by default. */
export function isEslintrc(config: string): boolean {
  return basename(config).includes('eslintrc');
}

function configOf({ path, starter, reference }: Rubric, { id, config }: Criterion): string {
  const folders = [...(starter ? [starter] : []), reference, dirname(path)];
  const found =
    config ??
    folders
      .flatMap((folder) => NAMES.map((name) => join(folder, name)))
      .find((one) => entryAt(one) === 'file');
  if (found) return found;
  throw new AssignmentError(
    `${displayPath(path)}: the "lint" line "${id}" has no ESLint configuration. Put eslint.config.js in the starter, in the reference or beside the rubric, or name the file under the line's "config".`,
  );
}
