// Which files can change a test's verdict. A file too many costs a regrade; one too few, a stale mark.

import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isBatchOutput } from '../../grade/batch-output.ts';
import { languageOf } from '../../languages/index.ts';
import { SETTINGS_FILES, snapshotOf } from '../../languages/javascript/files.ts';
import { impliedFiles } from '../../languages/javascript/implied-files.ts';
import { followPaths } from '../../languages/javascript/imports.ts';
import { lintConfigs } from '../../languages/javascript/lint/config.ts';
import type { Rubric } from '../../model/rubric.ts';
import { entryAt, isInside } from '../../support/paths.ts';

/** The suites, their set-up and the lint configurations, with all that they import, their snapshots, and the settings and packages above them. */
export function suiteFiles(rubric: Rubric, skip: string[]): string[] {
  const { files, reachesFurther } = followPaths(
    [...rubric.suites, ...impliedFiles(rubric), ...lintConfigs(rubric).values()],
    rubric.aliases,
  );
  const folders = new Set([rubric.path, ...files].map((path) => dirname(path)));
  const neighbours = (
    reachesFurther ? [...folders].flatMap((folder) => filesUnder(folder, skip)) : []
  ).filter(
    (path) => !rubric.otherLanguages?.some((other) => isOnlyFor(other, path, [rubric.path, ...files])),
  );
  for (const folder of folders) folders.add(dirname(folder));
  const implied = [
    ...rubric.suites.map((suite) => join(snapshotOf(suite))),
    ...[...folders].flatMap((folder) => SETTINGS_FILES.map((name) => join(folder, name))),
  ].filter((path) => entryAt(path) === 'file');
  return [...new Set([...files, ...neighbours, ...implied])].filter((path) => path !== rubric.path).sort();
}

/** Whether a file is another language's code, or lies in a folder of that language's which holds nothing that is `used`. */
function isOnlyFor(other: Rubric, path: string, used: string[]): boolean {
  const roots = [other.reference, other.starter ?? other.reference].filter(
    (root) => !used.some((one) => isInside(root, one)),
  );
  return (
    languageOf(other).isCode(path) || path === other.samples || roots.some((root) => isInside(root, path))
  );
}

function filesUnder(folder: string, skip: string[]): string[] {
  if (isBatchOutput(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (skip.includes(path) || entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    return entry.isDirectory() ? filesUnder(path, skip) : entryAt(path) === 'file' ? [path] : [];
  });
}
