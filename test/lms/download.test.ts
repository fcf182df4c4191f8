import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { arrangeSubmission } from '../../grader/intake/arrange.ts';
import { readBrightspaceTime } from '../../grader/lms/brightspace/download.ts';
import { openDownload } from '../../grader/lms/download/index.ts';
import { UsageError } from '../../grader/support/errors.ts';
import { fileOf, folderOf, GAME, gameRubric, OTHER_GAME, zipOf } from '../intake/support.ts';

async function view(path, skip = []) {
  const download = await openDownload(path, { skip });
  const by = {};
  for (const handIn of download.handIns) {
    const entries = await handIn.list().catch((error) => error);
    const intake = Array.isArray(entries)
      ? await arrangeSubmission(gameRubric, entries)
      : { reason: entries.message };
    by[handIn.students[0]?.id ?? handIn.team] = {
      ...handIn,
      paths: Array.isArray(entries) ? entries.map(({ path }) => path).sort() : [],
      game: intake.submission?.files.get('src/game.ts'),
      reason: intake.reason,
    };
  }
  download.close();
  return { kind: download.kind, notices: download.notices, by, ids: Object.keys(by).sort() };
}

const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
const zipped = async (files, options) => fileOf('d.zip', await zipOf(files, options));

describe.each([
  ['a folder', async (files) => folderOf(files)],
  ['a zip', zipped],
  [
    'a ZIP64 with wrappers',
    (files) =>
      zipped(
        { ...under('a/b/', files), '__MACOSX/a/._b': '' },
        { [`a/b/${Object.keys(files)[0]}`]: { forceZip64Format: true } },
      ),
  ],
  ['a folder that holds the zip', async (files) => folderOf({ 'x.zip': await zipOf(files) })],
])('as %s', (_, pack) => {
  it('takes folders, zips and single files', async () => {
    const { kind, ids, by, notices } = await view(
      await pack({
        'ada_2024_01_x/src/game.ts': GAME,
        'b.ob/hw1/hw1/src/game.ts': GAME,
        'cy.zip': await zipOf({ 'game.ts': GAME }),
        'di.ts': GAME,
        'ed.zip': 'broken',
        'scores.csv': '',
      }),
    );
    expect([kind, ids]).toEqual(['folder', ['ada_2024_01_x', 'b.ob', 'cy', 'di', 'ed']]);
    expect(ids.map((id) => by[id].game)).toEqual([GAME, GAME, GAME, GAME, undefined]);
    expect(by.ed.reason).toContain('damaged');
    expect(notices).toEqual([expect.stringContaining('scores.csv')]);
  });

  it('reads Canvas', async () => {
    const { kind, by } = await view(
      await pack({
        'quillmara_LATE_4821_990117_game-2.ts': GAME,
        'team_3_4822_990118_game.ts': GAME,
        'élanli_4823_990119_1_2_notes.md': '',
        'fern_4824_link.html': '',
        'LATE_anon_k3Xp9_990120_game.ts': GAME,
        'emailed.ts': GAME,
      }),
    );
    expect(kind).toBe('canvas');
    expect(by).toMatchObject({
      4821: { game: GAME, isCalledLate: true, students: [{ name: 'quillmara' }] },
      4822: { game: GAME, students: [{ name: 'team_3' }] },
      4823: { paths: ['1_2_notes.md'] },
      4824: { problem: expect.stringContaining('link') },
      k3Xp9: { game: GAME, isCalledLate: true },
      emailed: { problem: expect.stringContaining('whose') },
    });
  });

  it('reads Moodle', async () => {
    const { by } = await view(
      await pack({
        'Mara Quill_7731_assignsubmission_file/src/game.ts': GAME,
        'Mara Quill_7731_assignsubmission_onlinetext/onlinetext.html': '',
        'Participant_7732_assignsubmission_file_/game.ts': GAME,
        'Team 3_52_assignsubmission_file_game.ts': GAME,
        'Default group_assignsubmission_file/game.ts': GAME,
        'Fern Sample_7733_assignsubmission_onlinetext_onlinetext.html': '',
      }),
    );
    expect(by).toMatchObject({
      7731: { paths: ['src/game.ts'], students: [{ name: 'Mara Quill' }] },
      7732: { game: GAME },
      52: { team: 'Team 3', paths: ['game.ts'] },
      'Default group': { game: GAME, students: [] },
      7733: { problem: expect.stringContaining('no file') },
    });
  });

  it('reads Blackboard', async () => {
    const [old, last] = ['04', '05'].map((day) => `Lab_1_m_quill_attempt_2026-10-${day}-23-41-07`);
    const { by } = await view(
      await pack({
        [`${old}_game.ts`]: OTHER_GAME,
        [`${last}_g5f.ts`]: GAME,
        [`${last}.txt`]: `\ufeffNom : Mara Quill (m_quill)\r\n\r\nFichiers :\r\n\tNom d'origine : game.ts\r\n\tNom : ${last}_g5f.ts\r\n`,
        'Lab_1_m_fern_attempt_2026-10-04-10-00-00_game.ts': GAME,
        'Lab_1_m_fern_attempt_2026-10-05-10-00-00_essay.pdf': 'x',
      }),
    );
    expect(by).toMatchObject({
      m_quill: {
        game: GAME,
        paths: ['game.ts'],
        submittedAt: '2026-10-05T23:41:07',
        notes: [expect.stringContaining('2 attempts')],
      },
      m_fern: { problem: expect.stringContaining('no code') },
    });
  });

  it('reads Brightspace', async () => {
    const { by } = await view(
      await pack({
        '31877-52044 - Mara Quill - Oct 5, 2026 941 PM - game.ts': OTHER_GAME,
        '31877-52044 - Mara Quill - Oct 5, 2026 1002 PM/game.ts': GAME,
        '31878-52044 - Fern - 05-10-2026 941 - game.ts': GAME,
        '31878-52044 - Fern - 06-09-2026 941 - game.ts': GAME,
        'index.html': '',
      }),
    );
    expect(by).toEqual({
      31877: expect.objectContaining({ game: GAME, submittedAt: '2026-10-05T22:02:00' }),
      31878: expect.objectContaining({ problem: expect.stringContaining('order') }),
    });
  });

  it('reads Gradescope', async () => {
    const metadata = `---
submission_1:
  :submitters:
  - :name: Mara Quill
    :sid: 007
    :email: mara@example.edu
  - :name: Fern
    :email: fern@example.edu
  :created_at: 2026-10-05 23:41:07.123456000 -07:00
  :results:
    output: 'a

'
submission_3:
  :submitters:
  - :email: iris@example.edu
`;
    const files = {
      'submission_metadata.yml': metadata,
      'submission_1/game.ts': GAME,
      'submission_2/game.ts': GAME,
    };
    expect((await view(await pack(under('assignment_9_export/', files)))).by).toMatchObject({
      '007': {
        game: GAME,
        submittedAt: '2026-10-05T23:41:07-07:00',
        students: [{ aliases: ['mara@example.edu'] }, { id: 'fern@example.edu' }],
      },
      submission_2: { problem: expect.stringContaining('whose') },
      'iris@example.edu': { problem: expect.stringContaining('does not hold') },
    });
  });
});

