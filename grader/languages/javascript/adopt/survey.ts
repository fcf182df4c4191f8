// Finds out how a project is tested, without running a test.

import { basename, posix } from 'node:path';
import type { Obstacle, Project, Survey } from '../../../model/adoption.ts';
import type { DomLibrary, RunnerName } from '../../../model/rubric.ts';
import { groupBy } from '../../../support/lists.ts';
import { decodeText } from '../../../support/text.ts';
import { isMarkup } from '../files.ts';
import { findAnswers, looksLikeAnswer } from './answers.ts';
import { type Code, type Codebase, openCodebase } from './code.ts';
import { DOM_PACKAGE, environmentOf, usesPage } from './environment.ts';
import { dataNear, divideFiles, type Reach, reachOf } from './ownership.ts';
import { allowedPackages, installedCopies, missingPackage, packagesOf } from './packages.ts';
import { isSettingsFile, readSettings, type Settings } from './settings.ts';
import { evaluatesText, needsOldTools, writeStandIn } from './stand-in.ts';
import {
  findSuites,
  implicitSetup,
  isInTestFolder,
  isNamedAsTest,
  isWritten,
  OTHER_RUNNER,
  runnerOf,
} from './suites.ts';

/** No suite imports these, and any that the project has are copied. */
const PAGE_PACKAGES = ['jsdom', 'jest-environment-jsdom', 'happy-dom', 'react-dom'];

/** A suite, with all that it leads to. */
interface Found extends Reach {
  path: string;
  settings: Settings;
  setup: string[];
  runner: RunnerName;
  /** The helpers that read a script and evaluate it. */
  evaluators: Code[];
  /** The suite and its helpers, as they are when grading. */
  modules: Code[];
  /** The page that its tests need, if it does not make its own. */
  environment?: DomLibrary;
  /** The HTML files that its tests look at. */
  pages: string[];
}

export function holdsSuites(paths: Iterable<string>): boolean {
  return [...paths].some((path) => isWritten(path) && isNamedAsTest(path));
}

export async function surveyProject(given: Project): Promise<Survey> {
  const settingsOf = await readAllSettings(given);
  const everySetting = [...new Set([...given.files.keys()].map(settingsOf))];
  const aliases: Record<string, string> = Object.assign(
    {},
    ...everySetting.map((one) => one.aliases).reverse(),
  );
  const { answers, staffOnly, paths } = setAnswersAside(
    given,
    openCodebase(given.files, aliases),
    settingsOf,
  );
  // An answer may import more than its stub does.
  const solved = [...answers].map(([path, answer]) => [path, given.files.get(answer) as Buffer] as const);
  const project = { ...given, files: new Map([...given.files].filter(([path]) => !staffOnly.has(path))) };
  const codebase = openCodebase(project.files, aliases);
  const asSolved = openCodebase(new Map([...project.files, ...solved]), aliases);

  const all = paths.map((path) => follow(project, codebase, path, settingsOf(path), paths));
  const [commonest] = [...groupBy(all, (suite) => suite.runner).values()].sort((a, b) => b.length - a.length);
  const runner = commonest?.[0].runner ?? 'vitest';
  const judged = all.map((suite) => ({ suite, obstacle: obstacleTo(project, codebase, suite, runner) }));
  const suites = judged.flatMap(({ suite, obstacle }) => (obstacle ? [] : suite));
  for (const suite of suites) suite.tested = [...new Set([...suite.tested, ...asSolved.reach(suite.tested)])];

  const { owned, provided: shared } = divideFiles(codebase, suites, project, (path) =>
    settingsOf(path).excludes(path),
  );
  const provided = [
    ...new Set([...shared, ...suites.flatMap((suite) => dataPassedBy(codebase, suite))]),
  ].filter((path) => !owned.includes(path));
  const settings = [...new Set(suites.map((suite) => suite.settings))];
  const tested = [...new Set(suites.flatMap((suite) => suite.tested))];
  const allowed = await allowedPackages(
    project,
    [...tested.map(asSolved.read), ...tested.map(codebase.read)],
    settings.map(({ folder }) => folder),
  );
  const setupUses = settings.flatMap(({ setupPackages, folder }) =>
    setupPackages.map((name) => ({ name, from: posix.join(folder, 'package.json') })),
  );
  const environment = suites.find((suite) => suite.environment)?.environment;
  const forPages =
    suites.some(({ modules }) => usesPage(modules)) || environment
      ? settings.flatMap(({ folder }) =>
          PAGE_PACKAGES.map((name) => ({ name, from: posix.join(folder, 'package.json') })),
        )
      : [];
  const timeout = Math.max(0, ...settings.map((one) => one.timeoutMilliseconds ?? 0));
  const usedAliases = Object.entries(aliases).filter(([name]) =>
    [...tested, ...suites.flatMap(({ path, helpers }) => [path, ...helpers])].some((path) =>
      codebase.read(path).text.includes(name),
    ),
  );
  return {
    title: titleOf(project),
    runner,
    environment,
    suites: suites.map(({ path, helpers, data, tested }) => ({
      path,
      needs: [...helpers, ...data],
      work: tested.filter((one) => owned.includes(one)),
      declared: codebase.read(path).declared,
    })),
    obstacles: [
      ...everySetting.flatMap((one) => one.obstacles),
      ...judged.flatMap(({ obstacle }) => obstacle ?? []),
    ],
    owned,
    addable: addableUnder(
      usedAliases.map(([, target]) => target),
      owned,
      suites,
    ),
    provided,
    scripts: [...new Set(suites.flatMap(({ evaluators, opened }) => (evaluators.length > 0 ? opened : [])))],
    setup: [...new Set(suites.flatMap((suite) => suite.setup))],
    extraSetup: extraSetup(runner, settings),
    aliases: Object.fromEntries(usedAliases),
    standIns: standInsFor(codebase, suites, provided),
    packages: allowed.map(({ name }) => name).sort(),
    installed: installedCopies(project, [
      ...allowed,
      ...setupUses,
      ...forPages,
      ...packagesOf(suites.flatMap(({ modules }) => modules)),
    ]),
    runSkipped: skipsByDesign(suites.map(({ path }) => codebase.read(path))),
    testSeconds: timeout > 0 ? Math.ceil(timeout / 1000) : undefined,
    answers: new Map([...answers].filter(([path]) => owned.includes(path))),
    staffOnly,
  };
}

