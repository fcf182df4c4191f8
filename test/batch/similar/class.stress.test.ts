import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../../grader/assignment/assignment.ts';
import { runBatch, runPublish } from '../../../grader/batch/batch.ts';
import { readHandbacks } from '../../../grader/batch/handbacks.ts';
import { runSimilar } from '../../../grader/batch/similar/command.ts';
import { makeFolder } from '../../helpers/assignment.ts';
import { makeSums, RIGHT } from '../sums.ts';
import { LEDGER, QUEUE } from './solutions.ts';

test('batch lists leads for staff, and nothing that a student gets depends on them', async () => {
  const short = [1, 2, 3, 4].map((number) => [`class/s${number}/sums.ts`, `${RIGHT}// ${number}`]);
  const home = makeFolder({
    'class/ada/sums.ts': RIGHT + LEDGER,
    'class/bo/sums.ts': RIGHT + LEDGER.replaceAll('payments', 'list'),
    'class/cy/sums.ts': RIGHT + QUEUE,
    ...Object.fromEntries(short),
    'old/zed/sums.ts': RIGHT + QUEUE,
    'old/ada/sums.ts': RIGHT + QUEUE.slice(0, 20),
    'marks.csv': 'id,style\nada,2\nbo,2\ncy,2\n',
  });
  const out = join(home, 'week');
  const read = (path) => readFileSync(join(out, path), 'utf8');
  const assignment = loadAssignment(makeSums());
  const batch = (options = {}) =>
    runBatch(assignment, join(home, 'class'), { out, jobs: 1, isolation: 'auto', ...options });
  const leadsOf = ({ similar }) => similar.open.map(({ a, b }) => `${a} ${b}`).sort();
  // They are deleted first, so that each run has to write them again.
  const forStudents = () => globSync(['{feedback,students,upload}/**', 'grades.csv'], { cwd: out }).sort();
  const afresh = async (options) => {
    for (const path of forStudents()) rmSync(join(out, path));
    const outcome = await batch(options);
    return { outcome, given: [forStudents().map((path) => [path, read(path)]), await readHandbacks(out)] };
  };

  const off = await afresh({ similarity: 'off', marks: [join(home, 'marks.csv')] });
  expect(off.given[1].filter(({ mark }) => mark?.score === 10)).toHaveLength(3);
  expect((await batch()).similar).toBeUndefined();

  const on = await afresh({ similarity: 'on', with: [join(home, 'old')] });
  expect([on.outcome.runCount, leadsOf(on.outcome)]).toEqual([0, ['ada bo', 'cy old/zed']]);
  expect(read('summary.md')).toMatch(/### Leads \(2\)[\s\S]*ada and bo \(\[side by side\]/);
  expect(JSON.parse(read('similarity.json')).works.map(({ id }) => id)).toContain('reference');

  const stamp = statSync(join(out, 'similarity.json')).mtimeMs;
  const again = await afresh();
  expect([statSync(join(out, 'similarity.json')).mtimeMs, leadsOf(again.outcome).length]).toEqual([stamp, 2]);
  expect([on.given, again.given]).toEqual([off.given, off.given]);

  await runSimilar(undefined, { out, dismiss: ['ada', 'bo'], note: 'They asked first.' });
  expect(leadsOf(await runPublish({ out }))).toEqual(['cy old/zed']);
  expect(read('summary.md')).toMatch(/### Dismissed leads \(1\)[\s\S]*They asked first/);

  // The folder is a source for a later term, in which Ada takes the course again.
  const next = makeFolder({ 'class/ada/sums.ts': RIGHT + LEDGER, 'class/di/sums.ts': RIGHT });
  const later = await runSimilar(join(next, 'class'), { out: join(next, 'out'), with: [out] });
  expect(leadsOf(later)).toEqual(['ada week/bo']);

  rmSync(join(home, 'old'), { recursive: true });
  expect((await batch()).notices.join()).toContain('compared without one source');
  writeFileSync(join(out, 'dismissed-leads.json'), '{');
  const failed = await afresh();
  expect(failed.outcome.notices.join()).toContain('Similar work could not be listed');
  expect(failed.given).toEqual(off.given);

  await batch({ similarity: 'off' });
  expect(['similarity.json', 'dismissed-leads.json'].map((name) => existsSync(join(out, name)))).toEqual([
    false,
    true,
  ]);
}, 60_000);
