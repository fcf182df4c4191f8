import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arrange, GAME, gameRubric, IO, OTHER_GAME, ready, refusal, rubricOf, STUB } from './support.ts';

const CLEAN = { 'src/game.ts': GAME, 'src/io.ts': IO };
const game = (files) => arrange(gameRubric, files);
const leapRubric = rubricOf({ reference: { 'leap.ts': GAME }, files: ['leap.ts'] });

test('takes what the rubric names from a tidy project, with no note', async () => {
  const extras = {
    'package.json': '{}',
    'vitest.config.ts': '',
    'src/game.test.ts': '',
    'test/game.test.ts': '',
    'README.md': '',
  };
  expect(await ready(game({ ...CLEAN, ...extras, 'src/util/dice.ts': 'dice' }))).toEqual({
    files: { ...CLEAN, 'src/util/dice.ts': 'dice' },
    notes: [],
  });
});

describe('the root', () => {
  test('is found under wrappers, beside what tools leave behind', async () => {
    const litter = ['__MACOSX/hw1', 'hw1/node_modules/x', 'hw1/hw1/.git', 'hw1/dist'].map((folder) => [
      `${folder}/src/game.ts`,
      OTHER_GAME,
    ]);
    expect(await ready(game({ 'hw1/hw1/src/game.ts': GAME, ...Object.fromEntries(litter) }))).toEqual({
      files: CLEAN,
      notes: ['The project was found in "hw1/hw1".'],
    });
  });

  test.each([
    ['side by side', 'v1/src/game.ts', 'v2/src/game.ts'],
    ['at different depths', 'final/src/game.ts', 'old/try/src/game.ts'],
    ['one of them loose', 'hw/src/game.ts', 'game.ts'],
    ['both loose', 'a/game.ts', 'b/game.ts'],
  ])('is ambiguous between two versions: %s', async (_name, one, other) => {
    const reason = await refusal(game({ [one]: GAME, [other]: OTHER_GAME }));
    for (const part of ['ambiguous', one, other]) expect(reason).toContain(part);
  });

  test.each([
    ['an identical copy', GAME],
    ['the untouched starter', STUB],
  ])('is not put in doubt by %s', async (_name, copy) => {
    expect((await ready(game({ 'a/src/game.ts': copy, 'b/src/game.ts': GAME }))).files).toEqual(CLEAN);
  });

  test('is the outer project when a backup lies inside it', async () => {
    expect(await ready(game({ ...CLEAN, 'backup/src/game.ts': OTHER_GAME }))).toEqual({
      files: CLEAN,
      notes: ['"src/game.ts" was graded, and not "backup/src/game.ts".'],
    });
  });

  test("is not mistaken for a student's subfolder that has a familiar name in it", async () => {
    const rubric = rubricOf({
      reference: { 'src/index.ts': GAME, 'src/board.ts': 'board', 'src/rook.ts': 'rook' },
      starter: { 'src/index.ts': STUB },
      files: ['src/**/*.ts'],
    });
    const files = {
      'src/index.ts': "export * from './model';",
      'src/model/index.ts': "export * from './board'; export * from './rook';",
      'src/model/board.ts': 'my board',
      'src/model/rook.ts': 'my rook',
    };
    expect(await ready(arrange(rubric, files))).toEqual({ files, notes: [] });
  });
});

