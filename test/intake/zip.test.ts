import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSubmission } from '../../grader/intake/arrange.ts';
import {
  arrange,
  fileOf,
  GAME,
  gameRubric,
  IO,
  OTHER_GAME,
  ready,
  refusal,
  rubricOf,
  STUB,
  zipOf,
} from './support.ts';

const CLEAN = { 'src/game.ts': GAME, 'src/io.ts': IO };
const read = (bytes, name = 'hw.zip') => readSubmission(gameRubric, fileOf(name, bytes));

/** Offsets in an entry of the central directory. */
const FLAGS = 8;
const METHOD = 10;
const CHECKSUM = 16;
const SIZE = 24;

function patched(zip, field, value, bytes = 4) {
  const copy = Buffer.from(zip);
  copy.writeUIntLE(value, copy.lastIndexOf('PK\x01\x02') + field, bytes);
  return copy;
}

/** The zip library refuses to write a bad name, so one of the same length is swapped in. */
async function zipNaming(name, files = {}) {
  const placeholder = 'q'.repeat(name.length);
  const zip = await zipOf({ ...files, [placeholder]: GAME });
  return Buffer.from(zip.toString('latin1').replaceAll(placeholder, name), 'latin1');
}

test.each(['hw.zip', 'HW.ZIP', 'download'])('reads a zip named %s', async (name) => {
  expect(await ready(read(await zipOf(CLEAN), name))).toEqual({ files: CLEAN, notes: [] });
});

test.each([
  ['UTF-8 with no flag', 'Zo\xc3\xab/src/game.ts'],
  ['decomposed UTF-8', 'Zoe\xcc\x88/src/game.ts'],
  ['CP437', 'Zo\x89/src/game.ts'],
  ['backslashes', '.\\Zo\x89\\src\\game.ts'],
])('reads names in %s', async (_name, written) => {
  const zip = patched(await zipNaming(written), FLAGS, 0, 2);
  expect(await ready(read(zip))).toEqual({ files: CLEAN, notes: ['The project was found in "Zoë".'] });
});

test('gives one note for an older submission.zip beside the project', async () => {
  const project = { 'src/game.ts': GAME, 'src/map.ts': GAME, 'src/dice.ts': GAME };
  const rubric = rubricOf({ reference: project, files: ['src/*.ts'] });
  const older = await zipOf({ ...project, 'src/game.ts': OTHER_GAME });
  expect(await ready(arrange(rubric, { ...project, 'submission.zip': older }))).toEqual({
    files: project,
    notes: ['The files outside "submission.zip" were graded, and not the copies in it.'],
  });
});

test('opens a zip inside the zip, even beside the untouched starter', async () => {
  const zip = await zipOf({ 'src/game.ts': STUB, 'final.zip': await zipOf({ 'hw/src/game.ts': GAME }) });
  expect(await ready(read(zip))).toEqual({
    files: CLEAN,
    notes: ['The project was found in "final.zip/hw".', expect.stringContaining('and not "src/game.ts"')],
  });
});

test('grades the work beside an inner zip that is damaged, and says so', async () => {
  expect(await ready(read(await zipOf({ ...CLEAN, 'old.zip': 'junk' })))).toEqual({
    files: CLEAN,
    notes: [expect.stringContaining('"old.zip" is damaged')],
  });
});

test('refuses zips nested past the limit', async () => {
  let zip = await zipOf(CLEAN);
  for (let depth = 0; depth < 4; depth++) zip = await zipOf({ 'again.zip': zip });
  expect(await refusal(read(zip))).toContain('3 deep');
});

test.each(['../evil.ts', 'a/../../evil.ts', '..\\evil.ts', '/tmp/evil.ts', 'C:\\evil.ts', '.git/../../x'])(
  'refuses the entry %s',
  async (name) => {
    expect(await refusal(read(await zipNaming(name, CLEAN)))).toContain('points outside the submission');
  },
);

test('refuses two different entries of one name', async () => {
  const zip = await zipNaming('src/game.ts', { 'src/game.ts': OTHER_GAME });
  expect(await refusal(read(zip))).toContain('ambiguous');
});

test('refuses a link', async () => {
  const zip = await zipOf(
    { 'src/game.ts': '../../reference/game.ts' },
    { 'src/game.ts': { mode: 0o120777 } },
  );
  expect(await refusal(read(zip))).toContain('symbolic link');
});

test.each([
  ['declares gigabytes', SIZE, 3e9, 4, 'expands to more than the limit of 512 MB'],
  ['understates its size', SIZE, 5, 4, 'damaged'],
  ['fails its checksum', CHECKSUM, 1, 4, 'damaged'],
  ['is encrypted', FLAGS, 1, 2, 'encrypted'],
  ['uses another compression', METHOD, 14, 2, 'unusual way'],
])('refuses a zip that %s', async (_name, field, value, bytes, reason) => {
  const zip = patched(await zipOf({ 'src/game.ts': GAME }), field, value, bytes);
  expect(await refusal(read(zip))).toContain(reason);
});

test('does not count what is in an ignored folder', async () => {
  const zip = patched(await zipOf({ ...CLEAN, 'node_modules/big': 'x' }), SIZE, 3e9);
  expect((await ready(read(zip))).files).toEqual(CLEAN);
});

test('an empty zip is missing work, and a file of no bytes is damaged', async () => {
  expect((await read(await zipOf({}))).status).toBe('missing');
  expect(await refusal(read(''))).toContain('damaged');
});

test('a zip with any byte changed, or cut short, never gives other source', async () => {
  const zip = await zipOf({ 'src/game.ts': GAME });
  const offset = fc.nat(zip.length - 1);
  const cut = offset.map((end) => zip.subarray(0, end));
  const changed = fc.tuple(offset, fc.nat(255)).map(([at, byte]) => Buffer.from(zip).fill(byte, at, at + 1));
  const property = fc.asyncProperty(fc.oneof(cut, changed, changed), async (damaged) => {
    const intake = await arrange(gameRubric, { 'hw.zip': damaged });
    if (intake.status === 'ready') expect([...intake.submission.files.values()]).toEqual([IO, GAME]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
