import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { RUBRIC_FILE_NAME, type RubricFile, type WrittenVariant } from '../assignment/rubric/file.ts';
import { variantsOf } from '../assignment/rubric/variants.ts';
import { isBatchOutput, RECORD_FILE } from '../grade/batch-output.ts';
import { LANGUAGES } from '../languages/index.ts';
import { isCode } from '../languages/javascript/files.ts';
import { withImportsMoved } from '../languages/javascript/imports.ts';
import {
  type Criterion,
  languagesOf,
  type Rubric,
  type TestSelector,
  type Variant,
} from '../model/rubric.ts';
import { movedSettings } from '../model/settings.ts';
import { fileMatcher } from '../score/selectors.ts';
import { suiteName } from '../suites/runner/run.ts';
import { AssignmentError } from '../support/errors.ts';
import { displayPath, entryAt, isInside } from '../support/paths.ts';
import { MEGABYTE } from '../support/sizes.ts';
import { decodeText } from '../support/text.ts';
import { withIncludesMoved } from './includes.ts';

const MOST_MEGABYTES = 100;
const NOT_COPIED = [
  '**/node_modules/**',
  '**/.git/**',
  '**/.DS_Store',
  '*.zip',
  'out/**',
  ...Object.values(LANGUAGES).flatMap(({ litter = [] }) => litter.map((name) => `**/${name}/**`)),
];

/**
 * An assignment as the files of one folder, with `rubric.json` at its top: all of it, or only the absolute
 * paths in `chosen`. Parts that lay outside the rubric's folder move into it, and the paths that lead to
 * them are rewritten.
 */
export function assignmentFiles(rubric: Rubric, chosen?: string[]): Map<string, Buffer> {
  const homes = homesOf(rubric, chosen ?? []);
  const moved = (path: string): string | undefined => {
    const [from, to] = homes.find(([folder]) => isInside(folder, path)) ?? [];
    return from === undefined ? undefined : posix.join(to ?? '', relative(from, path).replaceAll(sep, '/'));
  };
  const copied = withoutClassResults(chosen ?? homes.flatMap(([folder]) => filesUnder(folder)));
  const files = new Map<string, Buffer>();
  let size = 0;
  for (const path of copied.filter((path) => path !== rubric.path).sort()) {
    size += statSync(path).size;
    if (size > MOST_MEGABYTES * MEGABYTE) {
      throw new AssignmentError(
        `With ${displayPath(path)}, the assignment is over ${MOST_MEGABYTES} MB. Keep only what it needs in its folders.`,
      );
    }
    const bytes = readFileSync(path);
    files.set(
      moved(path) as string,
      isCode(path) ? withImportsMoved(bytes, path, moved) : withIncludesMoved(path, bytes, moved),
    );
  }
  const ifCopied = (part: string | undefined): string | undefined =>
    part && copied.some((path) => isInside(part, path)) ? moved(part) : undefined;
  const { $schema: _, ...written } = JSON.parse(decodeText(readFileSync(rubric.path))) as RubricFile & {
    $schema?: string;
  };
  const foldersOf = ({ languageName, reference, starter, samples }: Rubric): object => {
    const folders = { reference: moved(reference), starter: ifCopied(starter), samples: ifCopied(samples) };
    return languageName === 'python' ? { python: { ...written.python, ...folders } } : folders;
  };
  const paths = {
    ...Object.assign({}, ...languagesOf(rubric).map(foldersOf)),
    suites: rubric.suites.map(moved),
    ...movedSettings(rubric, ifCopied),
    criteria: written.criteria.map((criterion, index) => {
      const { tests, config, faults, correct } = rubric.criteria[index] as Criterion;
      return {
        ...criterion,
        tests: selectorsMoved(rubric, tests, moved),
        config: config && moved(config),
        faults: variantsMoved(faults, moved) ?? criterion.faults,
        correct: variantsMoved(correct, moved) ?? criterion.correct,
      };
    }),
    hidden: selectorsMoved(rubric, rubric.hidden, moved),
  };
  return files.set(RUBRIC_FILE_NAME, Buffer.from(`${JSON.stringify({ ...written, ...paths }, null, 2)}\n`));
}

/** Spells out each variant, if the folder of any has moved. */
function variantsMoved(
  variants: Variant[] = [],
  moved: (path: string) => string | undefined,
): WrittenVariant[] | undefined {
  if (variants.every(({ id, folder }) => !folder || moved(folder) === id)) return undefined;
  return variants.map(({ id: _, ...variant }) => ({
    ...variant,
    folder: variant.folder && moved(variant.folder),
  }));
}

/** A selector whose suites have moved becomes one for each of them. */
function selectorsMoved(
  rubric: Rubric,
  selectors: TestSelector[] | undefined,
  moved: (path: string) => string | undefined,
): TestSelector[] | undefined {
  const suites = rubric.suites.map((path) => ({ suite: suiteName(rubric, path), file: moved(path) }));
  return selectors?.flatMap((selector) => {
    if (selector.file === undefined) return selector;
    const isSelected = fileMatcher(selector.file);
    const selected = suites.filter(({ suite }) => isSelected(suite));
    const hasMoved = selected.some(({ suite, file }) => suite !== file);
    return hasMoved ? selected.map(({ file }) => ({ ...selector, file })) : selector;
  });
}

function filesUnder(folder: string): string[] {
  return globSync('**', { cwd: folder, dot: true, ignore: NOT_COPIED }).map((name) => join(folder, name));
}

/** Leaves out the output folders of `batch`, which hold students' marks. */
function withoutClassResults(paths: string[]): string[] {
  const outputs = paths
    .filter((path) => basename(path) === RECORD_FILE)
    .map(dirname)
    .filter(isBatchOutput);
  return [...new Set(paths)].filter((path) => !outputs.some((folder) => isInside(folder, path)));
}

/** Each folder that holds a part of the assignment, with its place in the copy. */
function homesOf(
  {
    path,
    reference,
    starter,
    suites,
    samples,
    setup = [],
    replace = {},
    aliases = {},
    criteria,
    otherLanguages = [],
  }: Rubric,
  chosen: string[],
): [from: string, to: string][] {
  const homes: [string, string][] = [[dirname(path), '.']];
  const support = [
    ...setup,
    ...Object.entries(replace).flat(),
    ...criteria.flatMap(({ config }) => config ?? []),
    ...variantsOf({ criteria }).flatMap(({ folder }) => folder ?? []),
    ...chosen,
    ...Object.values(aliases),
  ];
  const parts = [
    [reference, 'reference'],
    [starter, 'starter'],
    ...otherLanguages.flatMap((other) => [
      [other.reference, `reference-${other.languageName}`],
      [other.starter, `starter-${other.languageName}`],
    ]),
    ...suites.map((suite, index) => [dirname(suite), `suites-${index + 1}`]),
    [samples && dirname(samples), 'samples'],
    ...otherLanguages.map((other) => [
      other.samples && dirname(other.samples),
      `samples-${other.languageName}`,
    ]),
    ...support.map((part, index) => [
      entryAt(part) === 'folder' ? part : dirname(part),
      `support-${index + 1}`,
    ]),
  ];
  for (const [folder, name = ''] of parts) {
    if (folder && !homes.some(([home]) => isInside(home, folder))) homes.push([folder, name]);
  }
  return homes;
}
