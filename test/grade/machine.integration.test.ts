import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { gradeSubmission } from '../../grader/grade/grader.ts';
import { failureOf, makeAssignment, makeFolder, useGrader } from '../helpers/assignment.ts';

const TWO = 'export const two = () => 2;';
const suiteOf = (...tests) => ({
  'solution/work.ts': TWO,
  'work.test.ts': `import { two } from './solution/work';\nconst sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n${tests.join('\n')}`,
});
const WORKS = "test('works', { tags: ['all'] }, async () => expect(await two()).toBe(2));";

describe('work that passes under Vitest', () => {
  const grade = useGrader(suiteOf(WORKS, WORKS.replace("'all'", "'all', 'hidden'")));

  test.each([
    ['starts a menu unless it is under test', `${TWO} if (process.env.NODE_ENV !== 'test') process.exit(0);`],
    [
      'defines a getter on a built-in',
      `${TWO} Object.defineProperty(Array.prototype, 'last', { get() {} });`,
    ],
    [
      'refuses to load twice',
      `${TWO} if (globalThis.loaded || process.env.LOADED) throw 1; process.env.LOADED = 'yes';`,
    ],
    [
      'wraps a module of Node',
      `import util from 'node:util'; if (util.mine) throw 1; util.mine = true; ${TWO}`,
    ],
    [
      'makes a folder',
      `import fs from 'node:fs'; fs.mkdirSync('saves'); fs.writeFileSync('/tmp/note', ''); ${TWO}`,
    ],
  ])('%s', async (_, text) => {
    expect((await grade({ 'work.ts': text })).score).toBe(12);
  });

  test('a missing file is explained', async () => {
    const result = await grade({
      'work.ts': "import fs from 'fs'; export const two = () => fs.readFileSync('n.txt');",
    });
    expect(failureOf(result, 'works').message).toMatch(
      /open 'n\.txt'\nYour code can read the files that were handed in/,
    );
  });
});

test('data that was handed in is read byte for byte, by a relative path or beside the module', async () => {
  const work = makeFolder({
    'project/work.ts': `import fs from 'node:fs';
      const beside = fs.readFileSync(new URL('./a.txt', import.meta.url)).length;
      export const two = () => beside - Number(fs.readFileSync('data/b.txt', 'utf8'));`,
    'project/a.txt': 'x\r\n',
    'project/data/b.txt': '1',
  });
  expect((await gradeSubmission(loadAssignment(makeAssignment(suiteOf(WORKS))), work)).score).toBe(12);
});

describe('real timers', () => {
  const waits =
    "test.each([...Array(12).keys()])('waits %i', { tags: ['all'] }, async () => { await sleep(2); expect(await two()).toBe(2); });";
  const grade = useGrader(suiteOf(waits), {}, { jobs: 3 });

  test('a timer that was left behind fires in the same test for everyone', async () => {
    const work = {
      'work.ts':
        'let n = 2; setTimeout(() => { n = 0; setTimeout(() => (n = 2), 2); }, 15); export const two = () => n;',
    };
    const results = await Promise.all([1, 2, 3, 4].map(() => grade(work)));
    const failed = results.map(({ tests }) =>
      tests.flatMap(({ outcome, titles }) => (outcome === 'passed' ? [] : titles)),
    );
    expect(failed).toEqual(Array(4).fill(['waits 7']));
  });

  test("an exit from a timer does the same in a worker's first run as in its later ones", async () => {
    const work = { 'work.ts': `setTimeout(() => process.exit(1), 5); ${TWO}` };
    const results = await Promise.all([1, 2, 3, 4].map(() => grade(work)));
    expect(results.map(({ score }) => score)).toEqual([12, 12, 12, 12]);
  });

  test('a race goes by the deadlines, however long its start takes', async () => {
    const text = `const after = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
      const dawdle = () => { const from = process.cpuUsage(); while (process.cpuUsage(from).user < 8000); };
      export const two = () => Promise.race([after(4, 0), (dawdle(), after(2, 2))]);`;
    expect((await grade({ 'work.ts': text })).score).toBe(12);
  });
});

const { bavail, bsize } = statfsSync(tmpdir());

describe.skipIf(bavail * bsize > 1e12)('a disk with less room than the limit', () => {
  const grade = useGrader(suiteOf(WORKS), { limits: { scratchMegabytes: 1_000_000 } });

  test('makes a failure of code that uses files a fault, and no mark', async () => {
    const result = await grade({
      'work.ts': "import fs from 'fs'; export const two = () => fs.writeFileSync('a', 'b');",
    });
    expect(result).toMatchObject({
      status: 'grader-fault',
      score: null,
      reason: expect.stringContaining('Free some space'),
    });
  });

  test('changes nothing for other code', async () => {
    expect((await grade({ 'work.ts': 'export const two = () => 0;' })).score).toBe(0);
  });
});
