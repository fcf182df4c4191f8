import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Plugin } from 'vite';
import { applyAlias } from '../../languages/javascript/aliases.ts';
import type { Rubric } from '../../model/rubric.ts';
import { PACKAGE_ROOT } from '../../support/paths.ts';
import { type AuthoredFile, authoredFinder, textRefusal } from '../authored-files.ts';
import { HOOKS_KEY, RUNNER_MODULE } from '../messages.ts';

const HOOKS = `globalThis[Symbol.for('${HOOKS_KEY}')]`;
const STAND_IN = '\0submission:';
const REFUSAL = '\0rubricon-refusal:';
const STYLE = '\0rubricon-style';
const SCRIPT = '\0rubricon-script:';
/** What a suite imports its runner by, once `transform` has renamed Node's. */
const RUNNER_PACKAGES = {
  vitest: undefined,
  jest: '@jest/globals',
  mocha: 'mocha',
  'node:test': 'node_test',
};
const RUNNER = '\0rubricon-runner';
const FAST_CHECK = '\0rubricon-fast-check';
/** With one of these, Vite gives something other than the module. Any other query asks for a fresh copy. */
const ASKS_FOR_TEXT = /[?&](?:raw|inline|url|worker|sharedworker)\b/;

/**
 * Makes every import of one of the `authored` files mean the submission, so that Vite never opens one.
 * With `inProcess` it means the reference's own file instead.
 */
export function submissionPlugin(rubric: Rubric, authored: AuthoredFile[], inProcess: boolean): Plugin {
  const find = authoredFinder(authored);
  const inGrader = join(PACKAGE_ROOT, 'package.json');
  return {
    name: 'rubricon:submission',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (source.startsWith('\0')) return source;
      if (source.endsWith(RUNNER_MODULE)) return RUNNER;
      if (source === 'fast-check')
        return importer === FAST_CHECK ? this.resolve(source, inGrader) : FAST_CHECK;
      if (source === RUNNER_PACKAGES[rubric.runner ?? 'vitest']) return STYLE;
      const isOwn = !importer?.includes('node_modules');
      const resolved = await this.resolve(isOwn ? applyAlias(rubric.aliases, source) : source, importer);
      if (!resolved) return null;
      const replacement = rubric.replace?.[resolved.id];
      if (replacement) return replacement;
      const [, location = '', query = ''] = /^([^?#]*)(.*)$/s.exec(resolved.id) ?? [];
      const file = find(resolved.id) ?? find(location);
      if (!file) return resolved;
      if (inProcess) {
        const { location } = authored.find(({ path }) => path === file.path) ?? file;
        return file.isScript ? virtualId(SCRIPT, [location]) : location + query;
      }
      if (!ASKS_FOR_TEXT.test(query)) return virtualId(STAND_IN, [file.path, query]);
      if (file.isProvided) return resolved;
      return virtualId(REFUSAL, [textRefusal(file.path), placeOfImport(rubric, importer, source)]);
    },
    // Vitest loads Node's own modules without asking any plugin.
    transform(code, id) {
      if (rubric.runner !== 'node:test' || id.includes('\0')) return null;
      const renamed = code.replace(
        /(\bfrom\s*|\bimport\(\s*)(['"])node:test\2/g,
        `$1$2${RUNNER_PACKAGES['node:test']}$2`,
      );
      return { code: renamed, map: null };
    },
    load(id) {
      if (id === RUNNER) return `export default ${HOOKS}.Runner;`;
      if (id === FAST_CHECK) return SEEDED_FAST_CHECK;
      if (id.startsWith(REFUSAL)) return `${HOOKS}.refuse(...${argumentsIn(REFUSAL, id)}); export {};`;
      if (id === STYLE) return exportingAll(`${HOOKS}.runnerModule()`);
      if (id.startsWith(SCRIPT)) return exportingAll(`require(...${argumentsIn(SCRIPT, id)})`);
      if (!id.startsWith(STAND_IN)) return null;
      // Vitest asks for a mocked module's real self with a query of its own.
      const isOriginal = id.includes('?');
      // The names that a submission exports are known only at run time, so they go straight on the module.
      return `await ${HOOKS}.standIn(...${argumentsIn(STAND_IN, id)}, ${isOriginal}, __vite_ssr_exports__); export {};`;
    },
  };
}

/** The path in the submission of the file that a module's id stands in for. */
export function standInPath(id: string): string | undefined {
  const at = id.indexOf(STAND_IN.slice(1));
  return at < 0 ? undefined : JSON.parse(argumentsIn(STAND_IN.slice(1), id.slice(at)))[0];
}

function exportingAll(expression: string): string {
  return `const all = ${expression}; __vite_ssr_exportAll__({ ...all }); export default all;`;
}

/** Vite and Vitest both rewrite ids that look like paths or queries, so the arguments are encoded. */
function virtualId(prefix: string, values: (string | undefined)[]): string {
  return `${prefix}${Buffer.from(JSON.stringify(values)).toString('hex')}.js`;
}

function argumentsIn(prefix: string, id: string): string {
  return Buffer.from(id.slice(prefix.length), 'hex').toString();
}

function placeOfImport(rubric: Rubric, importer: string | undefined, source: string): string | undefined {
  try {
    const lines = readFileSync(importer ?? '', 'utf8').split('\n');
    const query = ASKS_FOR_TEXT.exec(source)?.[0].slice(1) ?? source;
    const line = [source, query]
      .map((text) => lines.findIndex((one) => one.includes(text)))
      .find((at) => at >= 0);
    return `${relative(dirname(rubric.path), importer ?? '').replaceAll(sep, '/')}:${(line ?? 0) + 1}`;
  } catch {
    // A computed import names no importer on disk. The suite is named in its place.
    return undefined;
  }
}

/** Every student meets the same generated cases, and the trace learns where each case begins. */
const SEEDED_FAST_CHECK = `
import real from 'fast-check';
export * from 'fast-check';
export function configureGlobal(given) {
  const beforeEach = () => (${HOOKS}.beginRun(), given.beforeEach?.());
  real.configureGlobal({ seed: 1, ...given, ...(given.asyncBeforeEach ? {} : { beforeEach }) });
}
export const resetConfigureGlobal = () => configureGlobal({});
export default { ...real, configureGlobal, resetConfigureGlobal };
resetConfigureGlobal();
`;
