// Each platform's files, run on the folder layout that it documents.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

const TEMPLATE = join(PACKAGE_ROOT, 'templates/function');
const SOLVED = readFileSync(join(TEMPLATE, 'reference/src/index.ts'), 'utf8');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

test('a PrairieLearn question grades, and says when it cannot', async () => {
  const made = join(makeFolder(), 'made');
  await rubricon(['prairielearn', TEMPLATE, made, '--image', 'made/up'], { reject: true });
  const run = async (files, home) => {
    const job = makeFolder(files);
    cpSync(join(made, 'question/tests'), join(job, 'tests'), { recursive: true });
    await execa('sh', [join(job, 'tests/run.sh')], { env: { RUBRICON_HOME: home } });
    return readJson(job, 'results/results.json');
  };
  expect(await run({ 'student/src/index.ts': SOLVED }, PACKAGE_ROOT)).toMatchObject({
    gradable: true,
    score: 1,
  });
  expect(await run({}, PACKAGE_ROOT)).toMatchObject({ gradable: false });
  expect(await run({ 'student/src/index.ts': SOLVED }, made)).toMatchObject({ gradable: false });
});

test("a Classroom 50 autograder holds no secret, and runs nothing of the student's set-up", async () => {
  const made = join(makeFolder(), 'made');
  await rubricon(['classroom50', TEMPLATE, made], { reject: true });
  const { stdout: contents } = await execa('unzip', ['-p', join(made, 'kit.zip')]);
  expect(contents).not.toContain(SOLVED.trim().split('\n').at(-2).trim());
  expect(contents).not.toContain(readFileSync(join(TEMPLATE, 'hidden/leap.test.ts'), 'utf8').trim());

  const cwd = makeFolder({
    'src/index.ts': SOLVED,
    'result.json': { score: 999 },
    '.rubricon/dist/kit.js': 'process.exit(9)',
  });
  const urls = {
    COMMIT_URL: 'commit',
    RELEASE_URL: 'release',
    GITHUB_OUTPUT: join(cwd, 'outputs'),
    GITHUB_ACTIONS: 'true',
  };
  const env = { ...urls, CLASSROOM: 'cs1', ASSIGNMENT: 'leap', USERNAME: 'ada', SUBMISSION_TAG: 'submit/1' };
  await execa('python3', [join(made, 'autograder.py')], { cwd, env });
  const result = readJson(cwd, 'result.json');
  expect(result).toMatchObject({
    schema: 'classroom50/result/v1',
    review: 'commit',
    score: result['max-score'],
  });
  expect([
    result.score > 0,
    existsSync(join(cwd, 'release-body.md')),
    existsSync(urls.GITHUB_OUTPUT),
  ]).toEqual([true, true, false]);
});
