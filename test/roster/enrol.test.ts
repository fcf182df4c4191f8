import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lmsOf } from '../../grader/lms/lms.ts';
import { readRoster } from '../../grader/lms/roster.ts';
import { enrolClass } from '../../grader/roster/enrol.ts';
import { folderNames } from '../../grader/roster/folders.ts';
import { makeFolder } from '../helpers/assignment.ts';

function work(id, name = id, rest = {}) {
  return { students: [{ id, name, aliases: [] }], notes: [], list: async () => [], ...rest };
}

function enrolment(kind, handIns, text) {
  const roster = text && readRoster(join(makeFolder({ 'r.csv': text }), 'r.csv'));
  const { enrolments, notices } = enrolClass(
    { kind, ids: lmsOf(kind).ids ?? {}, handIns, notices: [], close() {} },
    roster,
  );
  const fates = enrolments.map(({ student, handIn, problem }) => [
    student.id,
    handIn ? handIns.findIndex(({ list }) => list === handIn.list) : problem ? 'problem' : 'missing',
  ]);
  return { enrolments, notices: notices.join('\n'), fates: Object.fromEntries(fates) };
}

test('members and strangers all have an enrolment', () => {
  const { enrolments, fates, notices } = enrolment(
    'folder',
    [work('zed'), work('Ada')],
    'id,name\nada,Ada Fenn\nbo,Bo',
  );
  expect(fates).toEqual({ Ada: 1, bo: 'missing', zed: 0 });
  expect(enrolments[0].student).toEqual({ id: 'Ada', name: 'Ada Fenn', aliases: ['ada'] });
  expect(notices).toMatch(/"zed" is not on the roster/);
});

test('clones are matched without the name of the assignment', () => {
  const { fates } = enrolment('folder', [work('lab-1-ada'), work('lab-1-red')], 'id,team\nada,\nbo,Red');
  expect(fates).toEqual({ 'lab-1-ada': 0, bo: 1 });
});

test('a match by name is noted', () => {
  const { enrolments, fates, notices } = enrolment(
    'canvas',
    [work('48', 'quillmara')],
    'id,name\ns1,Mara Quill',
  );
  expect(fates).toEqual({ 48: 0 });
  expect(`${enrolments[0].notes}${notices}`).toMatch(/by name alone.*by name alone/);
});

test('two Canvas ids with one name are two people', () => {
  const { fates } = enrolment('canvas', [work('48', 'quillmara')], 'Student,ID,Section\n"Quill, Mara",49,A');
  expect(fates).toEqual({ 48: 0, 49: 'missing' });
});

test('nobody is called missing over an ambiguous name', () => {
  const [one, two] = [work('48', 'quillmara'), work('49', 'quillmara')];
  const roster = 'id,name\ns1,Mara Quill';
  expect(enrolment('canvas', [one], `${roster}\ns2,Mara Quill`).fates).toEqual({
    48: 0,
    s1: 'problem',
    s2: 'problem',
  });
  expect(enrolment('canvas', [one, two], roster).fates).toEqual({ 48: 0, 49: 1, s1: 'problem' });
});

test("a Moodle group's number is not a participant's", () => {
  const roster = (group) =>
    `Identifier,Full name,Grade,Group\nParticipant 52,Bo,,\nParticipant 7,Ada,,${group}`;
  expect(enrolment('moodle', [work('52', 'Team 3')], roster('Team 3')).fates).toEqual({
    52: 'missing',
    7: 0,
  });
  expect(enrolment('moodle', [work('52', 'Team 3')], roster('')).fates).toEqual({
    52: 'missing',
    7: 'missing',
    'Team 3_52': 0,
  });
});

test('partners hold the latest hand-in', () => {
  const handIns = [
    work('a', 'A', { submittedAt: '2026-10-05T12:00:00+02:00' }),
    work('b', 'B', { submittedAt: '2026-10-05T11:00:00Z' }),
  ];
  const { enrolments, fates, notices } = enrolment(
    'gradescope',
    handIns,
    'id,group\na,1\nb,1\nc,1\nd,none\ne,none',
  );
  expect(fates).toEqual({ a: 1, b: 1, c: 1, d: 'missing', e: 'missing' });
  expect(enrolments.map(({ partners }) => partners.length)).toEqual([2, 2, 2, 0, 0]);
  expect(enrolments[0].notes.join()).toMatch(/latest, from "B"/);
  expect(notices).toMatch(/only the latest work counts.*"B" over "A"/);
});

test('a section does not share one mark', () => {
  const ids = [...'abcdefg'];
  const { fates, notices } = enrolment(
    'folder',
    ids.map((id) => work(id)),
    `id,group\n${ids.join(',L1\n')},L1`,
  );
  expect(Object.values(fates)).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(notices).toMatch(/taken for a section/);
});

test('folders are safe, distinct and independent of order', () => {
  const safe = ['ada', 'Zoë Fenn', 'm@x.test'];
  const unsafe = ['Ada', '..', '.git', 'a/b', 'a\\b', 'a\nb', 'NUL.txt', 'a.', 'é'.repeat(300), ''];
  const folders = folderNames([...safe, ...unsafe]);
  expect(safe.map((id) => folders.get(id))).toEqual(safe);
  for (const id of unsafe) expect(folders.get(id)).toMatch(/^[\wé]{1,32}-[\da-f]{8}$/);
  expect(new Set(folders.values()).size).toBe(13);
  expect(folderNames([...unsafe, ...safe])).toEqual(folders);
});
