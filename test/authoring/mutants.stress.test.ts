import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { judgeMutants } from '../../grader/authoring/mutants/audit.ts';
import { loadRecord } from '../../grader/authoring/mutants/record.ts';
import { makeAssignment, rubricon } from '../helpers/assignment.ts';

const placesIn = (text: string) => text.match(/[\w./]+:\d+/g) ?? [];

test('each mutant gets the fate that grading would give it', async () => {
  const path = makeAssignment(
    {
      'solution/given.ts': 'export const given = 1 + 1;',
      'solution/work.ts': `export const LIMIT = 3 + 1;
        export function down(n) { while (n) n--; return n; }
        export function unused(a) { return a * 2; }
        export function bonus(a) { return a * 3; }
        export function practice(a) { return a * 4; }
        export function omitted(a) { return a * 5; }
        let cache;
        export function cached(a) { cache ??= a * 6; return cache; }
        export function later(a) { return a + 0; }`,
      'work.test.ts': `import { expect, test } from 'vitest';
        import * as work from './solution/work';
        const tags = ['all'];
        let isReady = false;
        test('down', { tags }, () => expect(work.down(3)).toBe(0));
        test('bonus', { tags: ['bonus'] }, () => expect(work.bonus(2)).toBe(6));
        test('practice', { tags: ['practice'] }, () => expect(work.practice(2)).toBe(8));
        test('omitted', { tags }, () => expect(work.omitted(2)).toBe(10));
        test('fills the cache', { tags }, () => { work.cached(2); isReady = true; });
        test('reads the cache', { tags }, () => expect(work.cached(2)).toBe(12));
        test('builds on another', { tags }, () => expect([work.later(1), isReady]).toEqual([1, true]));
        test('limit', { tags: ['all', 'hidden'] }, () => expect(work.LIMIT).toBe(4));`,
    },
    {
      provided: ['given.ts'],
      omit: [{ title: 'omitted' }],
      criteria: [
        { id: 'all', title: 'All', points: 1 },
        { id: 'bonus', title: 'Bonus', points: 1, extraCredit: true },
        { id: 'practice', title: 'Practice', points: 0 },
      ],
    },
  );
  const assignment = loadAssignment(path);
  const { judged } = await judgeMutants(assignment, loadRecord(assignment), {});
  expect(Object.fromEntries(judged.map(({ mutant, fate }) => [mutant.replacement, fate]))).toMatchObject({
    '3 - 1': 'failed',
    'n++': 'hung',
    'a / 2': 'unreached',
    'a / 3': 'extra-credit',
    'a / 4': 'survived',
    'a / 5': 'unreached',
    'a / 6': 'failed',
    'a - 0': 'survived',
  });
  expect(judged.filter(({ mutant }) => mutant.file === 'given.ts')).toEqual([]);
});

test('a survivor fails --min-caught until what was printed is pasted, and a stale entry is named', async () => {
  const code = 'exports.isAdult = (age) => age >= 18;\nexports.greeting = "Hi";\n';
  const path = makeAssignment(
    {
      'solution/age.js': code,
      'solution/free.js': 'exports.free = 1 + 1;',
      'age.test.js': `const { isAdult } = require('./solution/age');
        test('ages', () => expect([isAdult(10), isAdult(30)]).toEqual([false, true]));`,
      'mutants.json': { version: 1, openEnded: ['free.js'] },
    },
    {
      runner: 'jest',
      suites: ['age.test.js'],
      criteria: [{ id: 'all', title: 'All', points: 1, tests: [{ title: 'ages' }] }],
    },
  );
  const write = (name: string, text: string) => writeFileSync(join(dirname(path), name), text);
  const first = await rubricon(['verify', path, '--mutants', '--min-caught', '100']);
  expect([first.exitCode, placesIn(first.stdout)]).toEqual([1, ['age.js:1']]);
  expect(first.stdout).toContain('+ exports.isAdult = (age) => age > 18;');

  const pasted = JSON.parse(/\{"file".*/.exec(first.stdout)[0]);
  const equivalent = [pasted, { ...pasted, from: 'gone();' }];
  write('mutants.json', JSON.stringify({ version: 1, openEnded: ['free.js'], equivalent }));
  write('solution/age.js', `// A new line.\n${code}`);
  const second = await rubricon(['verify', path, '--min-caught', '100']);
  expect([second.exitCode, placesIn(second.stdout)]).toEqual([0, []]);
  expect(second.stdout).toContain('is stale: age.js no longer has `gone();`');
});

test('a language without mutants is refused', async () => {
  const assignment = loadAssignment('ogopogo');
  const language = { ...assignment.language, listMutants: undefined };
  await expect(judgeMutants({ ...assignment, language }, loadRecord(assignment), {})).rejects.toThrow(
    'cannot make mutants in ',
  );
});