it.each([
  [['ada/src/game.ts', 'ada/test/a.ts'], ['ada']],
  [['ada/hw1/src/game.ts'], ['ada']],
  [['ada/game.ts', 'ada/essay.pdf'], ['ada']],
  [['submissions/ada/src/game.ts'], ['ada']],
  [
    ['wrap/ada.ts', 'wrap/bob.ts'],
    ['ada', 'bob'],
  ],
  [
    ['ada_2024_11_x.ts', 'bob_2024_12_x.ts'],
    ['ada_2024_11_x', 'bob_2024_12_x'],
  ],
  [
    ['ada_101_1_x.ts', 'bob_101_1_x.ts'],
    ['ada_101_1_x', 'bob_101_1_x'],
  ],
])('finds in %j the students %j', async (paths, ids) => {
  expect((await view(folderOf(Object.fromEntries(paths.map((path) => [path, GAME]))))).ids).toEqual(ids);
});

it('does not take the modules of a class of one for students', async () => {
  const root = folderOf({ 'ada/hw1/game.ts': GAME, 'ada/hw1/board.ts': 'export const size = 3;' });
  expect((await view(root)).ids).toEqual(['ada']);
});

it('knows clones by username, and leaves out root files and the output', async () => {
  const root = folderOf({
    'cs-hw_submissions_1/cs-hw-ada-l/game.ts': GAME,
    'cs-hw_submissions_1/run.ts': '',
    'a/out/x': '',
  });
  const { by } = await view(root, [root, join(root, 'a/out')]);
  expect(Object.values(by).flatMap(({ students }) => students)).toEqual([
    { id: 'cs-hw-ada-l', name: 'cs-hw-ada-l', aliases: ['ada-l'] },
  ]);
});

