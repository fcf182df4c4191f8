import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Plugin } from 'vite';
import { PACKAGE_ROOT } from '../model/paths.ts';
import type { Rubric } from '../model/rubric.ts';
import { HOOKS_KEY, RUNNER_MODULE } from './pass.ts';

const HOOKS = `globalThis[Symbol.for('${HOOKS_KEY}')]`;
const STAND_IN = '\0submission:';
const RUNNER = '\0rubricon-runner';
const FAST_CHECK = '\0rubricon-fast-check';

/**
 * Makes every import of one of `submissionPaths`, under the reference or the starter, mean the submission.
 * With `inProcess` it means the reference's own file instead.
 */
export function submissionPlugin(
  rubric: Rubric,
  submissionPaths: ReadonlySet<string>,
  inProcess: boolean,
): Plugin {
  const roots = [rubric.reference, ...(rubric.starter ? [rubric.starter] : [])];
  const inGrader = join(PACKAGE_ROOT, 'package.json');
  return {
    name: 'rubricon:submission',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (source.startsWith('\0')) return source;
      if (source.endsWith(RUNNER_MODULE)) return RUNNER;
      if (source === 'fast-check')
        return importer === FAST_CHECK ? this.resolve(source, inGrader) : FAST_CHECK;
      const resolved = importer && (await this.resolve(source, importer));
      if (!resolved) return null;
      const path = roots
        .map((root) => relative(root, resolved.id).replaceAll(sep, '/'))
        .find((candidate) => submissionPaths.has(candidate));
      if (path === undefined) return resolved;
      if (!inProcess) return `${STAND_IN}${path}.js`;
      const real = join(rubric.reference, path);
      return existsSync(real) ? this.resolve(real, importer) : resolved;
    },
    load(id) {
      if (id === RUNNER) return `export default ${HOOKS}.Runner;`;
      if (id === FAST_CHECK) return SEEDED_FAST_CHECK;
      if (!id.startsWith(STAND_IN)) return null;
      // The names that a submission exports are known only at run time, so they go straight on the module.
      const path = id.slice(STAND_IN.length, -'.js'.length);
      return `await ${HOOKS}.standIn(${JSON.stringify(path)}, __vite_ssr_exports__); export {};`;
    },
  };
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
