import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { runBatch } from '../../grader/batch/batch.ts';
import { settleCopies } from '../../grader/batch/copies.ts';
import { findTeams } from '../../grader/batch/teams.ts';
import { readWork } from '../../grader/batch/work.ts';
import { openDownload } from '../../grader/lms/download/index.ts';
import { readRoster } from '../../grader/lms/roster.ts';
import { readMarks } from '../../grader/marks/index.ts';
import { enrolClass } from '../../grader/roster/enrol.ts';
import { checkLayout } from '../../grader/roster/misread.ts';
import { fileOf, folderOf, GAME, gameRubric, OTHER_GAME, STUB, zipOf } from '../intake/support.ts';
import { HALF, makeSums, RIGHT } from './sums.ts';

const CANVAS =
  'Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (55)\n    Points Possible,,,,,10\n"Ash, Bo",101,12,bash,S1,\n"Birch, Cy",102,13,cbirch,S1,\n';
const BRIGHTSPACE =
  'OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#N0100001,#bash,Ash,Bo,#\n#N0100002,#cbirch,Birch,Cy,#\n';
const TEAM = 'id,name,group\nbash,Bo Ash,Red\ncbirch,Cy Birch,Red\n';
const VERSIONS = { [GAME]: 'game', [OTHER_GAME]: 'other', [STUB]: 'stub' };

/** What would be graded for each student, by name. */
async function enrolAll(files, rosterText = undefined) {
  const roster = rosterText && readRoster(fileOf('roster.csv', rosterText));
  const download = await openDownload(folderOf(files), { skip: [] });
  const enrolled = enrolClass(download, roster);
  const settled = await settleCopies(gameRubric, enrolled.enrolments);
  const { enrolments, misread } = checkLayout(settled.enrolments);
  const [graded, told] = [{}, [...download.notices, ...enrolled.notices, ...settled.notices]];
  for (const team of findTeams(enrolments, folderOf({})).teams) {
    const { intake } = await readWork(gameRubric, team);
    told.push(...(intake.flags ?? [intake.reason]));
    for (const { student } of team.enrolments) {
      const name = student.name.replace(/(.*), (.*)/, '$2 $1');
      graded[name] = VERSIONS[intake.submission?.files.get('src/game.ts')] ?? intake.status;
    }
  }
  return { graded, enrolments, misread, told: told.join('\n') };
}

