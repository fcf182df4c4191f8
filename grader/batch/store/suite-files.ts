// Which files can change a test's verdict. A file too many costs a regrade; one too few, a stale mark.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isBatchOutput } from '../../grade/batch-output.ts';
import type { Rubric } from '../../model/rubric.ts';

const CODE = /\.[cm]?[jt]sx?$/;
const RELATIVE_PATH = /['"`](\.\.?(?:\/[^'"`\n?]*)?)['"`?]/g;
const ENDINGS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.tsx', '.jsx', '.json'];
/** Code with any of these may reach files that it does not name. */
const REACHES_FURTHER =
  /['"](?:(?:node:)?(?:fs|fs\/promises|module|child_process)|#[^'"\s]+)['"]|\bimport\.meta\.glob|\bimport\(\s*[^'"\s]|toMatchFileSnapshot/;
const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json'];

/** The suites with all that they import, their snapshots, and the settings and packages above them. */
export function suiteFiles(rubric: Rubric, skip: string[]): string[] {
  const files = new Set(rubric.suites);
  let reachesFurther = false;
  for (const path of files) {
    const text = CODE.test(path) ? readFileSync(path, 'utf8') : '';
    reachesFurther ||= REACHES_FURTHER.test(text);
    for (const [, specifier = ''] of text.matchAll(RELATIVE_PATH)) {
      for (const file of filesMeantBy(resolve(dirname(path), specifier))) files.add(file);
    }
  }
  const folders = new Set([rubric.path, ...files].map((path) => dirname(path)));
  const neighbours = reachesFurther ? [...folders].flatMap((folder) => filesUnder(folder, skip)) : [];
  for (const folder of folders) folders.add(dirname(folder));
  const implied = [
    ...rubric.suites.map((suite) => join(dirname(suite), '__snapshots__', `${basename(suite)}.snap`)),
    ...[...folders].flatMap((folder) => SETTINGS.map((name) => join(folder, name))),
  ].filter(isFile);
  return [...new Set([...files, ...neighbours, ...implied])].filter((path) => path !== rubric.path).sort();
}

function filesMeantBy(path: string): string[] {
  const completed = ENDINGS.flatMap((ending) => [path + ending, join(path, `index${ending}`)]);
  return [path, path.replace(/js(x?)$/, 'ts$1'), ...completed].filter(isFile);
}

function filesUnder(folder: string, skip: string[]): string[] {
  if (isBatchOutput(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (skip.includes(path) || entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    return entry.isDirectory() ? filesUnder(path, skip) : isFile(path) ? [path] : [];
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
