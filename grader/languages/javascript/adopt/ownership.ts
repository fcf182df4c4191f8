// Divides what the suites lead to into the tests' helpers, the students' files and provided files.
import { posix } from 'node:path';
import type { Project } from '../../../model/adoption.ts';
import { decodeText } from '../../../support/text.ts';
import { isCode, isMarkup, isSource, isTestOrConfiguration, snapshotOf } from '../files.ts';
import type { Codebase } from './code.ts';
import { isSettingsFile } from './settings.ts';
import { isInTestFolder, isNamedAsTest, isWritten } from './suites.ts';

const TESTING_PACKAGE =
  /^(?:vitest|@jest\/.*|mocha|node:test|chai.*|sinon.*|expect|should|fast-check|@testing-library\/.*)$/;
const NAMED_AS_HELPER =
  /(?:^|[/._-])(?:helpers?|fixtures?|support|mocks?|matchers?|oracles?|extensions?|testing|harness)[/._-]/i;

/** What one suite leads to. */
export interface Reach {
  helpers: string[];
  /** The code under test, with all that it imports. */
  tested: string[];
  /** The part of `tested` that is named in a string, to be read or started. */
  opened: string[];
  /** Snapshots, and other files that the tests read. */
  data: string[];
}

export interface Ownership {
  owned: string[];
  provided: string[];
}

export function reachOf(
  codebase: Codebase,
  suite: string,
  setup: string[],
  { files, starter }: Project,
): Reach {
  const isSupport = (path: string): boolean => {
    const { packages, declared, text } = codebase.read(path);
    if (setup.includes(path) || isInTestFolder(path)) return true;
    if (starter?.has(path) && !isSame(files.get(path), starter.get(path))) return false;
    return (
      /\.(?:test|spec)\./.test(path) ||
      declared.length > 0 ||
      /^(?!\s*(?:\/\/|\*)).*(?<![\w.]|function )expect[(.]/m.test(text) ||
      [...packages.keys()].some((name) => TESTING_PACKAGE.test(name))
    );
  };
  // A name alone makes a helper only of a file that is not itself what the suite is about.
  const stem = (path: string): string => posix.basename(path).replace(/[-_.].*/, '');
  const seemsHelper = (path: string): boolean =>
    isSupport(path) ||
    (codebase.read(path).imports.some(isSupport) && /^index\./.test(posix.basename(path))) ||
    ((NAMED_AS_HELPER.test(path) || isNamedAsTest(path)) &&
      !/(?:^|\/)src\//.test(path) &&
      stem(path) !== stem(suite) &&
      (!starter || isSame(files.get(path), starter.get(path))));

  // What a helper imports from a folder that holds neither the suite nor its subject is a part of that helper.
  const subjects = codebase.read(suite).imports.filter((path) => !seemsHelper(path));
  const homes = new Set([suite, ...subjects].map((path) => posix.dirname(path)));
  const parts = [...codebase.reach([suite, ...setup], (path) => !seemsHelper(path))]
    .filter((helper) => subjects.length > 0 && !homes.has(posix.dirname(helper)))
    .flatMap((helper) =>
      codebase.read(helper).imports.filter((path) => posix.dirname(path) === posix.dirname(helper)),
    );
  const isHelper = (path: string): boolean => seemsHelper(path) || parts.includes(path);

  const testSide = [...codebase.reach([suite, ...setup], (path) => !isHelper(path))].map(codebase.read);
  const strings = testSide.flatMap((code) => code.strings);
  const named = testSide.some(({ opensFiles }) => opensFiles) ? codebase.named(suite, strings) : [];
  const opened = named.filter((path) => isSource(path) && !isHelper(path) && !isTestOrConfiguration(path));
  const imported = testSide.flatMap(({ imports }) => imports).filter((path) => !isHelper(path));
  const mocks = codebase.paths.filter((path) => path.includes('__mocks__/'));
  return {
    helpers: [...new Set([...testSide.slice(1).map(({ path }) => path), ...mocks])],
    tested: [...codebase.reach([...imported, ...opened])],
    opened,
    data: [...named.filter((path) => !opened.includes(path)), snapshotOf(suite)].filter(codebase.has),
  };
}

/** With a starter, students own what differs from it. Without one, they own all the code under test. */
export function divideFiles(
  codebase: Codebase,
  reaches: Reach[],
  { files, starter }: Project,
  isExcluded: (path: string) => boolean,
): Ownership {
  const helpers = new Set(reaches.flatMap((reach) => reach.helpers));
  const tested = new Set(reaches.flatMap((reach) => reach.tested));
  const isChanged = (path: string): boolean => !isSame(files.get(path), starter?.get(path));
  const isWork = (path: string): boolean => !helpers.has(path) && (isSource(path) || isMarkup(path));
  const owned = new Set(
    reaches.flatMap((reach) => {
      const work = reach.tested.filter(isWork);
      // An exercise may be to tidy code that already works.
      return work.some(isChanged) ? work.filter(isChanged) : work;
    }),
  );
  for (const path of starter?.keys() ?? []) {
    const isUntested =
      files.has(path) &&
      isWritten(path) &&
      !isExcluded(path) &&
      !isNamedAsTest(path) &&
      !isTestOrConfiguration(path) &&
      !isSettingsFile(path);
    if ((tested.has(path) || isUntested) && !helpers.has(path) && isChanged(path)) owned.add(path);
  }
  const data = [...tested]
    .map(codebase.read)
    .filter(({ opensFiles }) => opensFiles)
    .flatMap(({ path }) =>
      dataNear(
        codebase,
        path,
        [...tested].flatMap((one) => codebase.read(one).strings),
      ),
    );
  const passed = [...tested].some((path) => codebase.read(path).opensFiles)
    ? [...helpers, ...reaches.flatMap((reach) => reach.data)]
    : [];
  const provided = [...tested, ...data, ...passed.filter((path) => !isCode(path) && !path.endsWith('.snap'))];
  return {
    owned: [...owned].sort(),
    provided: [...new Set(provided)].filter((path) => !owned.has(path)).sort(),
  };
}

/** The files of data that some strings name, by themselves or by their folder. */
export function dataNear(codebase: Codebase, from: string, strings: string[]): string[] {
  const words = new Set(strings.flatMap((text) => text.split('/')));
  const inFolders = codebase.paths.filter(
    (path) => path.includes('/') && words.has(posix.basename(posix.dirname(path))),
  );
  return [...codebase.named(from, strings), ...inFolders].filter(
    (path) => !isCode(path) && !/\.md$/i.test(path) && !isSettingsFile(path),
  );
}

/** Line endings and a byte order mark aside. */
export function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  const textOf = (bytes: Buffer): string => decodeText(bytes).replaceAll('\r\n', '\n').trimEnd();
  return a !== undefined && b !== undefined && (a.equals(b) || textOf(a) === textOf(b));
}
