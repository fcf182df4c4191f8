import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { transform } from 'esbuild';
import type { Plugin } from 'vite';
import { applyAlias } from '../../languages/javascript/aliases.ts';
import { isMarkup, syntaxOf } from '../../languages/javascript/files.ts';
import { isPartOf } from '../../languages/javascript/resolve.ts';
import type { Rubric } from '../../model/rubric.ts';
import { PACKAGE_ROOT } from '../../support/paths.ts';
import { authoredFinder, textRefusal } from '../authored-files.ts';
import { HOOKS_KEY, RUNNER_MODULE, type WorkerSetup } from '../messages.ts';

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
const PACKAGE = '\0rubricon-package:';
const TEXT = '\0rubricon-text:';
const RUNNER = '\0rubricon-runner';
const FAST_CHECK = '\0rubricon-fast-check';
const OPTIONS_LAST = /[})]\s*,\s*\{\s*(?:timeout|retry|repeats|sequential|concurrent|skip|shuffle)\b/;
/** With one of these, Vite gives something other than the module. Any other query asks for a fresh copy. */
const ASKS_FOR_TEXT = /[?&](?:raw|inline|url|worker|sharedworker)\b/;

/**
 * Makes every import of one of the `authored` files mean the submission, so that Vite never opens one.
 * With `inProcess` it means the reference's own file instead.
 */
export function submissionPlugin(
  rubric: Rubric,
  { authored, inProcess, pages }: Pick<WorkerSetup, 'authored' | 'inProcess' | 'pages'>,
): Plugin {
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
      // These must be the same to the suite as to Testing Library, which loads them through `require`.
      const required = ['jsdom', 'happy-dom', '@testing-library', ...(pages?.shared ?? [])];
      if (pages && required.some((name) => isPartOf(name, source)))
        return virtualId(PACKAGE, [
          source.replace(/(?<=jest-dom)\/(?:vitest|jest-globals)$/, ''),
          rubric.path,
        ]);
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
      if (isMarkup(file.path) || (pages && syntaxOf(file.path) === 'js')) return virtualId(TEXT, [file.path]);
      return virtualId(REFUSAL, [textRefusal(file.path), placeOfImport(rubric, importer, source)]);
    },
    // Vitest loads Node's own modules without asking any plugin.
    async transform(code, id) {
      if (id.includes('\0')) return null;
      // Courses keep JSX in `.js` files, and their own settings for it are not read.
      const hasJsx =
        pages && /\.(?:jsx?|tsx)$/.test(id) && !id.includes('node_modules') && /<\/|\/>/.test(code);
      const older = OPTIONS_LAST.test(code) && (await import('./older-syntax.ts')).withOptionsFirst(id, code);
      if (hasJsx) {
        const loader = id.endsWith('.tsx') ? 'tsx' : 'jsx';
        return transform(older ? older.code : code, {
          loader,
          jsx: 'automatic',
          sourcemap: 'external',
          sourcefile: id,
        });
      }
      if (older && rubric.runner !== 'node:test') return older;
      if (rubric.runner !== 'node:test') return null;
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
      if (id.startsWith(TEXT)) return `export default ${HOOKS}.readText(...${argumentsIn(TEXT, id)});`;
      if (id.startsWith(PACKAGE))
        return exportingLazily(`${HOOKS}.requirePackage(...${argumentsIn(PACKAGE, id)})`);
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

function exportingLazily(expression: string): string {
  return `const all = ${expression};
    for (const name of Object.keys(all)) if (name !== 'default') __vite_ssr_exportName__(name, () => all[name]);
    export default all.__esModule && 'default' in all ? all.default : all;`;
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
