import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSubmission } from '../../grader/intake/arrange.ts';
import { INTAKE_LIMITS } from '../../grader/intake/limits.ts';
import { UsageError } from '../../grader/support/errors.ts';
import { fileOf, folderOf, GAME, gameRubric, IO, ready, refusal } from './support.ts';

const CLEAN = { 'src/game.ts': GAME, 'src/io.ts': IO };
const read = (path) => readSubmission(gameRubric, path);
const many = (count, pathOf, text = '') =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [pathOf(index), text]));

test('reads a folder, its src folder alone, or a single file', async () => {
  const folder = folderOf(CLEAN);
  for (const path of ['', 'src', 'src/game.ts']) {
    expect((await ready(read(join(folder, path)))).files).toEqual(CLEAN);
  }
});

test('reads names outside ASCII', async () => {
  const { files } = await ready(read(folderOf({ 'Zoë/src/game.ts': GAME, 'Zoë/src/龍.ts': 'dragon' })));
  expect(files).toEqual({ ...CLEAN, 'src/龍.ts': 'dragon' });
});

test('an empty folder is missing work, and a wrong path is wrong usage', async () => {
  const folder = folderOf({});
  expect((await read(folder)).status).toBe('missing');
  await expect(read(join(folder, 'nowhere'))).rejects.toThrow(UsageError);
});

describe.skipIf(process.platform === 'win32')('links and pipes', () => {
  test.each([
    ['src/game.ts', 'src/game.ts', { 'src/other.ts': '' }],
    ['src/helper.ts', 'src/game.ts', CLEAN],
    ['src', 'src', {}],
    ['src/lib', 'src', CLEAN],
    ['lib', 'src', { 'src/game.ts': "export * from '../lib/game';" }],
  ])('refuses a link at %s', async (link, target, files) => {
    const folder = folderOf(files);
    symlinkSync(join(gameRubric.reference, target), join(folder, link));
    expect(await refusal(read(folder))).toContain(`"${link}" is a symbolic link`);
  });

  test('refuses a single file that is a link', async () => {
    const link = join(folderOf({}), 'game.ts');
    symlinkSync(join(gameRubric.reference, 'src/game.ts'), link);
    expect(await refusal(read(link))).toContain('symbolic link');
  });

  test('passes over links that are no part of the work', async () => {
    const folder = folderOf(CLEAN);
    for (const name of ['node_modules', 'loop', 'notes.md']) symlinkSync(folder, join(folder, name));
    expect(await ready(read(folder))).toEqual({ files: CLEAN, notes: [] });
  });

  test('refuses a pipe without opening it', async () => {
    const folder = folderOf({});
    execFileSync('mkfifo', [join(folder, 'game.ts')]);
    expect(await refusal(read(folder))).toContain('not an ordinary file');
  });
});

describe('limits', () => {
  test('refuse a source file that is too large', async () => {
    const file = fileOf('game.ts', GAME);
    truncateSync(file, INTAKE_LIMITS.sourceFileBytes + 1);
    expect(await refusal(read(file))).toContain('limit for one source file is 1 MB');
  });

  test('refuse too much source', async () => {
    const helpers = many(INTAKE_LIMITS.sourceFiles, (index) => `src/helper${index}.ts`);
    expect(await refusal(read(folderOf({ ...CLEAN, ...helpers })))).toContain('limit of 500 files');
  });

  test('refuse too many files, unless they are in an ignored folder', async () => {
    const folder = folderOf({
      ...CLEAN,
      ...many(INTAKE_LIMITS.files + 1, (index) => `node_modules/${index}`),
    });
    expect((await ready(read(folder))).files).toEqual(CLEAN);
    expect(await refusal(read(join(folder, 'node_modules')))).toContain('limit of 5000 files');
  });

  test('refuse folders nested too deeply', async () => {
    const path = `${'a/'.repeat(INTAKE_LIMITS.folderDepth)}src/game.ts`;
    expect(await refusal(read(folderOf({ [path]: GAME })))).toContain('deeper than the limit');
  });
});
