import { expect, test } from 'vitest';
import { readWork } from '../../grader/batch/work.ts';
import { listEntries } from '../../grader/intake/list.ts';
import { folderOf, GAME, OTHER_GAME, rubricOf, STUB } from '../intake/support.ts';

const INDEX = "export { play } from './game';\n";
const rubric = rubricOf({
  reference: { 'src/index.ts': INDEX, 'src/game.ts': GAME },
  starter: { 'src/index.ts': INDEX, 'src/game.ts': STUB },
  files: ['src/**/*.ts'],
});
const WORK = { 'src/index.ts': INDEX, 'src/game.ts': GAME, 'src/parts/dice.ts': 'export const SIDES = 6;\n' };

async function repair(own, copy) {
  const folder = folderOf(own);
  const team = { handIn: { list: () => listEntries(folder) }, repair: folderOf(copy) };
  const { intake } = await readWork(rubric, team);
  return intake.reason ?? Object.fromEntries(intake.submission.files);
}

test.each([
  ["the student's own helper", 'src/parts/dice.ts', 'src/parts/dice.ts'],
  ['a helper without its folders', 'src/parts/dice.ts', 'dice.ts'],
  ["a file that is the starter's once mended", 'src/index.ts', 'index.ts'],
  ['the same inside a folder', 'src/index.ts', 'mended/src/index.ts'],
])('a repair may hold only %s', async (_, broken, name) => {
  expect(await repair({ ...WORK, [broken]: `${WORK[broken]}{` }, { [name]: WORK[broken] })).toEqual(WORK);
});

test('work that could not be read needs a whole copy, and gets no stubs in place of its files', async () => {
  const ambiguous = { ...WORK, 'src/Game.ts': OTHER_GAME };
  expect(await repair(ambiguous, { 'index.ts': INDEX })).toMatch(/whole project.*lacks "src\/game.ts"/);
  expect(await repair(ambiguous, WORK)).toEqual(WORK);
});
