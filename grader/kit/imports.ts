import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parseSync } from 'oxc-parser';
import { isCode } from '../authoring/passages.ts';
import { AssignmentError } from '../model/errors.ts';
import { decodeText } from '../model/text.ts';

const ENDINGS = ['', '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.json', '/index.ts', '/index.js'];

/** Follows the public suites' imports, and lists the packages. Refuses a file that students would lack. */
export function importedPackages(starter: ReadonlyMap<string, Buffer>, suites: string[]): string[] {
  const packages = new Set<string>();
  const reached = new Set(suites);
  for (const path of reached) {
    const bytes = starter.get(path);
    if (!bytes)
      throw new AssignmentError(`The starter's ${path} is in a folder that kits leave out. Move it.`);
    for (const specifier of isCode(path) ? specifiersIn(path, decodeText(bytes)) : []) {
      if (!/^[./]/.test(specifier)) {
        if (!isBuiltin(specifier)) packages.add(specifier);
        continue;
      }
      const base = posix.join(posix.dirname(path), specifier.replace(/\?.*/, ''));
      const found = [...ENDINGS.map((ending) => base + ending), base.replace(/js$/, 'ts')]
        .map(posix.normalize)
        .find((file) => starter.has(file));
      if (!found) {
        throw new AssignmentError(
          `The starter's ${path} imports "${specifier}", which students would not have. Put that file, or a stub of it, in the starter, and import it from there.`,
        );
      }
      reached.add(found);
    }
  }
  return [...packages];
}

function specifiersIn(path: string, text: string): string[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(path, text).module;
  return [
    ...staticImports
      .filter(({ entries }) => entries.length === 0 || entries.some(({ isType }) => !isType))
      .map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports
      .flatMap(({ entries }) => entries)
      .flatMap(({ moduleRequest, isType }) => (moduleRequest && !isType ? moduleRequest.value : [])),
    ...dynamicImports.flatMap(
      ({ moduleRequest: { start, end } }) => /^['"]([^'"]+)['"]$/.exec(text.slice(start, end))?.[1] ?? [],
    ),
  ];
}