describe('a second copy', () => {
  const NAMES = [
    'lab-1-cbirch-1',
    'lab-1-cbirch (1)',
    'lab-1-cbirch copy',
    'Copy of lab-1-cbirch',
    'Cy Birch final',
  ];
  const withSecond = (first, name, second) =>
    enrolAll(
      { 'lab-1-bash/game.ts': GAME, 'lab-1-cbirch/game.ts': first, [`${name}/game.ts`]: second },
      CANVAS,
    );

  test.each(NAMES)('named %s is graded in place of an untouched first, and staff are told', async (name) => {
    const { graded, told } = await withSecond(STUB, name, GAME);
    expect(graded).toEqual({ 'Bo Ash': 'game', 'Cy Birch': 'game' });
    expect(told).toContain(
      `"${name}" was graded, since there is no work beyond the starter in "lab-1-cbirch"`,
    );
  });

  test.each([
    [STUB, 'game', '"lab-1-cbirch" was graded, since there is no work'],
    [GAME, 'game', 'the same work is in "lab-1-cbirch-1"'],
    [OTHER_GAME, 'needs-attention', '"lab-1-cbirch" and "lab-1-cbirch-1" differ in "src/game.ts"'],
  ])('that holds %j beside work gives %s', async (second, outcome, words) => {
    const { graded, told } = await withSecond(GAME, 'lab-1-cbirch-1', second);
    expect(graded['Cy Birch']).toBe(outcome);
    expect(told).toContain(words);
  });

  test.each([
    [{ 'cbirch/game.ts': GAME, 'cbirch-1/README.md': 'Lab 1' }, 'game'],
    [{ 'cbirch/game.ts': GAME, 'cbirch-1/.DS_Store': '' }, 'game'],
    [{ 'cbirch/game.ts': GAME, 'cbirch-1/hw/game.ts': GAME, 'cbirch-1/notes.pdf': '' }, 'game'],
    [{ 'cbirch/game.ts': STUB, 'cbirch (1).zip': 'damaged' }, 'needs-attention'],
    [{ 'cbirch.ts': STUB, 'cbirch (1).ts': GAME }, 'game'],
    [{ 'cbirch_game.ts': OTHER_GAME, 'cbirch_game (1).ts': GAME }, 'needs-attention'],
    [{ 'cbirch_game.ts': GAME, 'cbirch_dice.ts': 'export const sides = 6;' }, 'game'],
    [{ 'cbirch/game.ts': STUB, 'bash and cbirch/game.ts': GAME }, 'needs-attention'],
  ])('among %j gives %s', async (files, outcome) => {
    expect((await enrolAll({ 'bash/game.ts': GAME, ...files }, CANVAS)).graded['Cy Birch']).toBe(outcome);
  });

  test('in a zip beside an untouched folder is graded, and staff are told', async () => {
    const { graded, told } = await enrolAll({
      'ada/game.ts': STUB,
      'ada.zip': await zipOf({ 'game.ts': GAME }),
      'bo/game.ts': GAME,
    });
    expect(graded.ada).toBe('game');
    expect(told).toContain(
      '"ada.zip/game.ts" was graded, since there is no work beyond the starter in "ada/game.ts"',
    );
  });

  test("is not another student's repository", async () => {
    const files = { 'lab-ada/game.ts': STUB, 'lab-ada-1/game.ts': GAME, 'lab-ada (1)/game.ts': OTHER_GAME };
    expect((await enrolAll(files, 'id\nada\nada-1\n')).graded).toEqual({
      'lab-ada': 'other',
      'lab-ada-1': 'game',
    });
    const { graded } = await enrolAll(
      { 'lab-ada/game.ts': STUB, 'lab-ada-1/game.ts': GAME },
      'id\nada\nada1\n',
    );
    expect(graded).toEqual({ 'lab-ada': 'game', ada1: 'missing' });
  });

  test('is known without a roster only by a mark that no username has', async () => {
    const files = { 'ada/game.ts': STUB, 'ada (1)/game.ts': GAME, 'bo/game.ts': STUB, 'bo-1/game.ts': GAME };
    const { graded, told } = await enrolAll(files);
    expect(graded).toEqual({ ada: 'game', bo: 'needs-attention', 'bo-1': 'game' });
    expect(told).toContain('"bo-1" may be a second copy of "bo"');
  });

  test.each([
    { 'bash/game.ts': STUB, 'cbirch/game.ts': GAME },
    { 'lab-1-red/game.ts': STUB, 'lab-1-red-1/game.ts': GAME },
  ])("of a team's work is graded for all of it: %j", async (files) => {
    expect((await enrolAll(files, TEAM)).graded).toEqual({ 'Bo Ash': 'game', 'Cy Birch': 'game' });
  });

  test("is as late as the copy with the work, and not as a partner's untouched one", async () => {
    const files = { 'ashbo_101_9001_game.ts': STUB, 'birchcy_LATE_102_9002_game.ts': GAME };
    const { enrolments } = await enrolAll(files, TEAM);
    expect(enrolments.map(({ handIn }) => handIn.isCalledLate)).toEqual([true, true]);
  });

  test.each([
    ['the same student', '31877-52044 - Bo Ash'],
    ['a partner', '31878-52044 - Cy Birch'],
  ])('that is later and from %s counts, unless it is untouched', async (_, owner) => {
    const withLater = (text) =>
      enrolAll(
        {
          '31877-52044 - Bo Ash - Oct 5, 2026 741 PM - game.ts': OTHER_GAME,
          [`${owner} - Oct 6, 2026 741 PM - game.ts`]: text,
        },
        TEAM,
      );
    const [later, untouched] = [await withLater(GAME), await withLater(STUB)];
    expect([later.graded['Bo Ash'], untouched.graded['Bo Ash']]).toEqual(['game', 'needs-attention']);
    expect(later.told).toContain('only the latest');
    expect(untouched.told).toContain('has no code beyond the starter');
  });

  test('that was dropped into a bulk download keeps the first from counting', async () => {
    const files = {
      'ashbo_101_9001_game.ts': GAME,
      'birchcy_102_9002_game.ts': GAME,
      'Cy Birch emailed.ts': OTHER_GAME,
    };
    expect((await enrolAll(files, CANVAS)).graded).toEqual({
      'Bo Ash': 'game',
      'Cy Birch': 'needs-attention',
    });
  });
});

