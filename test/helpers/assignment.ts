import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll } from 'vitest';
import { assignmentIn, loadAssignment } from '../../grader/assignment/assignment.ts';
import { type Grader, openGrader } from '../../grader/grade/grader.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

const folders = [];
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder that holds these files until the test file ends. */
export function makeFolder(files = {}) {
  const folder = mkdtempSync(join(realpathSync(tmpdir()), 'grading-test-'));
  folders.push(folder);
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof contents === 'string' ? contents : JSON.stringify(contents));
  }
  return folder;
}

/** Writes an assignment whose reference is in `solution/`, and returns the rubric's path. */
export function makeAssignment(files, rubric = {}) {
  const contents = {
    version: 1,
    title: 'Practice',
    reference: 'solution',
    files: ['**/*.{ts,js}'],
    suites: Object.keys(files).filter((path) => path.endsWith('.test.ts')),
    criteria: [{ id: 'all', title: 'Everything', points: 12 }],
    ...rubric,
  };
  return join(makeFolder({ ...files, 'rubric.json': contents }), 'rubric.json');
}

/** Keeps one grader open for the enclosing `describe`, and returns a function that grades source files. */
export function useGrader(files, rubric, { language = undefined, ...options } = {}) {
  let grader: Grader;
  beforeAll(async () => {
    const assignment = loadAssignment(makeAssignment(files, rubric));
    grader = await openGrader(language ? assignmentIn(assignment, language) : assignment, options);
  });
  afterAll(() => grader?.close());
  return (submission) => grader.grade({ files: new Map(Object.entries(submission)), notes: [] });
}

/** Each test's outcome, by its own title. */
export function outcomes(result) {
  return Object.fromEntries(result.tests.map(({ titles, outcome }) => [titles.at(-1), outcome]));
}

export function failureOf(result, title) {
  return result.tests.find(({ titles }) => titles.at(-1) === title)?.failure;
}

export function rubricon(args, options = {}) {
  const { node = process.execPath, ...rest } = options;
  return execa(node, [join(PACKAGE_ROOT, 'bin/rubricon.js'), ...args], {
    cwd: PACKAGE_ROOT,
    reject: false,
    ...rest,
  });
}
