import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { importsIn } from '../grader/languages/javascript/imports.ts';
import { PACKAGE_ROOT } from '../grader/support/paths.ts';

/** A folder of grader/ may import only from the folders after it. */
const LAYERS =
  `cli index.ts desk adopt kit authoring play course batch similarity review lms lateness marks roster grade student-tests suites assignment intake
  report score languages bridge sandbox protocol model support`.split(/\s+/);
const GUEST = 'languages/javascript/guest/';
const OPEN_TO_GUEST = [
  GUEST,
  'protocol/',
  'model/',
  'support/lists.ts',
  'languages/javascript/resolve.ts',
  'languages/javascript/files.ts',
  'languages/javascript/aliases.ts',
  'languages/javascript/assets.ts',
  'languages/javascript/page/globals.ts',
  'languages/javascript/page/window.ts',
  'languages/javascript/scripts.ts',
];

const files = globSync('**/*.ts', { cwd: `${PACKAGE_ROOT}/grader` });
const imports = files.flatMap((from) =>
  importsIn(from, readFileSync(`${PACKAGE_ROOT}/grader/${from}`, 'utf8')).map(({ specifier }) => ({
    from,
    to: specifier.startsWith('.') ? join(dirname(from), specifier) : specifier,
    isOwn: specifier.startsWith('.'),
  })),
);
const own = imports.filter(({ isOwn }) => isOwn);
const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);
const named = (list) => list.map(({ from, to }) => `${from} imports ${to}`);

test('every folder has its place in the list', () => {
  expect(new Set(files.map((path) => path.split('/')[0]))).toEqual(new Set(LAYERS));
});

test('imports run down the list', () => {
  expect(named(own.filter(({ from, to }) => layerOf(to) < layerOf(from)))).toEqual([]);
});

test('the guest is a program of its own', () => {
  const leaving = own.filter(
    ({ from, to }) => from.startsWith(GUEST) && !OPEN_TO_GUEST.some((path) => to.startsWith(path)),
  );
  // The two programs of a trial are made from its parts.
  const isGuest = (path) => path.startsWith(GUEST) || path.startsWith('student-tests/sandboxes/');
  const entering = own.filter(({ from, to }) => !isGuest(from) && isGuest(to));
  expect(named([...leaving, ...entering])).toEqual([]);
});

test('only suites/vitest/ imports Vitest or Vite', () => {
  const outside = imports.filter(
    ({ from, to }) => /^@?vite(st)?\b/.test(to) && !from.startsWith('suites/vitest/'),
  );
  // The build uses one public function of Vite's, for top-level await.
  expect(named(outside)).toEqual(['languages/javascript/build/parser-process.ts imports vite']);
});
