import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { KIT_FOLDER } from '../../../model/kit.ts';
import type { Rubric } from '../../../model/rubric.ts';
import { AssignmentError, messageOf } from '../../../support/errors.ts';
import { PACKAGE_ROOT, runtimeFile } from '../../../support/paths.ts';
import { followImports, packageName, treeOf } from '../imports.ts';

type Table = Record<string, string>;
type Manifest = Partial<Record<'dependencies' | 'devDependencies' | 'scripts' | 'engines', Table>> & {
  name?: string;
  version?: string;
  packageManager?: string;
  devEngines?: object;
};

/** The grader finds these at run time, where the bundler cannot see it. */
const RESOLVED_LATE = ['esbuild', 'oxc-parser', 'vite', 'vitest'];
const ON_THIS_DISK = /^(?:file:|link:|workspace:|[./])/;

/** The kit's package.json, on top of the starter's own if it has one. */
export function packageJson(rubric: Rubric, written: string | undefined, imported: string[]): object {
  const grader = readJson<Manifest>(join(PACKAGE_ROOT, 'package.json'));
  // Students use npm, with no lock file. A field that asks for a package manager would stop it, or the workflow.
  const { dependencies, devDependencies, scripts, packageManager, devEngines, ...fields } =
    parseWritten(written);
  const listed = Object.fromEntries(
    Object.entries({ ...dependencies, ...devDependencies }).filter(
      ([name, range]) => name !== grader.name && !ON_THIS_DISK.test(range),
    ),
  );
  const graderRanges = { ...grader.devDependencies, ...grader.dependencies };
  const forGrader = [
    ...readJson<string[]>(runtimeFile('kit-packages.json')),
    ...RESOLVED_LATE,
    '@types/node',
    ...(rubric.criteria.some(({ kind }) => kind === 'typecheck') ? ['typescript'] : []),
  ];
  const ranges = {
    ...listed,
    ...tableOf(imported, (name) => graderRanges[name] ?? listed[name] ?? installedVersion(rubric, name)),
    ...tableOf(rubric.packages, (name) => installedVersion(rubric, name)),
    ...tableOf(forGrader, (name) => graderRanges[name] as string),
  };
  const commands = ['check', ...(rubric.play ? ['play'] : []), 'submit'];
  return {
    name:
      rubric.title
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join('-') ?? 'assignment',
    type: 'module',
    ...fields,
    private: true,
    engines: grader.engines,
    scripts: {
      ...scripts,
      // Double quotes are the only ones that both cmd.exe and sh take.
      test: `vitest --exclude "${KIT_FOLDER}/**"`,
      ...tableOf(commands, (name) => `node ${KIT_FOLDER}/dist/kit.js ${name}`),
    },
    devDependencies: Object.fromEntries(Object.entries(ranges).sort(([a], [b]) => a.localeCompare(b, 'en'))),
  };
}

function parseWritten(text = '{}'): Manifest {
  try {
    return { ...JSON.parse(text) };
  } catch (error) {
    throw new AssignmentError(
      `The starter's package.json is not JSON (${messageOf(error)}). Mend or remove it.`,
    );
  }
}

/** A subpath, such as `lodash/fp`, counts as its package. */
function tableOf(specifiers: string[], entryFor: (name: string) => string): Table {
  return Object.fromEntries(specifiers.map(packageName).map((name) => [name, entryFor(name)]));
}

/** Students get the very version that the instructor's run will use. */
function installedVersion({ path, starter }: Rubric, name: string): string {
  const manifest = [path, ...(starter ? [join(starter, 'package.json')] : [])]
    .flatMap((from) => createRequire(from).resolve.paths(name) ?? [])
    .map((folder) => join(folder, name, 'package.json'))
    .find(existsSync);
  const version = manifest && readJson<Manifest>(manifest).version;
  if (version) return version;
  throw new AssignmentError(
    `The kit needs the package "${name}", which is not installed. Run npm install for it in the rubric's folder.`,
  );
}

function readJson<T>(path: string): T {
  return JSON.parse(readFileSync(path, 'utf8')) as T;
}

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