describe('a name in the download', () => {
  test.each([
    [
      '31877-52044 - Bo Ash- Oct 5, 2026 741 PM - game.ts',
      '31878-52044 - Cy Birch- Oct 5, 2026 741 PM/game.ts',
      BRIGHTSPACE,
    ],
    [
      '31877-52044 - N0100001 - Bo Ash - 5 October 2026 741 PM - game.ts',
      '31878-52044 - N0100002 - C Birch- 5 October 2026 741 PM - game.ts',
      BRIGHTSPACE,
    ],
    ['ash_bo101_question_7701_9001_game.ts', 'birch-oak_cy102_question_7701_9002_game.ts', CANVAS],
    ['ash_bo101_answer/game.ts', 'Birch, Cy (lab 12)/game.ts', CANVAS],
    ['101_2026_lab/game.ts', '102_2026_lab/game.ts', CANVAS],
    ['CS 101 - Bo Ash/game.ts', 'CS 101 - Cy Birch/game.ts', CANVAS],
    [
      'Bo Ash 2026-10-13 102 PM/game.ts',
      'Cy Birch 2026-10-12 741 PM/game.ts',
      CANVAS.replace('"Ash', 'Di,103,,,,\n"Ash'),
    ],
    ['bash@example.edu_lab1.ts', 'lab1.CBIRCH.final.ts', CANVAS],
    ['101/game.ts', 'lab_102/game.ts', 'id,name\n101.0,Bo Ash\n102.0,Cy Birch\n'],
  ])('is matched in %s and %s', async (bo, cy, roster) => {
    const { graded } = await enrolAll({ [bo]: GAME, [cy]: OTHER_GAME }, roster);
    expect(graded).toMatchObject({ 'Bo Ash': 'game', 'Cy Birch': 'other' });
  });

  test('is settled by an id where two students share a name', async () => {
    const files = { 'Bo Ash 7002/game.ts': GAME, 'Bo Ash Lee lab/game.ts': OTHER_GAME };
    const { enrolments } = await enrolAll(files, 'id,name\n7001,Bo Ash\n7002,Bo Ash\n7003,Bo Ash Lee\n');
    expect(enrolments.map(({ student }) => [student.id, ...student.aliases].join())).toEqual([
      '7001',
      'Bo Ash 7002,7002',
      'Bo Ash Lee lab,7003',
    ]);
  });

  test.each([
    ['two students', 'bash-cbirch', 'needs-attention'],
    ["one's id and another's name", 'cbirch - Bo Ash', 'needs-attention'],
    ["a namesake with an id that is not the student's", '7009 - Bo Ash', 'needs-attention'],
    ['a first name that is also an id', 'bo-lark', 'needs-attention'],
    ['a longer username', 'lab-bash2', 'missing'],
    ['a short number', 'lark-12', 'missing'],
  ])('that holds %s is given to nobody', async (_, name, outcome) => {
    const roster =
      'id,sid,username,login,name\n7001,12,bash,bo,Bo Ash\n7002,13,cbirch,,Cy Birch\n7003,,,,Di Fenn\n';
    const { graded } = await enrolAll(
      { [`${name}/game.ts`]: GAME, '7003 - Di Fenn/game.ts': GAME, '7002/game.ts': GAME },
      roster,
    );
    expect(graded).toMatchObject({ 'Bo Ash': outcome, [name]: 'game' });
  });
});