/** Gives a function that tells the settings of the nearest package around a file. */
async function readAllSettings(project: Project): Promise<(path: string) => Settings> {
  const tests = [...project.files.keys()].filter((path) => isWritten(path) && isNamedAsTest(path));
  const folders = [...project.files.keys()]
    .filter(isSettingsFile)
    .map((path) => posix.dirname(path))
    .filter((folder) => tests.some((path) => path.startsWith(`${folder}/`)));
  const byFolder = new Map([['.', await readSettings(project, '.')]]);
  const settingsOf = (path: string): Settings => byFolder.get(path) ?? settingsOf(posix.dirname(path));
  for (const folder of new Set(folders.sort()))
    byFolder.set(folder, await readSettings(project, folder, settingsOf(folder)));
  return settingsOf;
}

/** A file is a model answer only if some suite tests the file that it answers. */
function setAnswersAside(
  project: Project,
  codebase: Codebase,
  settingsOf: (path: string) => Settings,
): Pick<Survey, 'answers' | 'staffOnly'> & { paths: string[] } {
  const suites = findSuites(codebase, settingsOf);
  const forStudents = suites.filter((path) => !looksLikeAnswer(path));
  const tested = new Set(forStudents.flatMap((path) => reachOf(codebase, path, [], project).tested));
  const answers = new Map(
    [...findAnswers(project.files)].filter(([path, answer]) => tested.has(path) && !tested.has(answer)),
  );
  if (answers.size === 0) return { answers, staffOnly: new Set(), paths: suites };
  const others = codebase.paths.filter(
    (path) =>
      (looksLikeAnswer(path) || /(?:^|\/)\.(?:meta|approaches|articles)\//.test(path)) && !tested.has(path),
  );
  return { answers, staffOnly: new Set([...answers.values(), ...others]), paths: forStudents };
}

function follow(
  project: Project,
  codebase: Codebase,
  path: string,
  settings: Settings,
  suites: string[],
): Found {
  const runner = runnerOf(
    [path, ...reachOf(codebase, path, [], project).helpers].map(codebase.read),
    settings,
  );
  const setup = [
    ...settings.setupFiles,
    ...(runner === 'mocha' ? implicitSetup(codebase, suites, settings) : []),
  ];
  const reach = reachOf(codebase, path, setup, project);
  const testSide = [path, ...reach.helpers].map(codebase.read);
  const reading = reach.opened.length > 0 ? testSide.slice(1).filter(evaluatesText) : [];
  const hasPage = usesPage([
    ...testSide.filter((code) => !reading.includes(code)),
    ...reach.tested.map(codebase.read),
  ]);
  // A page can run a script as the helper asks, unless that takes a compiler or a jsdom of long ago.
  const evaluators = reading.filter((code) => !hasPage || needsOldTools(code));
  const isTested = (one: string): boolean =>
    isMarkup(one) && !isInTestFolder(one) && (hasPage || reach.tested.length === 0);
  const pages = reach.data.filter(isTested);
  const asGraded = (code: Code): Code => {
    if (!evaluators.includes(code)) return code;
    const text = writeStandIn(code, reach.opened.map(codebase.read), pages, '.');
    const { packages } = openCodebase(new Map([[code.path, Buffer.from(text)]])).read(code.path);
    return { ...code, packages: new Map([...code.packages].filter(([name]) => packages.has(name))) };
  };
  const modules = testSide.map(asGraded);
  const hadPage = evaluators.some(({ packages }) =>
    [...packages.keys()].some((name) => DOM_PACKAGE.test(name)),
  );
  const environment = hasPage ? environmentOf(modules, hadPage ? 'jsdom' : settings.environment) : undefined;
  const tested = [...codebase.reach([...reach.tested, ...pages])];
  const data = reach.data.filter((one) => !pages.includes(one));
  return { ...reach, tested, data, path, settings, setup, runner, evaluators, modules, environment, pages };
}

function obstacleTo(
  project: Project,
  codebase: Codebase,
  suite: Found,
  runner: RunnerName,
): Obstacle | undefined {
  const { path, modules, tested } = suite;
  for (const { path: file, syntaxError, packages, onlyLine } of modules) {
    if (syntaxError)
      return {
        file,
        line: syntaxError.line,
        message: `This does not compile (${syntaxError.message}). Mend it.`,
      };
    const [other, line = 1] = [...packages].find(([name]) => OTHER_RUNNER.test(name)) ?? [];
    const enzymeLine = packages.get('enzyme');
    if (enzymeLine)
      return {
        file,
        line: enzymeLine,
        message: "Enzyme looks at React's insides, which stay in the sandbox. Use Testing Library.",
      };
    if (other)
      return {
        file,
        line,
        message: `These tests are for ${other}. Write them for Jest, Mocha, node:test or Vitest.`,
      };
    if (onlyLine && runner !== 'node:test')
      return {
        file,
        line: onlyLine,
        message: 'This switches off the other tests. Remove the .only, or the f of fit.',
      };
  }
  if (suite.runner !== runner) {
    const message = `These tests are for ${suite.runner}, and most others are for ${runner}. Adopt them as an assignment of their own.`;
    return { file: path, line: 1, message };
  }
  if (tested.length === 0) {
    const message =
      "This file imports none of the project's code, so its tests would pass for anyone. Import the file that students write.";
    return { file: path, line: codebase.read(path).declared[0]?.line ?? 1, message };
  }
  const compiled = tested.find((one) => /(?:^|\/)dist\//.test(one));
  if (compiled) {
    const line =
      codebase
        .read(path)
        .text.split('\n')
        .findIndex((text) => text.includes('dist/')) + 1 || 1;
    return {
      file: path,
      line,
      message: `These tests use ${compiled}, a compiled copy that students do not hand in. Import its source file.`,
    };
  }
  return missingPackage(project, [...modules, ...tested.map(codebase.read)]);
}

/** The data that a suite names for the code under test to read. */
function dataPassedBy(codebase: Codebase, { path, tested, modules }: Found): string[] {
  if (!tested.some((one) => codebase.read(one).opensFiles)) return [];
  return dataNear(
    codebase,
    path,
    modules.flatMap(({ strings }) => strings),
  ).filter((one) => !one.endsWith('.snap'));
}

/** A provided file runs in the sandbox, so the suites need a copy of their own of one that helps them too. */
function standInsFor(codebase: Codebase, suites: Found[], provided: string[]): Survey['standIns'] {
  const standIns: Survey['standIns'] = new Map();
  for (const path of new Set(suites.flatMap(({ helpers }) => helpers))) {
    const users = suites.filter(({ evaluators }) => evaluators.some((code) => code.path === path));
    const scripts = [...new Set(users.flatMap(({ opened }) => opened))].map(codebase.read);
    if (users.length > 0 || (provided.includes(path) && isWritten(path)))
      standIns.set(path, (toProject) =>
        writeStandIn(codebase.read(path), scripts, users[0]?.pages ?? [], toProject),
      );
  }
  return standIns;
}

/** Only relative imports are followed in a submission, so a new file that an alias leads to needs a glob. */
function addableUnder(folders: string[], owned: string[], suites: Found[]): string[] {
  const used = [...new Set(folders)].filter((folder) => owned.some((path) => path.startsWith(`${folder}/`)));
  const helpers = new Set(suites.flatMap((suite) => suite.helpers));
  return used.flatMap((folder) => [
    `${folder}/**/*.{js,ts}`,
    ...[...helpers].filter((path) => path.startsWith(`${folder}/`)).map((path) => `!${path}`),
  ]);
}

function extraSetup(runner: RunnerName, settings: Settings[]): Survey['extraSetup'] {
  const isModule = runner === 'vitest';
  const imports = settings
    .flatMap(({ setupPackages }) => setupPackages)
    .map((name) => (isModule ? `import '${name}';` : `require('${name}');`));
  const lines = [...new Set([...imports, ...settings.flatMap(({ setupCode }) => setupCode)])];
  if (lines.length === 0) return undefined;
  return {
    name: isModule ? 'setup.mjs' : 'setup.cjs',
    text: `// What the project's configuration asks of its runner.\n${lines.join('\n')}\n`,
  };
}

/** Some courses skip all tests but the first, for students to switch on one by one. Others skip the odd broken one. */
function skipsByDesign(suites: Code[]): boolean {
  const tests = suites
    .map(({ declared }) => declared)
    .filter((declared) => declared.some(({ isSkipped }) => isSkipped))
    .flat();
  return tests.length > 0 && tests.filter(({ isSkipped }) => isSkipped).length >= tests.length / 2;
}

function titleOf({ folder, files }: Project): string {
  const [, readme] = [...files].find(([path]) => /^readme\.md$/i.test(path)) ?? [];
  const heading = readme && /^#\s+(.*\w.*)$/m.exec(decodeText(readme).split('```')[0] ?? '')?.[1];
  return heading?.replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1').trim() || basename(folder);
}
