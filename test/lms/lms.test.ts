import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { LMSS } from '../../grader/lms/lms.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

const cwd = `${PACKAGE_ROOT}/grader`;
/** The list itself, help text, and the commands whose job is to write one service's files. */
const MAY_NAME = [
  'lms/lms.ts',
  'cli/**',
  'authoring/sample-class/**',
  '**/gradescope*.ts',
  // The course file has a field named `canvas`.
  'course/model.ts',
  // It names the npm package `canvas`.
  'languages/javascript/build/packages.ts',
];

test('every folder with an lms.ts is in the list', () => {
  expect(globSync('lms/*/lms.ts', { cwd }).sort()).toEqual(
    LMSS.map(({ kind }) => `lms/${kind}/lms.ts`).sort(),
  );
});

test.each(LMSS.map(({ kind }) => kind).filter((kind) => kind !== 'folder'))(
  'only its own folder names %s',
  (kind) => {
    const naming = globSync('**/*.ts', { cwd, ignore: MAY_NAME }).filter((path) =>
      readFileSync(`${cwd}/${path}`, 'utf8').toLowerCase().includes(kind),
    );
    expect(naming).toContain(`lms/${kind}/lms.ts`);
    expect(naming.filter((path) => !path.startsWith(`lms/${kind}/`))).toEqual([]);
  },
);
