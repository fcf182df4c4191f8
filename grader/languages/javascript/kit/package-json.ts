import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { type BakedAssignment, KIT_FOLDER, PRISTINE_FOLDER } from '../../../model/kit.ts';
import type { Rubric, SuiteSettings } from '../../../model/rubric.ts';
import { movedSettings } from '../../../model/settings.ts';
import { AssignmentError, messageOf } from '../../../support/errors.ts';
import { PACKAGE_ROOT, runtimeFile } from '../../../support/paths.ts';
import { lintPackages } from '../authoring/installed-packages.ts';
import { isTypeScript } from '../files.ts';
import { DISK, followImports, packageName, parseCode, treeOf } from '../imports.ts';
import { impliedPackages, pageSetup } from '../page/setup.ts';

type Table = Record<string, string>;
type Manifest = Partial<Record<'dependencies' | 'devDependencies' | 'scripts' | 'engines', Table>> & {
  name?: string;
  type?: string;
  version?: string;
  packageManager?: string;
  devEngines?: object;
};

/** What is run, by its paths from the starter. */
type Runnable = SuiteSettings &
  Pick<BakedAssignment, 'suites'> &
  Partial<Pick<BakedAssignment, 'criteria' | 'translation'>>;

/** The grader finds these at run time, where the bundler cannot see it. */
const RESOLVED_LATE = ['esbuild', 'oxc-parser', 'vite', 'vitest'];
const ON_THIS_DISK = /^(?:file:|link:|workspace:|[./])/;

/** What npm knows the kit's own folder as. It is linked, and never fetched. */
const CHECKER = 'kit-checker';
/** What `npm init` writes as a project's test script. */
const NO_TEST_SCRIPT = /no test specified/;

export function usesVitest({ runner = 'vitest' }: Rubric): boolean {
  return runner === 'vitest';
}

/** The kit's package.json, on top of the starter's own if it has one. */
export function packageJson(
  rubric: Rubric,
  written: string | undefined,
  imported: string[],
  baked: Runnable = { suites: [] },
): Manifest & { private: true } {
  const grader = readJson<Manifest>(join(PACKAGE_ROOT, 'package.json'));
  // Students use npm, with no lock file. A field that asks for a package manager would stop it, or the workflow.
  const { dependencies, devDependencies, scripts, packageManager, devEngines, ...fields } =
    parseWritten(written);
  const listed = Object.fromEntries(
    Object.entries({ ...dependencies, ...devDependencies }).filter(
      ([name, range]) => name !== grader.name && !ON_THIS_DISK.test(range),
    ),
  );
  const { runner } = rubric;
  const supplied = usesVitest(rubric) ? graderRanges() : {};
  const needed = [
    ...imported.filter((name) => name !== '@jest/globals'),
    ...(runner === 'jest' || runner === 'mocha' ? [runner] : []),
  ];
  const hasTypes =
    !baked.translation &&
    usesVitest(rubric) &&
    [...baked.suites, ...rubric.criteria.flatMap(({ files = [] }) => files)].some(isTypeScript);
  const ranges = {
    ...(hasTypes && tableOf(['typescript'], (name) => supplied[name] as string)),
    ...listed,
    ...tableOf(needed, (name) => supplied[name] ?? listed[name] ?? installedVersion(rubric, name)),
    ...tableOf([...rubric.packages, ...lintPackages(rubric), ...impliedPackages(rubric)], (name) =>
      installedVersion(rubric, name),
    ),
    ...(usesVitest(rubric) ? checkerPackages(rubric) : { [CHECKER]: `file:${KIT_FOLDER}` }),
  };
  // Only the kit's own grader can lead the suites to work in another language.
  const commands = [
    ...(baked.translation ? ['test'] : []),
    'check',
    ...(rubric.play ? ['play'] : []),
    'submit',
  ];
  return {
    name:
      rubric.title
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join('-') ?? 'assignment',
    type: moduleType(rubric, written !== undefined),
    ...fields,
    private: true,
    engines: grader.engines,
    scripts: {
      ...(hasTypes && { typecheck: 'tsc --noEmit' }),
      ...(!baked.translation && scripts),
      test: testScript(baked, scripts?.test),
      ...tableOf(commands, (name) => `node ${KIT_FOLDER}/dist/kit.js ${name}`),
    },
    devDependencies: Object.fromEntries(Object.entries(ranges).sort(([a], [b]) => a.localeCompare(b, 'en'))),
  };
}

