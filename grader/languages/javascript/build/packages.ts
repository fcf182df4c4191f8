// Bundles the assignment's own copies of packages for the sandbox. A submission's `node_modules` is never read.

import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import type { Program } from '../../../model/program.ts';
import { AssignmentError, messageOf } from '../../../support/errors.ts';
import { isPartOf } from '../resolve.ts';

type Bundle = NonNullable<Program['packages']>;

/** How compiled code names a package, in either format. */
const IMPORTED = /\b(?:require|__vite_ssr_(?:dynamic_)?import__)\("([\w@][\w@./-]*)"/g;
/** So that a class with odd imports cannot grow the bundle without end. */
const MOST_SPECIFIERS = 500;

/**
 * Returns the function that bundles what a program imports of the `allowed` packages. They form one graph, so
 * that two packages share a third. Each loads only when it is imported, so one bundle serves a whole class.
 */
export function packageBundler(
  folder: string,
  allowed: readonly string[],
  always: readonly string[],
): (modules: Program['modules']) => Promise<Bundle | undefined> {
  let known = new Set<string>();
  let bundling: Promise<string> | undefined;
  return async (modules) => {
    const imported = importedBy(modules).filter(
      (specifier) => !specifier.includes('..') && allowed.some((name) => isPartOf(name, specifier)),
    );
    const wanted = [...new Set([...always, ...imported])].slice(0, MOST_SPECIFIERS);
    if (allowed.length === 0) return undefined;
    if (!bundling || wanted.some((specifier) => !known.has(specifier))) {
      known = new Set([...allowed, ...wanted, ...(known.size < MOST_SPECIFIERS ? known : [])]);
      bundling = bundle(folder, [...known], allowed);
    }
    const code = await bundling;
    return wanted.length === 0 ? undefined : { allowed: [...allowed], code };
  };
}

/** The packages that a program imports and may not. One may have worked for the student, as part of another. */
export function unlistedPackages(modules: Program['modules'], allowed: readonly string[]): string[] {
  const isListed = (specifier: string): boolean =>
    isBuiltin(specifier) || allowed.some((name) => isPartOf(name, specifier));
  return [...new Set(importedBy(modules))].filter((specifier) => !isListed(specifier));
}

function importedBy(modules: Program['modules']): string[] {
  return Object.values(modules)
    .flatMap((module) => ('code' in module ? [...module.code.matchAll(IMPORTED)] : []))
    .map(([, specifier = '']) => specifier);
}

/** CommonJS that exports a loader for each specifier. Only the `required` ones must exist. */
export async function bundle(
  folder: string,
  specifiers: string[],
  required: readonly string[],
): Promise<string> {
  const loaders = specifiers.map((specifier) => {
    const load = `return require(${JSON.stringify(specifier)});`;
    // Inside `try`, esbuild leaves a path that does not exist to fail when it is run.
    const body = required.includes(specifier) ? load : `try { ${load} } catch (error) { throw error; }`;
    return `${JSON.stringify(specifier)}() { ${body} }`;
  });
  try {
    const { outputFiles } = await build({
      stdin: { contents: `module.exports = { ${loaders.join(', ')} };`, resolveDir: folder },
      absWorkingDir: folder,
      bundle: true,
      write: false,
      platform: 'node',
      format: 'cjs',
      target: 'node20',
      minifyWhitespace: true,
      legalComments: 'none',
      define: { 'import.meta': '__importMeta', 'process.env.NODE_ENV': '"test"' },
      loader: { '.css': 'empty' },
      external: ['canvas'],
      plugins: [OWN_FILES],
      logLevel: 'silent',
    });
    return outputFiles[0]?.text ?? '';
  } catch (error) {
    const reason = messageOf(error)
      .replace(/^.*?ERROR: /s, '')
      .split('\n')[0];
    throw new AssignmentError(
      `The rubric's packages cannot be bundled: ${reason}. Run npm install in the rubric's folder. Native addons cannot be used.`,
    );
  }
}

/** jsdom and its parts find files of their own as they load, and in the sandbox there are none. */
const OWN_FILES: Plugin = {
  name: 'own-files',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/](?:jsdom|css-tree)[\\/]lib[\\/].*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8')
        .replace(/\bconst require = createRequire\(import\.meta\.url\);?/, '')
        .replace(/require\.resolve\(("\.[^"]*")\)/g, '$1')
        .replace(/fs\.readFileSync\(\s*path\.resolve\(__dirname, "([^"]*)"\)[^)]*\)/g, (_, file: string) =>
          JSON.stringify(readFileSync(resolve(dirname(path), file), 'utf8')),
        ),
    }));
  },
};
