// Which of a project's files are suites, and which runner each was written for.
import { posix } from 'node:path';
import type { RunnerName } from '../../../model/rubric.ts';
import { isSource } from '../files.ts';
import type { Code, Codebase } from './code.ts';
import type { Settings } from './settings.ts';

const SURELY_A_SUITE = /\.(?:test|spec)\.\w+$/i;
const NAMED_AS_A_TEST = /(?:^|[-_.])(?:test|spec)s?(?:[-_.\d]|$)|[a-z\d](?:Test|Spec)s?\.\w+$|^test[A-Z]/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__(?:tests|mocks|fixtures|snapshots)__)\//i;
/** What tools have made, or keep for themselves. */
const NOT_WRITTEN = /(?:^|\/)(?:\.|(?:dist|build|__mocks__|cypress)\/)/;

const BY_IMPORT: Record<string, RunnerName> = {
  vitest: 'vitest',
  '@jest/globals': 'jest',
  'node:test': 'node:test',
  mocha: 'mocha',
};
/** Runners that Rubricon has no style for. */
export const OTHER_RUNNER = /^(?:ava|tap|tape|uvu|qunit|jasmine|bun:test|@playwright\/test)$/;

export function isInTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path);
}

export function isNamedAsTest(path: string): boolean {
  return isInTestFolder(path) || NAMED_AS_A_TEST.test(posix.basename(path));
}

export function isWritten(path: string): boolean {
  return isSource(path) && !NOT_WRITTEN.test(path);
}

/** A file that declares tests is still a helper if a suite imports it. */
export function findSuites(codebase: Codebase, settingsOf: (path: string) => Settings): string[] {
  const holdsTests = (path: string): boolean =>
    SURELY_A_SUITE.test(path) || codebase.read(path).hasTests === true;
  const written = codebase.paths.filter((path) => isWritten(path) && !settingsOf(path).excludes(path));
  const selected = written.filter((path) => settingsOf(path).includes?.(path) && holdsTests(path));
  // A configuration may select compiled files, or the names that students are to give the suites.
  const isSelective = new Set(selected.map(settingsOf));
  const usual = written.filter(
    (path) => !isSelective.has(settingsOf(path)) && isNamedAsTest(path) && holdsTests(path),
  );
  const found = [...selected, ...usual].filter((path) => !settingsOf(path).setupFiles.includes(path));
  const imported = codebase.reach(found.flatMap((path) => codebase.read(path).imports));
  return found
    .filter((path) => SURELY_A_SUITE.test(path) || !imported.has(path))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** `modules` are the suite and its helpers. What they import is surer than what the package says. */
export function runnerOf(modules: Code[], settings: Settings): RunnerName {
  const imported = modules.flatMap(({ packages }) => [...packages.keys()]);
  const named = imported.map((name) => BY_IMPORT[name]).find(Boolean) ?? settings.runner;
  if (named) return named;
  const text = modules.map((code) => code.text).join('\n');
  if (/\bvi\.\w+\(/.test(text)) return 'vitest';
  return imported.includes('chai') || !/\bexpect\(|\btest\(/.test(text) ? 'mocha' : 'jest';
}

/** Mocha loads every file of `test/` before it runs a test, so one may prepare globals or hooks for the others. */
export function implicitSetup(codebase: Codebase, suites: string[], { folder }: Settings): string[] {
  const prepares = /^(?:global(?:This)?\.\w+\s*=|(?:before|after)(?:Each)?\(|chai\.(?:use|should)\()/m;
  const imported = codebase.reach(suites);
  return codebase.paths.filter(
    (path) =>
      posix.dirname(path) === posix.join(folder, 'test') &&
      isSource(path) &&
      !suites.includes(path) &&
      (!imported.has(path) || prepares.test(codebase.read(path).text)),
  );
}
