import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRoster } from '../../grader/lms/roster.ts';
import { studentFinder } from '../../grader/roster/match.ts';
import { makeFolder } from '../helpers/assignment.ts';

const read = (text) => readRoster(join(makeFolder({ 'roster.csv': text }), 'roster.csv'));

test.each([
  [
    'plain',
    'Student ID,Surname,Given name,E-mail\n007,Quill,Mara,m@x.test',
    ['007', 'Mara Quill', 'm@x.test'],
  ],
  [
    'canvas',
    'Student,ID,SIS User ID,Section,Lab (5)\n,,,,Muted\n    Points Possible,,,,10\n"Quill, Mara",48,s1,A,\n"Student, Test",9,,A,',
    ['48', 'Quill, Mara', 's1'],
  ],
  [
    'moodle',
    'Identifier,Full name,Grade\nParticipant 7731,Mara Quill,',
    ['7731', 'Mara Quill', 'Participant 7731'],
  ],
  [
    'blackboard',
    'Last Name,First Name,Username,Student ID,Last Access\nQuill,Mara,mq,5,',
    ['mq', 'Mara Quill', '5'],
  ],
  ['brightspace', 'OrgDefinedId,Username,End-of-Line Indicator\n#05,#mq,#', ['05', '05', 'mq']],
  [
    'gradescope',
    'Name,SID,Email,Role\nMara Quill,,m@x.test,Student\nT,,t@x.test,TA',
    ['m@x.test', 'Mara Quill'],
  ],
  [
    'github',
    'identifier,github_username,github_id,name\nMara Quill,mq,1,',
    ['mq', 'Mara Quill', 'Mara Quill'],
  ],
])('reads a %s roster', (source, text, [id, name, ...aliases]) => {
  const roster = read(text);
  expect(roster.format.source).toBe(source);
  expect(roster.members.map(({ student }) => student)).toEqual([{ id, name, aliases }]);
});

test.each([
  ['id,name\na,A\n\na,B', /Row 4 .* repeats the id "a" of row 2/],
  ['id,name\na,A\n,B', /Row 3 .* nothing under "id"/],
  ['id,name\na,Quill, Mara', /Row 2 .* more cells/],
  ['id,name\n1.23E+11,A', /Row 2 .* rounded/],
  ['id,name\n', /no students/],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

const mara = { student: { id: '007', name: 'Mára Quill', aliases: ['mq@x.test'] } };
const others = ['Bo', 'bo'].map((id) => ({ student: { id, name: 'Bo Reed', aliases: [] } }));
const find = studentFinder([mara, ...others]);

test.each(['007', '7', '#007', 'Participant 7', 'MQ@x.test', 'mq'])('%s finds the student by id', (id) => {
  expect(find([id], 'Bo Reed')).toEqual({ found: mara, by: 'id' });
});

test.each(['Quill, Mara', 'quillmara', 'MARA QUILL'])('%s finds the student by name', (name) => {
  expect(find([''], name)).toEqual({ found: mara, by: 'name' });
});

test('the finder does not guess', () => {
  expect(find(['mq@y.test'])).toBeUndefined();
  expect(find(['bo'])).toEqual({ found: others[1], by: 'id' });
  expect(find(['BO'])).toEqual({ ambiguous: others });
  expect(find([], 'reedbo')).toEqual({ ambiguous: others });
});
