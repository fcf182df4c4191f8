import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { runBatch, runPublish } from '../../grader/batch/batch.ts';
import { openMarking } from '../../grader/batch/marking.ts';
import { appendEntries } from '../../grader/marks/index.ts';
import { makeFolder } from '../helpers/assignment.ts';
import { HALF, makeSums, RIGHT } from './sums.ts';

test('what is marked is what is published, and outlives a resubmission', async () => {
  const home = makeFolder({
    'class/ada/sums.ts': RIGHT,
    'class/bo/sums.ts': HALF,
    'away/marks-ta.csv': 'id,credit test\n,doubles\n',
  });
  const out = join(home, 'week');
  const read = (path) => readFileSync(join(out, path), 'utf8');
  const rubric = makeSums();
  writeFileSync(
    rubric,
    readFileSync(rubric, 'utf8').replace(
      /"kind":\s*"manual"/,
      '$&,"items":[{"id":"names","text":"Name it better.","points":-0.5}]',
    ),
  );
  const batch = (marks?) =>
    runBatch(loadAssignment(rubric), join(home, 'class'), { out, marks, jobs: 1, isolation: 'auto' });
  await batch([join(home, 'away/marks-ta.csv')]);

  const marking = await openMarking(out);
  const bo = marking.enrolments.find(({ folder }) => folder === 'bo');
  const [cause] = marking.failures().causes;
  expect([cause.students, marking.resultOf(bo).score]).toEqual([['bo'], 8]);
  const passage = { file: 'sums.ts', from: 2, to: 2, code: HALF.split('\n')[1] };
  const use = { kind: 'use', key: { student: 'bo', item: 'style/names' }, value: { passage }, replaces: [] };
  expect(marking.add(appendEntries(out, 'Ines', [use]))).toEqual([bo]);
  marking.add(
    appendEntries(out, 'Ines', [
      { kind: 'cause', key: { cause: cause.id }, value: { text: 'Multiply.' }, replaces: [] },
    ]),
  );
  expect(marking.hasChanged()).toBe(false);
  await runPublish({ out });
  expect(JSON.parse(read('students/bo/result.json'))).toEqual(marking.resultOf(bo));
  expect(read('feedback/bo.md')).toMatch(
    /9\.5 \/ 10[\s\S]*Multiply\.[\s\S]*\(n\) => n;[\s\S]*−0\.5 points:\*\* Name it better\./,
  );
  expect(read('feedback/ada.md')).not.toContain('Multiply');

  const again = await openMarking(out);
  appendEntries(join(home, 'away'), 'Omar', [
    { kind: 'score', key: { student: 'ada', criterion: 'style' }, value: 1, replaces: [] },
  ]);
  expect(again.hasChanged()).toBe(false);
  appendEntries(out, 'Pat', [use]);
  expect(again.hasChanged()).toBe(true);

  writeFileSync(join(home, 'class/bo/sums.ts'), RIGHT);
  const { summaries } = await batch([join(home, 'away/marks-omar.jsonl')]);
  expect(summaries.map(({ score, flags }) => [score, flags])).toEqual([
    [9, []],
    [9.5, [expect.stringContaining('sums.ts:2 has changed')]],
  ]);
  expect(read('feedback/bo.md')).not.toContain('Multiply');
}, 60_000);
