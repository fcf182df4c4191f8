import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';

test.skipIf(process.platform === 'win32')(
  'a run that is suspended while a test waits loses nothing',
  async () => {
    // The suite stops its own worker, as Ctrl-Z would, and says where to find it.
    const folder = makeFolder();
    const pause = `test('waits', { tags: ['all'] }, async () => {
    const [start, answer] = [Date.now(), two()];
    if (answer !== 2) { require('fs').writeFileSync(${JSON.stringify(join(folder, 'pid'))}, String(process.pid)); setImmediate(() => process.kill(process.pid, 'SIGSTOP')); }
    expect([await answer, Date.now() - start < 1000]).toEqual([2, true]);
  });`;
    const work = makeFolder({
      'work.ts': 'export const two = () => new Promise((done) => setTimeout(done, 300, 2));',
    });
    const assignment = makeAssignment({
      'solution/work.ts': 'export const two = () => 2;',
      'work.test.ts': `import { two } from './solution/work';\n${pause}`,
    });
    const grading = rubricon(['grade', assignment, work, '--out', folder]);
    await expect.poll(() => readFileSync(join(folder, 'pid'), 'utf8'), { timeout: 60_000 }).toMatch(/\d/);
    await new Promise((done) => setTimeout(done, 9000));
    process.kill(Number(readFileSync(join(folder, 'pid'), 'utf8')), 'SIGCONT');
    await grading;
    expect(JSON.parse(readFileSync(join(folder, 'result.json'), 'utf8'))).toMatchObject({
      score: 12,
      flags: [],
    });
  },
);
