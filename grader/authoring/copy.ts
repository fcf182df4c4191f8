import { readFileSync, statSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { isBatchOutput, RECORD_FILE } from '../grade/batch-output.ts';
import { isCode } from '../languages/javascript/files.ts';
import { AssignmentError } from '../model/errors.ts';
import { MEGABYTE } from '../model/limits.ts';
import type { Rubric } from '../model/rubric.ts';
import { decodeText } from '../model/text.ts';
import { RUBRIC_FILE_NAME, type RubricFile } from '../rubric/file.ts';
import { displayPath, isInside } from '../rubric/mistakes.ts';

const MOST_MEGABYTES = 100;
const RELATIVE_IMPORT = /((?:\bfrom|\bimport|\bmock)\s*\(?\s*['"])(\.\.?\/[^'"\n]*)/g;
const NOT_COPIED = ['**/node_modules/**', '**/.git/**', '**/.DS_Store', '*.zip', 'out/**'];

/**
 * A whole assignment as the files of one folder, with `rubric.json` at its top. Parts that lay outside the
 * rubric's folder move into it, and the paths that lead to them are rewritten.
 */
export function assignmentFiles(rubric: Rubric): Map<string, Buffer> {
  const homes = homesOf(rubric);
  const moved = (path: string): string | undefined => {
    const [from, to] = homes.find(([folder]) => folder === path || isInside(folder, path)) ?? [];
    return from === undefined ? undefined : posix.join(to ?? '', relative(from, path).replaceAll(sep, '/'));
  };
  const files = new Map<string, Buffer>();
  let size = 0;
  for (const [folder] of homes) {
    const names = globSync('**', { cwd: folder, dot: true, ignore: NOT_COPIED }).sort();
    for (const name of withoutClassResults(folder, names)) {
      const path = join(folder, name);
      size += statSync(path).size;
      if (size > MOST_MEGABYTES * MEGABYTE) {
        throw new AssignmentError(
          `${displayPath(folder)} holds over ${MOST_MEGABYTES} MB. Keep only the assignment in it.`,
        );
      }
      const bytes = readFileSync(path);
      if (path !== rubric.path)
        files.set(moved(path) as string, isCode(path) ? withImportsMoved(bytes, path, moved) : bytes);
    }
  }
  const { $schema: _, ...written } = JSON.parse(decodeText(readFileSync(rubric.path))) as RubricFile & {
    $schema?: string;
  };
  const paths = {
    reference: moved(rubric.reference),
    starter: rubric.starter && moved(rubric.starter),
    samples: rubric.samples && moved(rubric.samples),
    suites: rubric.suites.map(moved),
  };
  return files.set(RUBRIC_FILE_NAME, Buffer.from(`${JSON.stringify({ ...written, ...paths }, null, 2)}\n`));
}

/** Leaves out the output folders of `batch`, which hold students' marks. */
function withoutClassResults(root: string, names: string[]): string[] {
  const outputs = names
    .filter((name) => name.endsWith(`/${RECORD_FILE}`))
    .map((name) => `${posix.dirname(name)}/`)
    .filter((folder) => isBatchOutput(join(root, folder)));
  return names.filter((name) => !outputs.some((folder) => name.startsWith(folder)));
}

/** Each folder that holds a part of the assignment, with its place in the copy. */
function homesOf({ path, reference, starter, suites, samples }: Rubric): [from: string, to: string][] {
  const homes: [string, string][] = [[dirname(path), '.']];
  const parts = [
    [reference, 'reference'],
    [starter, 'starter'],
    ...suites.map((suite, index) => [dirname(suite), `suites-${index + 1}`]),
    [samples && dirname(samples), 'samples'],
  ];
  for (const [folder, name = ''] of parts) {
    if (folder && !homes.some(([home]) => home === folder || isInside(home, folder)))
      homes.push([folder, name]);
  }
  return homes;
}

function withImportsMoved(bytes: Buffer, path: string, moved: (path: string) => string | undefined): Buffer {
  const text = bytes.toString();
  const here = posix.dirname(moved(path) as string);
  const rewritten = text.replace(RELATIVE_IMPORT, (whole, opening: string, specifier: string) => {
    const target = moved(resolve(dirname(path), specifier));
    if (target === undefined || posix.join(here, specifier) === target) return whole;
    const route = posix.relative(here, target);
    return opening + (route.startsWith('.') ? route : `./${route}`);
  });
  return rewritten === text ? bytes : Buffer.from(rewritten);
}
