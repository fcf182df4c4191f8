import { appendFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { openPlanCache } from '../../grader/batch/store/plan-cache.ts';
import { makeAssignment, makeFolder } from '../helpers/assignment.ts';

const PLAN = [
  { id: 'one', suite: 'a.test.ts', titles: ['one'], safeTitles: ['one'], tags: ['all'], hidden: false },
];
const FILES = {
  'solution/work.ts': '',
  'helper.ts': '',
  'a.test.ts': "import './helper'; import './solution/work';",
};

test.each(['a.test.ts', 'helper.ts', 'solution/work.ts'])('a plan is kept until %s changes', (changed) => {
  vi.stubEnv('XDG_CACHE_HOME', makeFolder());
  const rubric = makeAssignment(FILES);
  const open = () => openPlanCache(loadAssignment(rubric), 'auto', []);
  open().keep(PLAN);
  expect(open().plan).toEqual(PLAN);
  appendFileSync(join(dirname(rubric), changed), '\nexport {};');
  expect(open().plan).toBeUndefined();
});

test('a cache that cannot be written is no fault', () => {
  const blocked = join(makeFolder(), 'file');
  writeFileSync(blocked, '');
  vi.stubEnv('XDG_CACHE_HOME', blocked);
  const open = () => openPlanCache(loadAssignment(makeAssignment(FILES)), 'auto', []);
  open().keep(PLAN);
  expect(open().plan).toBeUndefined();
});
