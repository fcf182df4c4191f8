import { spawn } from 'node:child_process';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { makeAssignment, useGrader } from '../helpers/assignment.ts';

const TWO = {
  'solution/work.ts': 'export const two = () => 2;',
  'work.test.ts': `import { two } from './solution/work';
    test('two', { tags: ['all'] }, () => expect(two()).toBe(2));`,
};
const RIGHT = `
  const after = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
  export const race = () => Promise.race([after(20, 'slow'), after(10, 'quick')]);
  export const chain = () => Promise.race([after(14, 'one'), after(4).then(() => after(4)).then(() => after(4, 'three'))]);
  export function debounce(task, ms) {
    let timer;
    return () => { clearTimeout(timer); timer = setTimeout(task, ms); };
  }
  export function expiring(ms) {
    const end = Date.now() + ms;
    return () => Date.now() < end;
  }`;
const SUITE = `import * as work from './solution/work';
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  describe('time', { tags: ['all'] }, () => {
    test.each([...Array(8).keys()])('waits %i', async () => { await sleep(4); expect(work.race).toBeDefined(); });
    test('race', async () => expect(await work.race()).toBe('quick'));
    test('chain', async () => expect(await work.chain()).toBe('three'));
    test('debounce', async () => {
      const task = vi.fn();
      const poke = work.debounce(task, 10);
      for (let i = 0; i < 4; i++) { poke(); await sleep(6); }
      expect(task).not.toHaveBeenCalled();
      await sleep(6);
      expect(task).toHaveBeenCalledOnce();
    });
    test('expiry', async () => {
      const isAlive = work.expiring(15);
      await sleep(10);
      expect(isAlive()).toBe(true);
      await sleep(10);
      expect(isAlive()).toBe(false);
    });
  });`;
const CLASS = [
  [RIGHT, 12],
  [RIGHT.replace('clearTimeout(timer);', ''), 11],
  // The file loads again after each crash, so this timer ends three tests.
  [`${RIGHT} setTimeout(() => process.abort(), 25);`, 9],
];

/** Keeps eight processes busy until the test ends. */
function loadTheMachine() {
  const busy = Array.from({ length: 8 }, () =>
    spawn(process.execPath, ['-e', 'const end = Date.now() + 6e5; while (Date.now() < end);']),
  );
  onTestFinished(() => {
    for (const child of busy) child.kill();
  });
}

describe('a limit on processor time', () => {
  const grade = useGrader(TWO, { limits: { testSeconds: 1 } });

  test('lets work that uses 60% of it pass beside eight busy processes', async () => {
    loadTheMachine();
    const work = `export function two() {
      const from = process.cpuUsage();
      for (;;) { const { user, system } = process.cpuUsage(from); if (user + system > 6e5) return 2; }
    }`;
    expect((await grade({ 'work.ts': work })).score).toBe(12);
  });
});

test('twelve graders can be open at once, with no warning of too many listeners', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warn.mockRestore());
  const assignment = loadAssignment(makeAssignment(TWO));
  const work = { files: new Map([['work.ts', TWO['solution/work.ts']]]), notes: [] };
  for (let opened = 0; opened < 12; opened++) {
    const grader = await openGrader(assignment, { jobs: 1 });
    onTestFinished(() => grader.close());
    expect((await grader.grade(work)).score).toBe(12);
  }
  expect(warn.mock.calls.map(([warning]) => String(warning))).toEqual([]);
});

test('a timer-heavy class gets the same marks 20 times beside eight busy processes, at any --jobs', async () => {
  loadTheMachine();
  const rubric = loadAssignment(makeAssignment({ 'solution/work.ts': RIGHT, 'time.test.ts': SUITE }));
  for (const [jobs, repeats] of [
    [1, 4],
    [6, 16],
  ]) {
    const grader = await openGrader(rubric, { jobs });
    const students = Array(repeats).fill(CLASS).flat();
    const results = await Promise.all(
      students.map(([text]) => grader.grade({ files: new Map([['work.ts', text]]), notes: [] })),
    );
    await grader.close();
    // A flag would mean that a mark was right only thanks to a second run.
    expect(results.map(({ score, flags }) => [score, flags])).toEqual(
      students.map(([, score]) => [score, []]),
    );
  }
});
