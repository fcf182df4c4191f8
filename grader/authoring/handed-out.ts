// Divides an assignment's files between those that students receive and those that only hidden tests use.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { starterContents } from '../assignment/assignment.ts';
import { applyAlias } from '../languages/javascript/aliases.ts';
import { withoutHiddenTests } from '../languages/javascript/authoring/cut-tests.ts';
import { filesNeededBy, type Needs } from '../languages/javascript/authoring/needs.ts';
import { isCode, isProjectSetting, isRunnerSetting, snapshotOf } from '../languages/javascript/files.ts';
import { DISK } from '../languages/javascript/imports.ts';
import type { Assignment } from '../model/assignment.ts';
import type { PlannedTest } from '../model/run.ts';
import { matcherOfAny } from '../score/selectors.ts';
import { suiteName } from '../suites/runner/run.ts';
import { groupBy } from '../support/lists.ts';
import { isInside } from '../support/paths.ts';
import { decodeText } from '../support/text.ts';
import { withIncludes } from './includes.ts';
import { originalOf } from './languages.ts';

const HANDOUT = /\.(?:md|markdown|html?)$|^readme\b/i;

/** Whom a file is for. An `unknown` one is used by no code, and a `doubtful` one may be for either. */
type Audience = 'students' | 'hidden' | 'doubtful' | 'unknown';

/** The paths of `publicFiles` and `hiddenFiles` are absolute. The others start at the starter. */
export interface HandedOut {
  /** The starter's files that go into a kit, with the reference's provided files and no hidden test. */
  files: Map<string, Buffer>;
  /** The folder that holds the public suites. For work in another language than theirs, it is another starter. */
  suitesFolder: string;
  /** Those of `files` that only the kit's check needs, since they are not in the student's language. */
  backstage: string[];
  /** The files of data that are meant for students. */
  data: string[];
  /** The starter's files that only hidden tests use. */
  leftOut: string[];
  /** What stays of hidden tests in a suite that also has public ones. Each opens with the suite's path. */
  uncut: string[];
  /** The starter's files that hidden tests may read, and that public tests may read too. */
  doubtful: string[];
  /** The text of the starter's README and of its other pages. */
  handout: string;
  /** The starter's suites, and the helpers and data that they use. */
  publicFiles: string[];
  /** The suites that have hidden tests, and whatever they alone use. */
  hiddenFiles: string[];
}

export function isHandout(path: string): boolean {
  return HANDOUT.test(path);
}

export function handedOut(assignment: Assignment, starter: string, tests: PlannedTest[]): HandedOut {
  const own = divide(assignment, starter, tests);
  if (!assignment.translation) return own;
  const original = originalOf(assignment);
  const suites =
    original.starter && original !== assignment ? divide(original, original.starter, tests) : own;
  const named = (path: string): string => relative(suites.suitesFolder, path).replaceAll(sep, '/');
  const needed = new Set([...suites.publicFiles.map(named), ...suites.data]);
  // The suites import these, but get the student's files in their place. So their text is of no use.
  const standIns = Object.keys(assignment.translation.modules)
    .filter((path) => isCode(path) && isInside(suites.suitesFolder, path))
    .map((path) => [named(path), Buffer.alloc(0)] as const);
  const forSuites = new Map([...[...suites.files].filter(([path]) => needed.has(path)), ...standIns]);
  return {
    ...suites,
    files: new Map([...forSuites, ...own.files]),
    backstage: [...forSuites.keys()].filter(
      (path) => isCode(path) || isProjectSetting(path) || path.endsWith('.snap'),
    ),
    data: [...new Set([...own.data, ...suites.data])],
    leftOut: own.leftOut,
    doubtful: own.doubtful,
    handout: own.handout,
  };
}