describe('a loose or renamed file', () => {
  test.each([
    'game.ts',
    'src/Game.ts',
    'SRC/GAME.TS',
    'source/game.ts',
    '_game-2.ts',
    'quillmara_4821_990117_game-2.ts',
    'game-0f8fad5b-d9cb-469f-a165-70867728950e.ts',
    'game (1).ts',
    'src/game - Copy (2).ts',
    'game copy 2.ts',
    'game.ts.txt',
    'game.ts (1).txt',
    'game.ts.ts',
    'mara-homework.ts',
  ])('is put in its place, with a note: %s', async (path) => {
    const { files, notes } = await ready(game({ [path]: GAME }));
    expect(files).toEqual(CLEAN);
    expect(notes).toContain(`"${path}" was graded as "src/game.ts".`);
  });

  test.each(['src/game (1).ts', 'game.ts'])('replaces the untouched stub: %s', async (path) => {
    expect((await ready(game({ 'src/game.ts': STUB, [path]: GAME }))).files).toEqual(CLEAN);
  });

  test('does not replace work that is in its place', async () => {
    expect(await ready(game({ 'src/game.ts': GAME, 'src/game copy.ts': OTHER_GAME }))).toEqual({
      files: CLEAN,
      notes: ['"src/game.ts" was graded, and not "src/game copy.ts".'],
    });
  });

  test.each([
    ['src/game.ts', 'src/Game.ts', OTHER_GAME],
    ['src/game.ts', 'src/Game.ts', GAME],
    ['game-1.ts', 'game-2.ts', OTHER_GAME],
  ])('is ambiguous as both %s and %s', async (one, other, text) => {
    expect(await refusal(game({ [one]: GAME, [other]: text }))).toContain('ambiguous');
  });

  test('finds its folder by the reference or by what imports it', async () => {
    const rubric = rubricOf({
      reference: { 'src/game.ts': GAME, 'src/pieces/rook.ts': 'rook', 'ANSWERS.md': 'answers' },
      files: ['src/**/*.ts', 'ANSWERS.md'],
    });
    const main = "import { roll } from './util/dice.js';";
    const loose = { 'game-1.ts': main, 'rook.ts': 'my rook', 'dice-1.ts': 'dice', 'answers.md': 'Mine' };
    expect((await ready(arrange(rubric, loose))).files).toEqual({
      'src/game.ts': main,
      'src/pieces/rook.ts': 'my rook',
      'src/util/dice.ts': 'dice',
      'ANSWERS.md': 'Mine',
    });
  });

  test('is ambiguous when the project has two places of that name', async () => {
    const rubric = rubricOf({ reference: { 'a/index.ts': 'a', 'a/b/index.ts': 'b' }, files: ['**/*.ts'] });
    expect(await refusal(arrange(rubric, { 'index.ts': 'x', 'index-1.ts': 'y' }))).toContain('ambiguous');
  });

  test('keeps a number that belongs to its name', async () => {
    const rubric = rubricOf({ reference: { 'part.ts': '0', 'part-2.ts': '2' }, files: ['*.ts'] });
    expect(await ready(arrange(rubric, { 'part-2-1.ts': 'two' }))).toEqual({
      files: { 'part-2.ts': 'two' },
      notes: ['"part-2-1.ts" was graded as "part-2.ts".'],
    });
  });
});

describe('JavaScript', () => {
  test('stands in for TypeScript under its own extension', async () => {
    expect(await ready(arrange(leapRubric, { 'leap.js': GAME }))).toEqual({
      files: { 'leap.js': GAME },
      notes: ['"leap.js" was graded as "leap.ts".'],
    });
  });

  test('wins over a stub that gained only a comment', async () => {
    const { files } = await ready(game({ 'src/game.ts': `// Mara Quill\r\n${STUB}`, 'src/game.js': GAME }));
    expect(files).toEqual({ 'src/game.js': GAME, 'src/io.ts': IO });
  });

  test('gives way to the TypeScript that it may be compiled from', async () => {
    const source = { ...CLEAN, 'src/game.ts': "import './dice';", 'src/dice.ts': 'new' };
    const compiled = { 'src/game.js': 'old', 'src/dice.js': 'old', 'src/io.js': 'old', 'out/game.js': 'old' };
    expect((await ready(game({ ...source, ...compiled }))).files).toEqual(source);
  });
});

