// The npm packages that an adopted assignment needs.
import { isBuiltin } from 'node:module';
import { dirname, join, posix } from 'node:path';
import type { Obstacle, Project } from '../../../model/adoption.ts';
import { findPackage, placePackages } from '../authoring/installed-packages.ts';
import { bundle } from '../build/packages.ts';
import { packageName } from '../imports.ts';
import type { Code } from './code.ts';
import { parseJson } from './config.ts';
import { fields, list } from './settings.ts';

/** Rubricon supplies these itself. */
const SUPPLIED = /^(?:vitest|@jest\/globals|mocha|fast-check)$/;
/** Courses often list their tools among the dependencies. */
const TOOL =
  /^@types\/|^(?:expect|should|ts-node|react-scripts|tsx|nodemon|nyc|c8)$|jest|mocha|chai|sinon|vite|babel|eslint|prettier|typescript|jsdom|webpack|test/;

/** React's tools install these, so students find that they work, and use them. One that is absent is left out. */
const REACT_HABITS = ['uuid', 'nanoid', 'prop-types'];

export interface Use {
  name: string;
  /** The file that imports it. */
  from: string;
}

export function packagesOf(modules: Code[]): Use[] {
  return modules.flatMap(({ path, packages }) =>
    [...packages.keys()]
      .filter((name) => !isBuiltin(name) && !SUPPLIED.test(packageName(name)))
      .map((name) => ({ name, from: path })),
  );
}

export function missingPackage(project: Project, modules: Code[]): Obstacle | undefined {
  for (const code of modules) {
    // A mock may stand for a package that is not there.
    const missing = packagesOf([code]).find(
      (use) => !isInstalled(project, use) && !/\bvirtual:\s*true/.test(code.text),
    );
    if (!missing) continue;
    const message = `The package "${packageName(missing.name)}" is not installed. Run npm install in the project.`;
    return { file: code.path, line: code.packages.get(missing.name) ?? 1, message };
  }
  return undefined;
}

/** What the work imports, and the project's other dependencies, which a student may choose to use. */
export async function allowedPackages(project: Project, work: Code[], folders: string[]): Promise<Use[]> {
  const listed = folders.flatMap((folder) => {
    const from = posix.join(folder, 'package.json');
    const { dependencies, devDependencies } = parseJson(project.files.get(from));
    // JSX needs React, though no line may import it.
    const names = [
      ...Object.keys(fields(dependencies)),
      ...('react' in fields(devDependencies) ? ['react'] : []),
      ...('react' in { ...fields(dependencies), ...fields(devDependencies) } ? REACT_HABITS : []),
    ];
    return names.filter((name) => !TOOL.test(name)).map((name) => ({ name, from }));
  });
  const uses = [...new Map([...listed, ...packagesOf(work)].map((use) => [use.name, use])).values()];
  // One that cannot be bundled would stop all grading. The tests may well mock it.
  const outcomes = await Promise.allSettled(
    uses.map(({ name, from }) => bundle(homeOf(project, from), [name], [name])),
  );
  return uses.filter((_, index) => outcomes[index]?.status === 'fulfilled');
}

/** The installed folders of these packages and of all that they need, by their places in a new `node_modules`. */
export function installedCopies(project: Project, uses: Use[]): Map<string, string> {
  // Vite reads the tsconfig.json above each file that it compiles.
  const bases = [...project.files]
    .filter(([path]) => /(?:^|\/)tsconfig[^/]*\.json$/.test(path))
    .flatMap(([from, bytes]) =>
      list(parseJson(bytes).extends)
        .filter((name) => !name.startsWith('.'))
        .map((name) => ({ name, from })),
    );
  return placePackages(
    [...uses, ...bases].map(({ name, from }) => ({ name: packageName(name), from: homeOf(project, from) })),
  );
}

function isInstalled(project: Project, { name, from }: Use): boolean {
  return findPackage(packageName(name), homeOf(project, from)) !== undefined;
}

function homeOf(project: Project, file: string): string {
  return dirname(join(project.folder, file));
}