function divide(assignment: Assignment, starter: string, tests: PlannedTest[]): HandedOut {
  const files = starterContents(assignment);
  const { aliases } = assignment;
  const inStarter = (path: string): string => join(starter, path);
  for (const [path, bytes] of files) files.set(path, withIncludes(inStarter(path), bytes));
  const handout = [...files]
    .filter(([path]) => isHandout(path))
    .map(([, bytes]) => decodeText(bytes))
    .join('\n');
  const work = [
    ...Object.keys(assignment.translation?.modules ?? {}),
    ...[...assignment.referenceFiles.keys()].map((path) => join(assignment.reference, path)),
    ...[...assignment.starterFiles.keys()].filter((path) => files.has(path)).map(inStarter),
  ];
  const testsBySuite = groupBy(tests, ({ suite }) => resolve(dirname(assignment.path), suite));
  const isHidden = matcherOfAny(assignment.hidden);
  // A skipped test is in no plan, but the rubric may hide it all the same.
  const hides = (path: string, titles: string[]): boolean =>
    isHidden({ suite: suiteName(assignment, path), titles, tags: [], hidden: false });
  const isWhollyHidden = (path: string): boolean =>
    testsBySuite.get(path)?.every(({ hidden }) => hidden) ?? hides(path, []);
  const hiddenSuites = assignment.suites.filter(
    (path) => isWhollyHidden(path) || testsBySuite.get(path)?.some(({ hidden }) => hidden),
  );
  const publicSuites = assignment.suites.filter((path) => isInside(starter, path) && !isWhollyHidden(path));
  const uncut: string[] = [];
  for (const path of assignment.hidden ? publicSuites : []) {
    const [name, whole] = [relative(starter, path).replaceAll(sep, '/'), DISK.read(path)];
    const { text, leftovers } = withoutHiddenTests(path, whole, {
      tests: testsBySuite.get(path) ?? [],
      hides: (titles) => hides(path, titles),
      isSecret(specifier) {
        const target = applyAlias(aliases, specifier);
        const file =
          target !== specifier || specifier.startsWith('.') ? DISK.resolve(path, target) : undefined;
        return file !== undefined && !work.includes(file);
      },
    });
    if (text !== whole) files.set(name, Buffer.from(text));
    uncut.push(...leftovers.map((leftover) => `${name} ${leftover}`));
  }
  // A student runs the suites from the kit's top, and writes code where the solution has it.
  const origins = [starter, ...[...assignment.referenceFiles.keys()].map((path) => dirname(inStarter(path)))];
  const needsInKit = (entries: string[]): Needs =>
    filesNeededBy(entries, { origins, within: starter, aliases });
  const setUp = (assignment.setup ?? []).filter((path) => isInside(starter, path));
  const forStudents = needsInKit([
    ...work,
    ...publicSuites,
    ...setUp,
    ...[...assignment.starterTests.keys()].map(inStarter),
  ]);
  const forTools = needsInKit(
    [...files.keys()].filter((path) => isProjectSetting(path) || /^readme\.md$/i.test(path)).map(inStarter),
  );
  const forHidden = filesNeededBy(hiddenSuites, { origins: [dirname(assignment.path)], aliases });
  const words = new Set(handout.match(/[\p{L}\p{N}_.-]*[\p{L}\p{N}]/gu));

  const audienceOf = (path: string): Audience => {
    if (hiddenSuites.includes(path) && !publicSuites.includes(path)) return 'hidden';
    // A handout that names a file of data gives it to students. Code that it names may still be an oracle.
    const isOffered = isInside(starter, path) && !isCode(path) && words.has(basename(path));
    if (isOffered || forStudents.named.has(path) || forTools.named.has(path)) return 'students';
    if (!forHidden.named.has(path) && !forHidden.possible.has(path)) return 'unknown';
    if (!forStudents.possible.has(path)) return 'hidden';
    if (forHidden.named.has(path)) return forStudents.listsFolders && !isCode(path) ? 'doubtful' : 'hidden';
    return forStudents.listsFolders ? 'students' : 'doubtful';
  };
  const meantFor = (audience: Audience): string[] =>
    [...files.keys()].filter(
      (path) => !assignment.provided.includes(path) && audienceOf(inStarter(path)) === audience,
    );
  const leftOut = meantFor('hidden');
  for (const path of leftOut) files.delete(path);
  for (const path of assignment.provided) files.set(path, readFileSync(join(assignment.reference, path)));
  // A course's runner needs its settings, which a folder of stubs may lack.
  const settings =
    (assignment.runner ?? 'vitest') === 'vitest'
      ? []
      : readdirSync(assignment.reference).filter(isRunnerSetting);
  for (const path of settings)
    if (!files.has(path)) files.set(path, readFileSync(join(assignment.reference, path)));
  return {
    files,
    suitesFolder: starter,
    backstage: [],
    data: [...meantFor('students'), ...assignment.provided].filter(
      (path) => !isCode(path) && !assignment.language.isCode(path) && !isHandout(path),
    ),
    // The rubric hides these suites and their snapshots in so many words, so they need no warning.
    leftOut: leftOut.filter(
      (path) => !hiddenSuites.some((suite) => [suite, join(snapshotOf(suite))].includes(inStarter(path))),
    ),
    uncut,
    doubtful: meantFor('doubtful'),
    handout,
    publicFiles: [...needsInKit([...publicSuites, ...setUp]).named].filter((path) => !work.includes(path)),
    hiddenFiles: [...forHidden.named, ...forHidden.possible].filter((path) => audienceOf(path) === 'hidden'),
  };
}
