import { AssignmentError } from '../../../support/errors.ts';
import { followImports, treeOf } from '../imports.ts';

/** Follows the public suites' imports, and lists the packages. Refuses a file that students would lack. */
export function importedPackages(starter: ReadonlyMap<string, Buffer>, suites: string[]): string[] {
  const absent = suites.find((path) => !starter.has(path));
  if (absent)
    throw new AssignmentError(`The starter's ${absent} is in a folder that kits leave out. Move it.`);
  const { packages, missing } = followImports(suites, treeOf(starter));
  if (missing[0]) {
    const { importer, specifier } = missing[0];
    throw new AssignmentError(
      `The starter's ${importer} imports "${specifier}", which students would not have. Put that file, or a stub of it, in the starter, and import it from there.`,
    );
  }
  return [...packages];
}
