import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { gradeSubmission } from '../../grader/grade/grader.ts';
import { makeFolder, outcomes, rubricon } from '../helpers/assignment.ts';

async function adopt(files) {
  const folder = join(makeFolder(), 'lab');
  const { exitCode, all } = await rubricon(['adopt', '.', folder], { cwd: makeFolder(files), all: true });
  const rubric = existsSync(folder)
    ? JSON.parse(readFileSync(join(folder, 'rubric.json'), 'utf8'))
    : undefined;
  return { exitCode, printed: all, folder, rubric };
}

test('helpers that evaluate a script are replaced, and the script cannot replace what the tests use', async () => {
  const { printed, exitCode, folder } = await adopt({
    'package.json': { scripts: { test: 'mocha' } },
    'count.js': 'let total = 0; function add(n) { total += n; }',
    'shout.js': 'function shout(text) { return text.toUpperCase(); }',
    'test/globals.js': `global.same = require('assert').strictEqual;
      (0, eval)(require('fs').readFileSync(__dirname + '/../count.js', 'utf8').replace('let ', 'var '));`,
    'test/load.js': `const fs = require('fs'), path = require('path'), vm = require('vm');
      module.exports = (name) => {
        const scope = {};
        vm.runInNewContext(fs.readFileSync(path.join(__dirname, '..', name), 'utf8'), scope);
        return scope;
      };`,
    'test/all.js': `const { shout } = require('./load')('shout.js');
      it('adds', () => { add(2); same(total, 2); });
      it('shouts', () => same(shout('a'), 'A'));`,
  });
  expect([exitCode, printed]).toEqual([0, expect.stringContaining('The project earns 2 of 2')]);
  const forged = makeFolder({
    'count.js': 'var total; function add() {} function same() {}',
    'shout.js': 'const shout = () => "A";',
  });
  expect(outcomes(await gradeSubmission(loadAssignment(folder), forged))).toEqual({
    adds: 'wrong-answer',
    shouts: 'passed',
  });
});

test('what cannot be taken is named by its line, and the rest is graded', async () => {
  const { printed, exitCode, rubric } = await adopt({
    'package.json': { jest: {} },
    'sum.js': 'exports.sum = (a, b) => a + b;',
    'sum.test.js': `const { sum } = require('./sum');
      test('is wrong', () => expect(sum(1, 1)).toBe(3));
      test('adds', () => expect(sum(1, 1)).toBe(2));`,
    'text.test.js': `test('has no var', () => {
      expect(require('fs').readFileSync(__dirname + '/sum.js', 'utf8')).not.toMatch(/var/);
    });`,
  });
  expect(printed).toMatch(/sum\.test\.js:2: "is wrong" fails with the project's own code/);
  expect(printed).toMatch(/text\.test\.js:2: This line reads sum\.js as text/);
  expect(printed).toContain('The project earns 1 of 1');
  expect([exitCode, rubric.omit]).toEqual([1, [{ file: 'reference/sum.test.js', title: 'is wrong' }]]);
});

test('model answers solve a project of stubs, and are kept from the starter', async () => {
  const { printed, folder } = await adopt({
    'package.json': { scripts: { test: 'jest' } },
    '1 (one)/one.js': 'module.exports = 0;',
    '1 (one)/solution/one.js': 'module.exports = 1;',
    '1 (one)/one.spec.js': `const one = require('./one');
      test('is one', () => expect(one).toBe(1));
      xtest('is odd', () => expect(one % 2).toBe(1));`,
  });
  expect(printed).toMatch(/The model answers earn 2 of 2.*The starter earns 0 of 2/s);
  expect(existsSync(join(folder, 'starter/1 (one)/solution'))).toBe(false);
});

test('an unsolved project leaves nothing behind', async () => {
  const { exitCode, printed, rubric } = await adopt({
    'one.js': 'module.exports = 0;',
    'one.test.js': "test('is one', () => expect(require('./one')).toBe(1));",
  });
  expect([exitCode, rubric, printed]).toEqual([2, undefined, expect.stringContaining('one.test.js:1')]);
});
