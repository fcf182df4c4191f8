import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listTemplates, templatePath } from '../../grader/authoring/init.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

// Those that need packages are verified in test/installed/.
const plain = listTemplates().filter((name) => !existsSync(join(templatePath(name), 'package.json')));

test.each(plain)('the %s template passes verify', async (name) => {
  const folder = join(makeFolder(), 'new');
  await rubricon(['init', folder, '--template', name]);
  const { exitCode, all } = await rubricon(['verify', join(folder, 'rubric.json')], { all: true });
  expect([exitCode, all]).toEqual([0, expect.stringContaining('is sound')]);
});

test('an unknown template is answered with the known ones', async () => {
  const { exitCode, stderr } = await rubricon(['init', join(makeFolder(), 'new'), '--template', '..']);
  expect(exitCode).not.toBe(0);
  expect(stderr).toMatch(/function.*program/);
});