it('lets an unsafe entry, a bomb or encryption cost only that student', async () => {
  const plain = await zipOf({
    'ada/game.ts': GAME,
    'bob/QQ/x': '',
    'QQ/y': '',
    'cy/bomb': 'x',
    'di/secret': 'x',
  });
  const bytes = Buffer.from(plain.toString('latin1').replaceAll('QQ/', '../'), 'latin1');
  const header = (name) => bytes.lastIndexOf(name) - 46;
  bytes.writeUInt32LE(3e9, header('cy/bomb') + 24);
  bytes[header('di/secret') + 8] |= 1;
  const { by, notices } = await view(fileOf('d.zip', bytes));
  expect(by).toMatchObject({
    ada: { game: GAME },
    bob: { reason: expect.stringContaining('unsafe') },
    cy: { reason: expect.stringContaining('expands') },
    di: { reason: expect.stringContaining('encrypted') },
  });
  expect(notices).toEqual([expect.stringContaining('unsafe')]);
});

it('follows no link in the class', async () => {
  const root = folderOf({ 'ada/game.ts': GAME });
  symlinkSync(join(root, 'ada'), join(root, 'bob'));
  expect((await view(root)).by.bob.reason).toContain('symbolic link');
});

it.each([
  ['does not exist', () => join(folderOf({}), 'no')],
  ['is empty', () => folderOf({ '.DS_Store': '' })],
  ['damaged', () => fileOf('d.zip', 'PK')],
  ['damaged', () => folderOf({ 'submissions.zip': 'PK' })],
  ['Unpack it', () => fileOf('d.tar.gz', 'x')],
  ['one project', () => folderOf({ 'src/game.ts': GAME })],
  ['submission_metadata.yml', () => folderOf({ 'submission_metadata.yml': 'a: [' })],
])('refuses a download with "%s"', async (words, make) => {
  const error = await view(make()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(words);
});

it.each([
  ['5 October 2026 941\u202fPM', '2026-10-05T21:41:00'],
  ['Oct 5, 2026 1205 AM', '2026-10-05T00:05:00'],
  ['5 févr. 2026 21 h 41', '2026-02-05T21:41:00'],
  ['5 de diciembre de 2026 941 p. m.', '2026-12-05T21:41:00'],
  ['2026年10月5日 下午 941', '2026-10-05T21:41:00'],
  ['5 mrt 2026 21_41', '2026-03-05T21:41:00'],
  ['26-10-05 2141', undefined],
  ['Feb 30, 2026 941 PM', undefined],
])('reads the Brightspace time %s', (label, time) => {
  expect(readBrightspaceTime(label)).toBe(time);
});
