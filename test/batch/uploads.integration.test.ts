// What a whole run leaves in upload/.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { runBatch } from '../../grader/batch/batch.ts';
import { makeFolder } from '../helpers/assignment.ts';
import { makeSums, RIGHT } from './sums.ts';

const rubric = loadAssignment(makeSums());
const LATE = { due: '2026-10-31 20:00', zone: 'UTC', latePenalty: '1' };

/** Gives a function that runs the class with a gradebook and a marks file. Later runs reuse the first's results. */
function classOf(names) {
  const home = makeFolder(Object.fromEntries(names.map((name) => [`class/${name}`, RIGHT])));
  const [out, gradebook, marks] = ['out', 'export.csv', 'ta.csv'].map((name) => join(home, name));
  return async (exported, entries, options = LATE) => {
    writeFileSync(gradebook, exported.join('\n'));
    writeFileSync(marks, entries);
    const given = { out, gradebook, marks: [marks], jobs: 1, isolation: 'auto', ...options };
    const { notices } = await runBatch(rubric, join(home, 'class'), given);
    const read = (name) => readFileSync(join(out, 'upload', name), 'utf8');
    const column = (heading) => parse(read('export.csv'), { columns: true }).map((row) => row[heading]);
    return { notices: notices.join('\n'), read, column };
  };
}

test('work that Canvas calls late stays out of the upload until its mark is final', async () => {
  const run = classOf(['fennada_LATE_101_9001_sums.ts']);
  const cell = async (entries, options?) => {
    const exported = ['Student,ID,Section,Sums (5)', '"Fenn, Ada",101,A,'];
    const header = 'id,style,submitted,late excused,override,reason';
    const { column, notices } = await run(exported, `${header}\n101,2,${entries}`, options);
    return [...column('Sums (5)'), /Left alone.*late.*Fenn, Ada/.test(notices)];
  };
  expect(await cell('')).toEqual(['', true]);
  expect(await cell('2026-11-01 09:00')).toEqual(['9', false]);
  expect(await cell(',yes')).toEqual(['10', false]);
  expect(await cell(',,7,Agreed')).toEqual(['7', false]);
  expect(await cell('', { forget: ['due'] })).toEqual(['10', false]);
});

const ENGLISH = [
  'Identifier,Full name,Status,Grade,Maximum grade,Due date,Last modified (submission)',
  'Participant 1,Ada Fenn,Submitted for grading,,10,"Tuesday, 3 November 2026, 8:00 PM","2 November 2026, 9:00 AM"',
  'Participant 2,Bo Reed,Draft (not submitted) - 1 day late,,10,"31 October 2026, 8:00 PM","2 November 2026, 9:00 AM"',
  'Participant 3,Cy Moss,"Submitted for grading - Extension granted until: 1 November 2026, 8:00 PM",,10,-,"2 November 2026, 9:00 AM"',
];
const GERMAN = [
  'ID,Vollständiger Name,Status,Bewertung,Bestwertung,Fälligkeitsdatum,Zuletzt geändert (Abgabe)',
  'Teilnehmer/in1,Ada Fenn,Zur Bewertung abgegeben,,10,"Dienstag, 3. November 2026, 20:00","2. November 2026, 09:00"',
  'Teilnehmer/in2,Bo Reed,Entwurf (nicht abgegeben),,10,"31. Oktober 2026, 20:00","2. November 2026, 09:00"',
  'Teilnehmer/in3,Cy Moss,"Zur Bewertung abgegeben - Erweiterung der Abgabe möglich bis: 1. November 2026, 20:00",,10,-,"2. November 2026, 09:00"',
];
const runMoodle = classOf(
  ['Ada Fenn_1', 'Bo Reed_2', 'Cy Moss_3'].map((owner) => `${owner}_assignsubmission_file/sums.ts`),
);

test.each([
  ['Grade', ENGLISH],
  ['Bewertung', GERMAN],
])(
  "a worksheet headed %s gives each student's due date and extension, and its drafts",
  async (heading, rows) => {
    const { column, notices } = await runMoodle(rows, 'id,style\n1,2\n2,2\n3,2');
    expect(column(heading)).toEqual(['10', '8', '9']);
    expect(notices).toMatch(/^Bo Reed \(2\): .*Draft \(not submitted\)/m);
    expect(notices).toMatch(/^For 1 student, their own due date/m);
  },
);

test("a Moodle group's report holds nothing that is one member's alone", async () => {
  const run = classOf(['Red_2_assignsubmission_file/sums.ts']);
  const worksheet = [
    'Identifier,Full name,Group,Grade,Maximum grade',
    'Participant 1,Ada Fenn,Red,,10',
    'Participant 2,Bo Reed,Red,,10',
  ];
  const header = 'id,style,comment,override,reason';
  // The zip is not compressed, so it can be read as text.
  const alike = await run(worksheet, `${header}\n1,1,Tidy work\n2,,Tidy work`, {});
  expect(alike.read('moodle-feedback.zip')).toMatch(/Red_2_assign.*Ada Fenn.*Bo Reed.*9 \/ 10.*Tidy work/s);
  expect(alike.notices).not.toContain('zip');

  const apart = await run(worksheet, `${header}\n1,1,See me,3,Did little`, {});
  expect(apart.column('Grade')).toEqual(['3', '9']);
  expect(apart.read('moodle-feedback.zip')).toMatch(/9 \/ 10.*your own mark may differ/s);
  expect(apart.read('moodle-feedback.zip')).not.toMatch(/See me|3 \/ 10|Staff set|Ada Fenn_1/);
  expect(apart.notices).toMatch(/differ among "Ada Fenn".*"Bo Reed"/);
});
