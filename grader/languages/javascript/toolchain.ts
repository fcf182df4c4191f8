import { dirname } from 'node:path';
import type { Rubric } from '../../model/rubric.ts';
import type { SourceFiles } from '../../model/source.ts';
import { AssignmentError, messageOf } from '../../support/errors.ts';
import { type Build, buildProgram } from './build/build.ts';

const bundles = new WeakMap<Rubric, Promise<[name: string, code: string][]>>();

/** Builds a submission, together with those of the rubric's packages that it mentions, and the files that it may read. */
export async function buildFor(
  rubric: Rubric,
  files: SourceFiles,
  readable: ReadonlyMap<string, Uint8Array>,
  originals: SourceFiles = files,
): Promise<Build> {
  const build = await buildProgram(files, originals);
  const encoded = [...readable].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]);
  if (encoded.length > 0) build.program.files = Object.fromEntries(encoded);
  if (rubric.packages.length === 0) return build;
  const bundling =
    bundles.get(rubric) ?? Promise.all(rubric.packages.map((name) => bundlePackage(rubric, name)));
  bundles.set(rubric, bundling);
  const sources = [...files.values()];
  const mentioned = (await bundling).filter(([name]) => sources.some((text) => text.includes(name)));
  return { ...build, program: { ...build.program, packages: Object.fromEntries(mentioned) } };
}

/** The package is the author's copy. A submission's own `node_modules` is never read. */
async function bundlePackage(rubric: Rubric, name: string): Promise<[string, string]> {
  const { build } = await import('esbuild');
  const resolveDir = dirname(rubric.path);
  try {
    const { outputFiles } = await build({
      stdin: { contents: `module.exports = require(${JSON.stringify(name)});`, resolveDir },
      absWorkingDir: resolveDir,
      bundle: true,
      write: false,
      platform: 'node',
      format: 'cjs',
      target: 'node20',
      define: { 'import.meta': '__importMeta' },
      logLevel: 'silent',
    });
    return [name, outputFiles[0]?.text ?? ''];
  } catch (error) {
    const reason = messageOf(error)
      .replace(/^.*?ERROR: /s, '')
      .split('\n')[0];
    throw new AssignmentError(
      `The rubric allows the package "${name}", but it cannot be bundled (${reason}). Run npm install for it in the rubric's folder. Native addons cannot be used.`,
    );
  }
}
