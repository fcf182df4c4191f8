import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Rubric } from '../../../model/rubric.ts';
import { AssignmentError } from '../../../support/errors.ts';
import { PACKAGE_ROOT } from '../../../support/paths.ts';
import { decodeText } from '../../../support/text.ts';
import { followImports, packageName, treeOf } from '../imports.ts';
import { isEslintrc, lintConfigs } from '../lint/config.ts';
import { impliedPackages } from '../page/setup.ts';

interface Manifest {
  name: string;
  version: string;
  type?: string;
  engines?: Record<string, string>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

/** The grader's `package.json`, with each dependency held to the version that is installed here. */
export function graderManifest(): string {
  const { name, version, type, engines, dependencies = {} } = readManifest(PACKAGE_ROOT);
  const pinned = Object.entries(dependencies).map(([dependency, range]) => {
    const folder = findPackage(dependency, PACKAGE_ROOT);
    return [dependency, folder ? readManifest(folder).version : range];
  });
  const manifest = { name, version, private: true, type, engines, dependencies: Object.fromEntries(pinned) };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/**
 * A `node_modules` with the packages that the rubric allows or the assignment imports. They are the author's
 * own copies: a registry might give a different package, or a stranger's, for the same name.
 */
export function packageFiles(rubric: Rubric, assignment: ReadonlyMap<string, Buffer>): Map<string, Buffer> {
  const home = dirname(rubric.path);
  const allowed = rubric.packages.map(packageName);
  const missing = allowed.find((name) => !findPackage(name, home));
  if (missing) {
    throw new AssignmentError(
      `The rubric allows the package "${missing}", but it is not installed. Run npm install for it in the rubric's folder.`,
    );
  }
  const wanted = [
    ...allowed,
    ...importedPackages(rubric, assignment),
    ...lintPackages(rubric),
    ...impliedPackages(rubric),
  ];
  const files = new Map<string, Buffer>();
  for (const [place, folder] of placePackages(wanted.map((name) => ({ name, from: home })))) {
    for (const name of globSync('**', { cwd: folder, ignore: ['node_modules/**'] }).sort())
      files.set(`${place}/${name}`, readFileSync(join(folder, name)));
  }
  return files;
}

/** ESLint, and its installed plugins, parsers and shared configurations, which an eslintrc names only in strings. */
export function lintPackages(rubric: Rubric): string[] {
  const names = [...lintConfigs(rubric).values()].flatMap((config) => {
    const folder = findPackage('eslint', dirname(config));
    if (!folder || !isEslintrc(config)) return [];
    return globSync(
      [
        'eslint-{config,plugin,import-resolver}-*',
        '@*/eslint-{config,plugin,parser}*',
        '@typescript-eslint/parser',
      ],
      {
        cwd: dirname(folder),
        onlyDirectories: true,
        expandDirectories: false,
      },
    ).map(packageName);
  });
  return lintConfigs(rubric).size > 0 ? ['eslint', ...names] : [];
}

/** Leaves out those that the grader supplies to a suite. */
function importedPackages({ runner = 'vitest' }: Rubric, assignment: ReadonlyMap<string, Buffer>): string[] {
  const { name: grader, dependencies = {} } = readManifest(PACKAGE_ROOT);
  const supplied = runner === 'vitest' ? Object.keys(dependencies) : ['@jest/globals', 'mocha'];
  return [...followImports(assignment.keys(), treeOf(assignment)).packages]
    .map(packageName)
    .filter((name) => ![grader, ...supplied].includes(name));
}

/** Each installed folder by its place in the copy. A second version of a package nests, as under npm. */
export function placePackages(wanted: { name: string; from: string }[]): Map<string, string> {
  const places = new Map<string, string>();
  const queue = wanted.map((one) => ({ ...one, owners: [''] }));
  for (const { name, from, owners } of queue) {
    const folder = findPackage(name, from);
    const visible = owners.map((owner) => places.get(`${owner}node_modules/${name}`)).find(Boolean);
    if (!folder || folder === visible) continue;
    // There is room at the top for only the first of two versions that are asked for.
    if (visible && owners.length === 1) continue;
    const above = visible ? owners : [''];
    const place = `${above[0]}node_modules/${name}`;
    places.set(place, folder);
    const { dependencies, peerDependencies } = readManifest(folder);
    for (const needed of Object.keys({ ...dependencies, ...peerDependencies }))
      queue.push({ name: needed, from: folder, owners: [`${place}/`, ...above] });
  }
  return places;
}

export function findPackage(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(join(folder, 'package.json'))) return realpathSync(folder);
  return dirname(from) === from ? undefined : findPackage(name, dirname(from));
}

function readManifest(folder: string): Manifest {
  return JSON.parse(decodeText(readFileSync(join(folder, 'package.json'))));
}
