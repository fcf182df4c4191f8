import { dirname, posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Build, Sources, Toolchain } from '../../model/language.ts';
import { SUBMISSION_ROOT } from '../../model/program.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { SourceFiles } from '../../model/source.ts';
import { once } from '../../support/once.ts';
import { isInside } from '../../support/paths.ts';
import { findPackage } from './authoring/installed-packages.ts';
import { buildProgram } from './build/build.ts';
import { bundle, packageBundler, unlistedPackages } from './build/packages.ts';
import { isMarkup, syntaxOf } from './files.ts';
import { packageName } from './imports.ts';
import { judgeLint, proveLint } from './lint/findings.ts';
import { pageSetup } from './page/setup.ts';
import { structureChecker } from './structure/structure.ts';
import { judgeTypes } from './typecheck/findings.ts';
import { checkTypes } from './typecheck/tsc.ts';

const MOST_IDLE = 50;

export function openToolchain(rubric: Rubric, starter: SourceFiles): Toolchain {
  const pages = pageSetup(rubric);
  const { shared = [], entries = {} } = pages ?? {};
  const allowed = new Set([...rubric.packages, ...shared.filter((name) => name === 'react-dom')]);
  const packagesFor = packageBundler(dirname(rubric.path), [...allowed], shared);
  const domLibraries = once(() => bundleDomLibraries(entries));
  const aliases = aliasesInSubmission(rubric);
  const isScript = picomatch(rubric.scripts ?? [], { nocase: true });
  const prepareStructure = structureChecker(rubric, starter);
  return {
    checkTypes: (files) => checkTypes(files, rubric.packages),
    prove: (reference) => proveLint(rubric, reference),
    outline: async (files) =>
      (await import('./suspects/outline.ts')).outlineSource(files, rubric.provided, starter),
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
    build,
  };

  async function build({ files, instrumented = files, readable }: Sources): Promise<Build> {
    const { program, locate } = await buildProgram(instrumented, files);
    const texts = [...files]
      .filter(([path]) => isMarkup(path) || (pages && syntaxOf(path) === 'js'))
      .map(([path, written]) => [path, { written, running: instrumented.get(path) ?? written }]);
    const unlisted = unlistedPackages(program.modules, [...allowed, ...Object.keys(aliases)]);
    const encoded = [...readable].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]);
    return {
      program: {
        ...program,
        packages: await packagesFor(program.modules),
        idle: unlisted
          .slice(0, MOST_IDLE)
          .filter((name) => findPackage(packageName(name), dirname(rubric.path))),
        dom: await domLibraries(),
        texts: Object.fromEntries(texts),
        files: Object.fromEntries(encoded),
        aliases,
        scripts: [...files.keys()].filter((path) => isScript(path)),
      },
      locate,
      unlisted,
      async watchLoops(secondsFor) {
        const { withWatchedLoops } = await import('./build/loops.ts');
        const { watched, loops } = await withWatchedLoops(instrumented, files, secondsFor);
        return { build: await build({ files, instrumented: watched, readable }), loops };
      },
    };
  }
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

async function bundleDomLibraries(entries: Record<string, string>): Promise<Record<string, string>> {
  const bundles = Object.entries(entries).map(async ([name, entry]) => [
    name,
    await bundle(dirname(entry), [entry], [entry]),
  ]);
  return Object.fromEntries(await Promise.all(bundles));
}
