import { dirname, join } from 'node:path/posix';
import { groupBy } from '../../support/lists.ts';
import { CODE_EXTENSIONS, IMPLIED_EXTENSIONS, isCode } from './files.ts';

interface Index {
  exact: Set<string>;
  byFolded: Map<string, string[]>;
}

const indexes = new WeakMap<readonly string[], Index>();

/**
 * Finds the file that a relative import means, as Vitest would. Failing that, it accepts another script
 * extension, and then another letter case if only one file fits. The answer is always one of `paths`,
 * which is indexed on first use and so must not change afterwards.
 */
export function resolveModule(
  paths: readonly string[],
  importer: string,
  specifier: string,
): string | undefined {
  const target = importTarget(importer, specifier);
  if (target === undefined) return undefined;
  const index = indexOf(paths);
  const candidates = candidatesFor(target);
  const exact = candidates.find((candidate) => index.exact.has(candidate));
  if (exact !== undefined) return exact;
  const spellings = candidates.map((candidate) => index.byFolded.get(fold(candidate))).find(Boolean);
  return spellings?.length === 1 ? spellings[0] : undefined;
}

/** Where a relative import points, with a final `/` if it can only mean a folder. Never outside the root. */
export function importTarget(importer: string, specifier: string): string | undefined {
  if (!/^\.\.?(?:\/|$)/.test(specifier)) return undefined;
  const isFolder = /(?:^|\/)\.\.?$/.test(specifier);
  const target = join(dirname(importer), isFolder ? `${specifier}/` : specifier);
  return target.startsWith('../') ? undefined : target;
}

function candidatesFor(target: string): string[] {
  const folderIndex = join(target, 'index');
  const folderIndexes = IMPLIED_EXTENSIONS.map((extension) => folderIndex + extension);
  if (target.endsWith('/')) return folderIndexes;
  const stem = isCode(target) ? target.slice(0, target.lastIndexOf('.')) : target;
  return [
    target,
    target.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'),
    ...IMPLIED_EXTENSIONS.map((extension) => target + extension),
    ...folderIndexes,
    ...CODE_EXTENSIONS.map((extension) => stem + extension),
  ];
}

function indexOf(paths: readonly string[]): Index {
  let index = indexes.get(paths);
  if (!index) {
    const exact = new Set(paths);
    index = { exact, byFolded: groupBy([...exact], fold) };
    indexes.set(paths, index);
  }
  return index;
}

function fold(path: string): string {
  return path.normalize('NFC').toLowerCase();
}

/** Whether an import names this package, or something inside it. */
export function isPartOf(name: string, specifier: string): boolean {
  return specifier === name || specifier.startsWith(`${name}/`);
}