describe('an imported file', () => {
  test('comes along, with a note, though the rubric does not name it', async () => {
    const used = {
      'leap.ts': "import { divides } from './lib/math';",
      'lib/math.ts': "const rules = require('../rules.json');",
      'rules.json': '[4]',
    };
    const { files, notes } = await ready(arrange(leapRubric, { ...used, 'unused.ts': '' }));
    expect(files).toEqual(used);
    expect(notes).toEqual([
      expect.stringContaining('"lib/math.ts"'),
      expect.stringContaining('"rules.json"'),
    ]);
  });

  test('does not come from outside the project or from node_modules', async () => {
    const leap = "import '../answer.ts'; import './node_modules/x/index.js';";
    const handedIn = { 'hw/leap.ts': leap, 'answer.ts': GAME, 'hw/node_modules/x/index.js': GAME };
    expect((await ready(arrange(leapRubric, handedIn))).files).toEqual({ 'leap.ts': leap });
  });

  test('comes from the starter, never the reference, if it was not handed in', async () => {
    const rubric = rubricOf({
      reference: { 'game.ts': GAME, 'rules.ts': 'solved', 'secret.ts': 'solved', 'extra.ts': 'solved' },
      starter: { 'game.ts': STUB, 'rules.ts': 'given', 'extra.ts': 'given' },
      files: ['*.ts'],
    });
    const main = "import './rules'; import './secret';";
    expect(await ready(arrange(rubric, { 'game.ts': main }))).toEqual({
      files: { 'game.ts': main, 'rules.ts': 'given' },
      notes: [expect.stringContaining("starter's copy"), '"extra.ts" was not handed in.'],
    });
  });
});

describe('a provided file', () => {
  test('is laid over an edited copy, with a note', async () => {
    const { files, notes } = await ready(game({ ...CLEAN, 'src/io.ts': 'edited' }));
    expect(files).toEqual(CLEAN);
    expect(notes).toEqual([expect.stringMatching(/"src\/io.ts".*edited/)]);
  });

  test('cannot be displaced through an import', async () => {
    const { files } = await ready(game({ 'lib/game.ts': "import '../lib/io';", 'lib/io.ts': 'edited' }));
    expect(files['src/io.ts']).toBe(IO);
  });
});