/** Beside another runner the check has packages of its own, so that the course keeps its versions of any that both use. */
export function checkerPackageJson(rubric: Rubric): object {
  return {
    private: true,
    type: 'module',
    ...(!usesVitest(rubric) && { name: CHECKER, version: '1.0.0', dependencies: checkerPackages(rubric) }),
  };
}

function checkerPackages(rubric: Rubric): Table {
  const { criteria } = rubric;
  const jsdom = pageSetup(rubric)?.entries.jsdom;
  const ranges = graderRanges();
  const names = [
    ...readJson<string[]>(runtimeFile('kit-packages.json')),
    ...RESOLVED_LATE,
    '@types/node',
    ...(criteria.some(({ kind }) => kind === 'typecheck') ? ['typescript'] : []),
    // The course has no jsdom that will do.
    ...(jsdom && jsdom === createRequire(import.meta.url).resolve('jsdom') ? ['jsdom'] : []),
  ];
  return tableOf(names, (name) => ranges[name] as string);
}

function graderRanges(): Table {
  const { dependencies, devDependencies } = readJson<Manifest>(join(PACKAGE_ROOT, 'package.json'));
  return { '@types/node': devDependencies?.['@types/node'] as string, ...dependencies };
}

/** For a starter whose package.json names no type, or that has none. */
function moduleType(rubric: Rubric, hasManifest: boolean): string | undefined {
  const { starter = rubric.reference } = rubric;
  // Vitest runs either kind of file in either kind of project, so there only the work can tell.
  if (usesVitest(rubric)) return isCommonJs(rubric) ? undefined : 'module';
  if (hasManifest) return undefined;
  const above = createRequire(join(starter, 'package.json')).resolve.paths('any') ?? [];
  const nearest = above.map((folder) => join(folder, '..', 'package.json')).find(existsSync);
  return nearest && readJson<Manifest>(nearest).type;
}

function isCommonJs({ reference, files }: Rubric): boolean {
  return globSync(files, { cwd: reference, absolute: true, ignore: ['**/node_modules/**'] })
    .filter((path) => path.endsWith('.js'))
    .map((path) => ({ path, text: DISK.read(path) }))
    .some(
      ({ path, text }) =>
        /\b(?:exports|require)\b/.test(text) && !parseCode(path, text).module.hasModuleSyntax,
    );
}

/** The course's own script stays, unless the runner is Vitest, of which the kit has its own version. */
function testScript(
  { runner = 'vitest', suites, setup = [], criteria = [] }: Runnable,
  written: string | undefined,
): string {
  // Double quotes are the only ones that both cmd.exe and sh take.
  if (runner === 'vitest') return `vitest --exclude "${KIT_FOLDER}/**"`;
  if (written && !NO_TEST_SCRIPT.test(written)) return written;
  const [command, setupOption] = {
    jest: ['jest', '--setupFilesAfterEnv'],
    mocha: ['mocha', '--require'],
    'node:test': ['node --test', '--import'],
  }[runner];
  const options = setup.filter((path) => !path.startsWith('../')).map((path) => `${setupOption}="./${path}"`);
  const paths = [...new Set([...suites, ...criteria.flatMap(({ files = [] }) => files)])];
  // Jest finds its suites itself, and would take their names for more set-up files.
  return [command, ...options, ...(runner === 'jest' ? [] : paths.map((path) => `"${path}"`))].join(' ');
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

/** Follows the imports of all that the check runs, and lists the packages. Refuses a file that students would lack. */
export function importedPackages(
  starter: ReadonlyMap<string, Buffer>,
  { suites, setup = [], replace = {}, criteria = [], aliases }: Runnable,
): string[] {
  const placed = (path: string): string => posix.join(PRISTINE_FOLDER, path);
  const absent = suites.find((path) => !starter.has(path));
  if (absent)
    throw new AssignmentError(`The starter's ${absent} is in a folder that kits leave out. Move it.`);
  const entries = [
    ...suites,
    ...setup,
    ...Object.values(replace),
    ...criteria.flatMap(({ config }) => config ?? []),
    ...criteria.flatMap(({ files = [] }) => files.filter((path) => starter.has(path))),
  ];
  const tree = treeOf(new Map([...starter].map(([path, bytes]) => [placed(path), bytes])));
  const { packages, missing } = followImports(entries.map(placed), {
    ...tree,
    ...movedSettings({ aliases }, placed),
  });
  if (missing[0]) {
    const { importer, specifier } = missing[0];
    throw new AssignmentError(
      `The starter's ${posix.relative(PRISTINE_FOLDER, importer)} imports "${specifier}", which students would not have. Put that file, or a stub of it, in the starter, and import it from there.`,
    );
  }
  return [...packages];
}
