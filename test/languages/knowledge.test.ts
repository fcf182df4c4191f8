import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

/** An extension as a string of its own, or in a regular expression. */
const EXTENSION = /['"`]\.[cm]?[jt]sx?['"`]|\[cm\]|\[(?:jt|tj)\]s|\\\.(?:\(\?:|\()?[cm]?[jt]sx?\b/;
const PARSER = /from '(?:oxc-parser|esbuild|js-tokens|typescript)'/;

/** Suites are always JavaScript, so the code that runs them may know it. */
const MAY_KNOW = ['languages/javascript/**', 'suites/**', 'bridge/**'];
const cwd = `${PACKAGE_ROOT}/grader`;
const holding = (pattern: RegExp, glob: string, ignore: string[] = []) =>
  globSync(glob, { cwd, ignore }).filter((path) => pattern.test(readFileSync(`${cwd}/${path}`, 'utf8')));

test("only its language lists JavaScript's extensions", () => {
  expect(holding(EXTENSION, 'languages/javascript/files.ts')).toHaveLength(1);
  expect(holding(EXTENSION, '**/*.ts', MAY_KNOW)).toEqual([]);
});

test('only its language parses JavaScript', () => {
  expect(holding(PARSER, 'languages/javascript/imports.ts')).toHaveLength(1);
  expect(holding(PARSER, '**/*.ts', MAY_KNOW)).toEqual([]);
});

test('intake, scoring and reports name no language', () => {
  expect(
    holding(/languages\/javascript\//, '{assignment,grade,intake,lms,report,review,score}/**/*.ts'),
  ).toEqual([]);
});
