import { realpathSync } from 'node:fs';
import { posix, relative, resolve, sep, win32 } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import type { Rubric } from '../../model/rubric.ts';
import { displayPath, entryAt } from '../../support/paths.ts';
import type { RubricFile } from './file.ts';
import { asJson, type FieldPath, type Mistake } from './mistakes.ts';

type PathFields = Pick<
  Rubric,
  | 'reference'
  | 'starter'
  | 'files'
  | 'provided'
  | 'play'
  | 'suites'
  | 'samples'
  | 'setup'
  | 'aliases'
  | 'replace'
  | 'scripts'
>;
type Report = (field: FieldPath, written: unknown, but: string) => void;

/** Finds on the disk what a rubric names. Fields that are absent or malformed are passed over. */
export function resolvePaths(
  file: Partial<RubricFile>,
  folder: string,
): { paths: PathFields; configs: (string | undefined)[]; mistakes: Mistake[] } {
  const mistakes: Mistake[] = [];
  const report: Report = (field, written, but) => {
    mistakes.push({ field, problem: `is ${asJson(written)}, but ${but}` });
  };
  const locate = (field: FieldPath, written: string | undefined, wanted: Entry): string | undefined => {
    if (written === undefined) return undefined;
    const path = resolve(folder, tidy(written));
    if (entryAt(path) === wanted) return realpathSync(path);
    report(field, written, `it must name a ${wanted}, and there is none at ${displayPath(path)}`);
    return undefined;
  };
  const reference = locate(['reference'], file.reference, 'folder');
  const starter = locate(['starter'], file.starter, 'folder');
  const samples = locate(['samples'], file.samples, 'file');
  const suites = expand('suites', file.suites ?? [], folder, report).map((path) => realpathSync(path));
  const paths = {
    reference: reference ?? folder,
    ...(starter && { starter }),
    ...resolveInReference(file, reference, report),
    suites: [...new Set(suites)],
    ...(samples && { samples }),
    ...resolveSettings(file, folder, report),
  };
  const configs = (file.criteria ?? []).map(({ config }, index) =>
    locate(['criteria', index, 'config'], config, 'file'),
  );
  return { paths, configs, mistakes };
}

function resolveSettings(
  { setup, aliases, replace, scripts }: Partial<RubricFile>,
  folder: string,
  report: Report,
): Pick<Rubric, 'setup' | 'aliases' | 'replace' | 'scripts'> {
  const locate = (field: Mistake['field'], written: string): string => {
    const path = resolve(folder, tidy(written));
    if (entryAt(path)) return realpathSync(path);
    report(field, written, `there is nothing at ${displayPath(path)}`);
    return path;
  };
  const mapped = (
    name: string,
    written: Record<string, string>,
    keyOf: (key: string) => string,
  ): Record<string, string> =>
    Object.fromEntries(Object.entries(written).map(([key, path]) => [keyOf(key), locate([name, key], path)]));
  return {
    ...(setup && { setup: expand('setup', setup, folder, report).map((path) => realpathSync(path)) }),
    ...(aliases && { aliases: mapped('aliases', aliases, (key) => key.replace(/\/$/, '')) }),
    ...(replace && { replace: mapped('replace', replace, (key) => locate(['replace', key], key)) }),
    ...(scripts && staysInRoot('scripts', scripts, report) && { scripts: scripts.map(tidy) }),
  };
}

function resolveInReference(
  file: Partial<RubricFile>,
  reference: string | undefined,
  report: Report,
): Pick<Rubric, 'files' | 'provided' | 'play'> {
  const files = (file.files ?? []).map(tidy);
  const filesStay = staysInRoot('files', file.files ?? [], report);
  const providedStay = staysInRoot('provided', file.provided ?? [], report);
  if (reference === undefined) return { files, provided: [] };
  // One glob may well match nothing here, such as `*.js` beside a reference in TypeScript.
  if (filesStay && files.length > 0 && glob(files, reference).length === 0) {
    report(['files'], file.files, `it must match a file in the reference, ${displayPath(reference)}`);
  }
  if (!providedStay) return { files, provided: [] };
  const provided = expand('provided', file.provided ?? [], reference, report).map((path) =>
    relative(reference, path).replaceAll(sep, '/'),
  );
  const play = file.play && tidy(file.play);
  if (play && !provided.includes(play)) {
    report(['play'], file.play, 'it must be one of the "provided" files, as a path from the reference');
  }
  return { files, provided, ...(play && { play }) };
}

function staysInRoot(name: string, patterns: string[], report: Report): boolean {
  const leaves = (pattern: string): boolean => win32.isAbsolute(pattern) || /^\.\.(\/|$)/.test(tidy(pattern));
  patterns.forEach((pattern, index) => {
    if (leaves(pattern)) report([name, index], pattern, 'it must be a relative path inside a submission');
  });
  return !patterns.some(leaves);
}

/** Absolute paths, in the order of the patterns. A pattern that starts with `!` leaves files out. */
function expand(
  name: 'suites' | 'provided' | 'setup',
  patterns: string[],
  folder: string,
  report: Report,
): string[] {
  const exclusions = patterns.filter((pattern) => pattern.startsWith('!')).map(tidy);
  const paths = patterns.flatMap((written, index) => {
    if (written.startsWith('!')) return [];
    const pattern = tidy(written);
    const path = resolve(folder, pattern);
    const entry = entryAt(path);
    if (entry === 'file') return [path];
    if (entry === 'folder') {
      const example = posix.join(pattern, name === 'suites' ? '*.test.ts' : '**');
      report(
        [name, index],
        written,
        `that is a folder, so name its files with a glob such as ${asJson(example)}`,
      );
      return [];
    }
    const matches = glob([pattern, ...exclusions], folder);
    const sought = isDynamicPattern(pattern)
      ? `match a file, and matches none from ${displayPath(folder)}`
      : `name a file, and there is none at ${displayPath(path)}`;
    if (matches.length === 0) report([name, index], written, `it must ${sought}`);
    return matches;
  });
  return [...new Set(paths)];
}

function glob(patterns: string[], cwd: string): string[] {
  const options = { cwd, expandDirectories: false, ignore: ['**/node_modules/**'] };
  return globSync(patterns, options)
    .sort()
    .map((path) => resolve(cwd, path));
}

/** Accepts `.\src\game.ts` for `src/game.ts`, so that a rubric written on Windows works anywhere. */
export function tidy(written: string): string {
  if (written.startsWith('!')) return `!${tidy(written.replace(/^!+/, ''))}`;
  return posix.normalize(written.trim().replaceAll('\\', '/'));
}

type Entry = 'file' | 'folder';
