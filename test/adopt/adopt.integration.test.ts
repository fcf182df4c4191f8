import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adoptProject } from '../../grader/adopt/adopt.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

const shared = {
  'package.json': {
    scripts: { test: 'jest' },
    jest: { moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1' } },
  },
  'src/rate.js': 'module.exports = 2;',
  'test/price.test.js': `const { price, label } = require('@/price');
    describe('price', () => { test('doubles', () => expect(price(2)).toBe(4)); });
    describe('label', () => { test('shouts', () => expect(label('a')).toBe('A')); });`,
};
const PRICE = "exports.price = (n) => n * require('./rate');";
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

test('two commands lead from a solved project to a graded class', async () => {
  const cwd = makeFolder({
    ...under('solved', {
      ...shared,
      'src/price.js': `${PRICE} exports.label = require('shout');`,
      'test/more.test.js':
        "test('is free for none', () => expect(require('../src/price').price(0)).toBe(0));",
      'node_modules/shout/package.json': { name: 'shout', version: '1.0.0' },
      'node_modules/shout/index.js': 'module.exports = (text) => text.toUpperCase();',
    }),
    ...under('handout', { ...shared, 'src/price.js': '' }),
    'class/ada/src/price.js': PRICE,
    'class/bo/src/price.js': `${PRICE} exports.label = require('shout');`,
  });
  const listing = () => readdirSync(join(cwd, 'solved'), { recursive: true }).sort();
  const before = listing();
  const { exitCode, stdout, stderr } = await rubricon(['adopt', 'solved', 'lab', '--starter', 'handout'], {
    cwd,
  });
  expect([exitCode, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(
    /The project earns 3 of 3.*The starter earns 0 of 3.*rubricon batch lab.rubric\.json/s,
  );
  expect(listing()).toEqual(before);
  expect(JSON.parse(readFileSync(join(cwd, 'lab/rubric.json'), 'utf8'))).toMatchObject({
    provided: ['src/rate.js'],
    hidden: [{ file: 'reference/test/more.test.js' }],
    criteria: [{ id: 'more' }, { id: 'price', points: 2 }],
  });

  rmSync(join(cwd, 'solved'), { recursive: true });
  await rubricon(['batch', 'lab/rubric.json', 'class', '--out', 'grades'], { cwd });
  expect(readFileSync(join(cwd, 'grades/grades.csv'), 'utf8')).toMatch(/^ada,.*\b2,3\b.*^bo,.*\b3,3\b/ms);
});

test('nothing is written into the project, over other work, or for a project with no tests', async () => {
  const project = makeFolder({ ...shared, 'src/price.js': PRICE });
  await expect(adoptProject(project, join(project, 'new/lab'))).rejects.toThrow('Name a folder outside it');
  await expect(adoptProject(project, makeFolder({ 'mine.txt': '' }))).rejects.toThrow('new or empty folder');
  await expect(adoptProject(makeFolder({ 'a.js': '' }), makeFolder())).rejects.toThrow('No tests were found');
});