test.each([
  ['a mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('source saved with %s is the clean text', async (_name, save) => {
  const saved = { 'src/game.ts': save(GAME), 'src/io.ts': save(IO) };
  expect(await ready(game(saved))).toEqual({ files: CLEAN, notes: [] });
});

describe('with no work to grade', () => {
  test.each([{}, { '.DS_Store': '', '.git/HEAD': '' }])('nothing is missing: %o', async (files) => {
    expect((await game(files)).status).toBe('missing');
  });

  test.each([
    [{ 'essay.pdf': '' }, 'Expected "src/game.ts", but found "essay.pdf"'],
    [{ 'src/io.ts': IO }, 'No source file'],
    [{ 'bob.ts': 'export function hey() {}' }, 'No source file'],
    [{ 'hw.rar': '' }, '"hw.rar" was not opened'],
    [{ 'hw.tar.gz': '', 'src/game.ts': STUB }, '"hw.tar.gz" was not opened'],
    [{ 'game.ts': '{\\rtf1\\ansi export' }, 'not plain text'],
  ])('a person is asked: %o', async (files, reason) => {
    expect(await refusal(game(files))).toContain(reason);
  });
});

test('a name cannot break out of its note', async () => {
  const { notes } = await ready(game({ [`${'x'.repeat(500)}\n\x1b[2J\u202e/src/game.ts`]: GAME }));
  expect(notes).toEqual([expect.stringMatching(/^[\x20-\x7e…\ufffd]{1,200}$/)]);
});

test('any pile gives a verdict that does not depend on its order, with the provided file intact', async () => {
  const folders = fc.array(fc.constantFrom('src', 'Src', 'hw', 'lib'), { maxLength: 3 });
  const name = fc.constantFrom('game.ts', 'Game.ts', 'game.js', 'game-2.ts', 'io.ts', 'io.js', 'index.ts');
  const path = fc.tuple(folders, name).map(([parts, last]) => [...parts, last].join('/'));
  const text = fc.constantFrom(
    GAME,
    STUB,
    "import './io.js';",
    "import '../src/io'; import './lib'; import '..';",
  );
  const property = fc.asyncProperty(fc.dictionary(path, text, { maxKeys: 6 }), async (files) => {
    const intake = await game(files);
    expect(await game(Object.fromEntries(Object.entries(files).reverse()))).toEqual(intake);
    if (intake.status !== 'ready') return;
    expect(intake.submission.files.get('src/io.ts')).toBe(IO);
    for (const taken of intake.submission.files.keys()) expect(taken).not.toMatch(/^[./]|^src\/io\.js$/);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

describe('work under a name that no test imports', () => {
  test.each(['mine.ts', 'src/mine.ts'])('needs attention as %s beside an untouched stub', async (path) => {
    const reason = await refusal(arrange(gameRubric, { 'src/game.ts': STUB, [path]: GAME }));
    expect(reason).toContain(`"${path}" looks like the work, but the tests use "src/game.ts"`);
  });

  test('gets a note beside other work', async () => {
    const { notes } = await ready(arrange(gameRubric, { 'src/game.ts': GAME, 'src/final.ts': OTHER_GAME }));
    expect(notes).toEqual([expect.stringContaining('"src/final.ts" was not tested')]);
  });

  test.each([
    ['an unrelated script', { 'src/game.ts': STUB, 'noop.js': 'process.exit(0);' }],
    ["a test's helper", { 'src/game.ts': STUB, 'test/helpers.ts': GAME }],
    ['a script that is imported', { 'src/game.ts': "export * from './mine';", 'src/mine.ts': GAME }],
  ])('is not seen in %s', async (_, files) => {
    expect((await ready(arrange(gameRubric, files))).notes).toEqual([]);
  });
});

test.each([
  'leap-1.rules.ts',
  'leap.rules-1.ts',
  'leap (2).rules.ts',
  'leap-0f8fad5b-d9cb-469f-a165-70867728950e.rules.ts',
  'quillmara_4821_990117_leap-1.rules.ts',
])('%s is leap.rules.ts, whether it is asked for or only imported', async (name) => {
  const clean = { 'leap.ts': "export * from './leap.rules';", 'leap.rules.ts': GAME };
  const asking = rubricOf({
    reference: clean,
    starter: { ...clean, 'leap.rules.ts': STUB },
    files: ['*.ts'],
  });
  for (const rubric of [asking, leapRubric]) {
    expect((await ready(arrange(rubric, { 'leap-1.ts': clean['leap.ts'], [name]: GAME }))).files).toEqual(
      clean,
    );
  }
});

test.each(['src/Ray.ts', 'src/RAY.js', 'src/ray.js'])(
  '%s keeps its name where only the reference has a src/ray.ts',
  async (path) => {
    const rubric = rubricOf({
      reference: { 'src/game.ts': GAME, 'src/ray.ts': 'ray' },
      starter: { 'src/game.ts': STUB },
      files: ['src/**/*.ts'],
    });
    const files = { 'src/game.ts': "import './Ray';", [path]: 'my ray' };
    expect(await ready(arrange(rubric, files))).toEqual({ files, notes: [] });
  },
);

test('loose files lose the words that they all begin with', async () => {
  const main = "import './dice';";
  expect((await ready(game({ 'ada_lab1_game.ts': main, 'ada_lab1_dice.ts': 'dice' }))).files).toEqual({
    'src/game.ts': main,
    'src/dice.ts': 'dice',
    'src/io.ts': IO,
  });
});

describe('staff', () => {
  test.each([
    ['src/game (1).ts', OTHER_GAME, 'which may be newer'],
    ['final/src/game.ts', OTHER_GAME, 'which may be newer'],
    ['src/game.js', OTHER_GAME, 'which may be newer'],
    ['src/final.ts', OTHER_GAME, 'was not tested'],
    ['start/src/game.ts', STUB, 'no work beyond the starter'],
    ['final.rar', '', 'was not opened'],
  ])('are told that %s was passed over', async (path, text, why) => {
    const { flags } = await game({ 'src/game.ts': GAME, [path]: text });
    expect(flags).toEqual([expect.stringContaining(why)]);
    expect(flags[0]).toContain(`"${path}"`);
  });

  test('are not troubled with a copy that is the same, or compiled', async () => {
    const { flags } = await game({ 'src/game.ts': GAME, 'old/src/game.ts': GAME, 'out/game.js': OTHER_GAME });
    expect(flags).toEqual([]);
  });
});
