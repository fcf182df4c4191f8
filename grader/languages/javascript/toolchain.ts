import { dirname, posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Toolchain } from '../../model/language.ts';
import { SUBMISSION_ROOT } from '../../model/program.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { SourceFiles } from '../../model/source.ts';
import { AssignmentError, messageOf } from '../../support/errors.ts';
import { once } from '../../support/once.ts';
import { isInside } from '../../support/paths.ts';
import { buildProgram } from './build/build.ts';
import { judgeLint, proveLint } from './lint/findings.ts';
import { structureChecker } from './structure/structure.ts';
import { judgeTypes } from './typecheck/findings.ts';
import { checkTypes } from './typecheck/tsc.ts';

/** Compiled JSX imports this, though the student never wrote its name. */
const JSX_RUNTIME = 'react/jsx-runtime';

export function openToolchain(rubric: Rubric, starter: SourceFiles): Toolchain {
  const bundles = once(() => Promise.all(rubric.packages.map((name) => bundlePackage(rubric, name))));
  const jsxRuntime = once(() => bundlePackage(rubric, JSX_RUNTIME));
  const aliases = aliasesInSubmission(rubric);
  const isScript = picomatch(rubric.scripts ?? [], { nocase: true });
  const prepareStructure = structureChecker(rubric, starter);
  return {
    checkTypes: (files) => checkTypes(files, rubric.packages),
    prove: (reference) => proveLint(rubric, reference),
    async inspect(files) {
      const { instrumented, judge } = await prepareStructure(files);
      return {
        instrumented,
        findings: async (run, plan) =>
          new Map([
            ...judge(run, plan),
            ...(await judgeTypes(rubric, files, run)),
            ...(await judgeLint(rubric, files, run)),
          ]),
      };
    },
    async build({ files, instrumented = files, readable }) {
      const { program, locate } = await buildProgram(instrumented, files);
      const sources = [...files.values()];
      const mentioned = (await bundles()).filter(([name]) => sources.some((text) => text.includes(name)));
      const usesJsx = Object.values(program.modules).some(
        (module) => 'code' in module && module.code.includes(JSX_RUNTIME),
      );
      if (usesJsx && rubric.packages.includes('react')) mentioned.push(await jsxRuntime());
      const encoded = [...readable].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]);
      return {
        program: {
          ...program,
          packages: Object.fromEntries(mentioned),
          files: Object.fromEntries(encoded),
          aliases,
          scripts: [...files.keys()].filter((path) => isScript(path)),
        },
        locate,
      };
    },
  };
}

function aliasesInSubmission({
  aliases = {},
  reference,
  starter = reference,
}: Rubric): Record<string, string> {
  const inside = Object.entries(aliases).flatMap(([name, target]) => {
    const root = [reference, starter].find((folder) => isInside(folder, target));
    return root ? [[name, posix.join(SUBMISSION_ROOT, relative(root, target).replaceAll(sep, '/'))]] : [];
  });
  return Object.fromEntries(inside);
}

/** The package is the author's copy. A submission's own `node_modules` is never read. */
export async function bundlePackage(rubric: Pick<Rubric, 'path'>, name: string): Promise<[string, string]> {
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
