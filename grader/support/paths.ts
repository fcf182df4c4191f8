import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds `package.json`, whether this code runs from source or from a bundle. */
export const PACKAGE_ROOT: string = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

/** The path of a bundle that runs as a process or thread of its own. `scripts/build.mjs` makes them. */
export function runtimeFile(name: string): string {
  return join(PACKAGE_ROOT, 'dist', name);
}

/** The names of the bundles that make up the command line, or a kit's copy of the grader. */
export function runtimeNames(part: 'cli' | 'kit'): string[] {
  return JSON.parse(readFileSync(runtimeFile('manifest.json'), 'utf8'))[part];
}

function findPackageRoot(folder: string): string {
  const parent = dirname(folder);
  return existsSync(join(folder, 'package.json')) || parent === folder ? folder : findPackageRoot(parent);
}

/** A path as the person at the terminal would type it. */
export function displayPath(path: string): string {
  return (isInside(process.cwd(), path) && relative(process.cwd(), path)) || path;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function entryAt(path: string): 'file' | 'folder' | undefined {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return 'folder';
    return stats.isFile() ? 'file' : undefined;
  } catch {
    return undefined;
  }
}
