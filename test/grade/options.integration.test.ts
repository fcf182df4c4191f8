import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { failureOf, makeAssignment, makeFolder, useGrader } from '../helpers/assignment.ts';

const PLAIN = 'export const twice = (n: number): number => n * 2;';
const FILES = {
  'solution/twice.ts': PLAIN,
  'twice.test.ts': `import { expect, test } from 'vitest'; import { twice } from './solution/twice';
test('twice', { tags: ['all'] }, () => expect(twice(2)).toBe(4));`,
};

describe('a typecheck criterion', () => {
  const criteria = [
    { id: 'all', title: 'Doubles', points: 8 },
    { id: 'types', title: 'Types', points: 2, kind: 'typecheck' },
  ];
  const grade = useGrader(FILES, { criteria });

  test.each([
    [
      'clean code',
      { 'twice.ts': "export { twice } from './more';", 'more.ts': `import 'node:util';\n${PLAIN}` },
      10,
      'Well done',
    ],
    [
      'a type error',
      { 'twice.ts': PLAIN.replace('): number', '): string') },
      8,
      /not assignable.*twice.ts:1/,
    ],
    ['a silenced file', { 'twice.ts': `// @ts-nocheck\n${PLAIN}` }, 8, 'switches type checking off'],
    ['JavaScript', { 'twice.js': 'export const twice = (n) => n * 2;' }, 8, 'no types to check'],
    ['a stub', { 'twice.ts': 'export const twice = (): number => 0;' }, 0, 'at least one test'],
  ])('%s', async (_, files, score, words) => {
    const result = await grade(files);
    expect(result.score).toBe(score);
    expect(renderReport(result)).toMatch(words);
  });

  test('reads no file outside the submission', async () => {
    const secret = join(makeFolder({ 'secret.ts': "export const word = 'OUTSIDE';" }), 'secret.ts');
    const result = await grade({
      'twice.ts': `import { word } from '${secret}';\nconst shown: 1 = word;\n${PLAIN}`,
    });
    expect(JSON.stringify(result)).toContain('a type error');
    expect(JSON.stringify(result)).not.toContain('OUTSIDE');
  });
});

describe('allowed packages', () => {
  const installed = (name) => ({
    [`node_modules/${name}/package.json`]: { name, type: 'module', exports: './main.js' },
    [`node_modules/${name}/main.js`]: 'export default (a, b) => a * b;',
  });
  const grade = useGrader(
    {
      ...FILES,
      ...installed('made-up-times'),
      ...installed('made-up-other'),
      'node_modules/made-up-again/index.js': "module.exports = require('made-up-times').default;",
    },
    { packages: ['made-up-times', 'made-up-again'] },
  );
  const using = (name) => ({
    'twice.ts': `import times from '${name}'; export const twice = (n) => times(n, 2);`,
  });

  test('a listed one loads, and another does not', async () => {
    expect((await grade(using('made-up-times'))).score).toBe(12);
    const other = await grade(using('made-up-other'));
    expect(failureOf(other, 'twice').message).toContain('does not allow');
    expect(other.flags).toEqual([expect.stringContaining('the package "made-up-other"')]);
  });

  test('an installed one that is imported and never used costs nothing', async () => {
    const source = "import { spare } from 'made-up-other'; export const twice = (n) => n * 2;";
    expect((await grade({ 'twice.js': source })).score).toBe(12);
  });

  test('two packages share a third', async () => {
    const source = `import times from 'made-up-times'; import again from 'made-up-again';
      export const twice = (n) => times === again && times(n, 2);`;
    expect((await grade({ 'twice.ts': source })).score).toBe(12);
  });

  test('one that is not installed is a fault of the assignment', async () => {
    const opening = openGrader(loadAssignment(makeAssignment(FILES, { packages: ['made-up-absent'] })));
    await expect(opening).rejects.toThrow(/"made-up-absent".*npm install/);
  });
});