describe('the layout', () => {
  const roster = `id\n${[...'abcdefgh'].map((letter) => `student-${letter}`).join('\n')}\n`;
  const classOf = (names) =>
    enrolAll(Object.fromEntries(names.map((name) => [`${name}/game.ts`, GAME])), roster);

  test.each([
    [['x1', 'x2', 'x3'], true],
    [['student-a', 'x1', 'x2'], true],
    [['student-a'], false],
    [['student-a', 'student-b', 'student-c', 'x1'], false],
  ])('of %j is taken as not understood: %s', async (names, isMisread) => {
    const { misread, graded } = await classOf(names);
    expect([misread !== undefined, graded['student-h']]).toEqual([
      isMisread,
      isMisread ? 'needs-attention' : 'missing',
    ]);
  });

  test('that is not understood leaves no upload, not even the last one', async () => {
    const [rubric, out] = [loadAssignment(makeSums()), folderOf({})];
    const options = {
      out,
      jobs: 1,
      isolation: 'auto',
      gradebook: fileOf('canvas.csv', CANVAS),
      column: 'Lab 1',
    };
    const run = (files) => runBatch(rubric, folderOf(files), options);
    const first = await run({ 'bash/sums.ts': RIGHT, 'bash/sums (1).ts': HALF, 'cbirch/essay.pdf': '' });
    expect(first.summaries[0].flags).toEqual([expect.stringContaining('"sums (1).ts", which may be newer')]);
    expect(readFileSync(join(out, 'upload/canvas.csv'), 'utf8')).toContain('Ash');

    const { notices, uploads } = await run({ 'x1/essay.pdf': '', 'x2/essay.pdf': '' });
    expect(notices[0]).toMatch(/layout was not understood.*2 of the 2 on the roster.*"x1" and "x2"/);
    expect([uploads.names, existsSync(join(out, 'upload/canvas.csv'))]).toEqual([[], false]);
  });
});

describe('a marks file', () => {
  const commentsIn = async (text) => {
    const { enrolments } = await enrolAll({
      '1001/game.ts': GAME,
      '1002/game.ts': GAME,
      '1003/game.ts': GAME,
    });
    const marks = readMarks(gameRubric, enrolments, { paths: [fileOf('marks.csv', text)] });
    return enrolments.map((enrolment) => marks.of(enrolment).comments.join());
  };

  test('may have its ids saved as decimals', async () => {
    expect(await commentsIn('id;comment\n1001.0;a\n1002,00;b\n1003.5;c\n')).toEqual(['a', 'b', '']);
  });

  test('may have a comment of several lines with commas', async () => {
    const comment = 'Good\nHowever, see line 3\n1, 2 and 4 fail';
    expect(await commentsIn(`id,comment\n1001,"${comment}"\n`)).toEqual([comment, '', '']);
  });

  test.each([
    'id,comment\n1001,"Good\n1002,Copied"\n1003,Fine\n',
    'id,comment,override,reason\r\n1001,"Good\r\n1002,Copied\r\n1003,5 inches"\r\n',
    'id,name,comment,reason\n1001,Al,"Good,\n1002,Bo",Copied,\n',
    'comment,id\n"Good,1001\nCopied",1002\n',
    'id,name,status,comment,override,reason\n1001,,,"Good,,\n4004,,,Left the class",,\n',
  ])('with two stray quotes is refused: %j', async (text) => {
    await expect(commentsIn(text)).rejects.toThrow('in row 2 that is closed only in a later row');
  });
});
