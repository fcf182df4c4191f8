// A download, a roster, a gradebook and marks files, read together as a run reads them.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTables } from '../../grader/batch/settings.ts';
import { writeRecord } from '../../grader/batch/store/record.ts';
import { findClass } from '../../grader/lms/download/find.ts';
import { openDownload } from '../../grader/lms/download/index.ts';
import { DOWNLOAD_LIMITS } from '../../grader/lms/download/item.ts';
import { moodleFeedback } from '../../grader/lms/moodle/feedback.ts';
import { readMarks } from '../../grader/marks/index.ts';
import { enrolClass } from '../../grader/roster/enrol.ts';
import { fileOf, folderOf, GAME, zipOf } from '../intake/support.ts';
import { rubricOf } from '../score/grade.ts';

const rubric = rubricOf([]);
const ENGLISH = 'Identifier,Full name,Email address,Group,Grade,Maximum grade,Last modified (submission)';
const FRENCH =
  'Identifiant,Nom complet,Courriel,Groupe,Note,Note maximale,Dernière modification (travail remis)';
const worksheet = (header) =>
  `${header}\nParticipant 71,Ada Fenn,af@example.edu,Red,,10,2026-10-06 21:41\nParticipant 72,Bo Reed,br@example.edu,Red,,10,-\n`;
const ROSTER = 'id,name,email\nafenn,Ada Fenn,af@example.edu\nbreed,Bo Reed,br@example.edu\n';
const moodle = (...owners) =>
  Object.fromEntries(owners.map((owner) => [`${owner}_assignsubmission_file/game.ts`, GAME]));

async function classOf(files, tables) {
  const folder = folderOf(tables);
  const paths = Object.fromEntries(Object.keys(tables).map((name) => [name, join(folder, name)]));
  const { roster } = readTables(paths.roster, paths.gradebook, rubric);
  const download = await openDownload(folderOf(files), { skip: [] });
  const { enrolments, notices } = enrolClass(download, roster);
  const marks = readMarks(rubric, enrolments, { paths: paths.marks ? [paths.marks] : [], roster });
  return { download, enrolments, notices, marks };
}

test.each([
  ['in English', { gradebook: worksheet(ENGLISH) }],
  ['in French', { gradebook: worksheet(FRENCH) }],
  ['beside a roster', { gradebook: worksheet(ENGLISH), roster: ROSTER }],
])('a worksheet %s gives groups and times', async (_, tables) => {
  const { download, enrolments, marks } = await classOf(moodle('Red_5', 'Pink_6'), tables);
  const bo = enrolments.find(({ student }) => student.name === 'Bo Reed');
  expect(bo.handIn.students[0].name).toBe('Red');
  expect(JSON.stringify(marks.of(bo))).toContain('2026-10-06 21:41');
  const { zip, leftOut } = await moodleFeedback(download, enrolments, () => Buffer.from('Report'));
  expect(new Set(zip.toString('latin1').match(/[A-Z][a-z]+_\d+(?=_assign)/g))).toEqual(
    new Set(['Red_5', 'Pink_6']),
  );
  expect(leftOut).toEqual([]);
});

test("a time that staff entered wins over the worksheet's", async () => {
  const { enrolments, marks } = await classOf(moodle('Ada Fenn_71'), {
    gradebook: worksheet(ENGLISH),
    marks: 'id,submitted\n71,2026-10-01 09:00\n',
  });
  expect(marks.notices).toEqual([]);
  expect(JSON.stringify(marks.of(enrolments[0]))).toContain('2026-10-01 09:00');
  expect(JSON.stringify(marks.of(enrolments[0]))).not.toContain('21:41');
});

test("a roster's number is not taken for a participant's", async () => {
  const { enrolments } = await classOf(moodle('Ada Fenn_71'), {
    gradebook: worksheet(ENGLISH),
    roster: 'id,name,email\n72,Ada Fenn,af@example.edu\n71,Cy Moss,cm@example.edu\n',
  });
  expect(enrolments.filter(({ handIn }) => handIn).map(({ student }) => student.name)).toEqual(['Ada Fenn']);
  expect(enrolments.find(({ student }) => student.name === 'Cy Moss').student.aliases).toEqual([
    'cm@example.edu',
  ]);
});

const BLACKBOARD_GROUP = {
  'Lab_Red_attempt_2026-10-05-23-41-07.txt': 'Name: Red\nAssignment: Lab\n',
  'Lab_Red_attempt_2026-10-05-23-41-07_game.ts': GAME,
};

test('a Blackboard group goes to its members', async () => {
  const { enrolments } = await classOf(BLACKBOARD_GROUP, {
    roster: 'id,group\nafenn,Red\nbreed,Red\ncmoss,Blue\n',
  });
  expect(enrolments.map(({ student, handIn }) => [student.id, handIn?.team])).toEqual([
    ['afenn', 'Red'],
    ['breed', 'Red'],
    ['cmoss', undefined],
  ]);
});

test.each([
  ['group column', BLACKBOARD_GROUP],
  ['grading worksheet', moodle('Participant_71')],
])('nobody is called missing for want of a %s', async (remedy, files) => {
  const { enrolments } = await classOf(files, { roster: ROSTER });
  expect(enrolments.find(({ student }) => student.id === 'afenn').problem).toContain(remedy);
});

test("an earlier output folder is no student, but one with a student's own run.json is", async () => {
  const folder = folderOf({ 'ada/game.ts': GAME, 'bo/game.ts': GAME, 'bo/run.json': '{"version":1}' });
  for (const out of ['old', 'results/week1'])
    writeRecord(join(folder, out), { assignment: 'Lab', lines: [], uploads: [], marks: [], published: [] });
  const { handIns, notices } = await openDownload(folder, { skip: [] });
  expect(handIns.map(({ students }) => students[0].id)).toEqual(['ada', 'bo']);
  expect(notices).toEqual([expect.stringContaining('"old"'), expect.stringContaining('"results"')]);
});

test('a download past a limit is refused', async () => {
  const items = new Array(DOWNLOAD_LIMITS.items + 1);
  await expect(findClass({ name: 'class', items }, async () => [])).rejects.toThrow('limit of 100000');
  const zip = await zipOf({ 'ada/game.ts': GAME }, { 'ada/game.ts': { forceZip64Format: true } });
  const end = Buffer.from(zip).subarray(-22);
  // A ZIP64 end record that claims too many entries, and the locator that points to it.
  const record = Buffer.alloc(76);
  record.writeUInt32LE(0x06064b50, 0);
  record.writeBigUInt64LE(BigInt(DOWNLOAD_LIMITS.zipEntries + 1), 32);
  record.writeUInt32LE(0x07064b50, 56);
  record.writeBigUInt64LE(BigInt(zip.length - 22), 64);
  const path = fileOf('d.zip', Buffer.concat([zip.subarray(0, -22), record, end]));
  await expect(openDownload(path, { skip: [] })).rejects.toThrow('limit of 500000');
});
