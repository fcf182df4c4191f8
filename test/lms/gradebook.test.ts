import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fillGradebook, openGradebook } from '../../grader/lms/gradebook/gradebook.ts';
import { makeFolder } from '../helpers/assignment.ts';

const path = join(makeFolder(), 'export.csv');

function summary(id, name, score, more = {}) {
  const student = { id, name, aliases: [] };
  return {
    student,
    folder: id,
    flags: [],
    scores: [score],
    status: 'graded',
    score,
    maxScore: 10,
    pendingPoints: 0,
    ...more,
  };
}

/** In a sample, «…» is in the export and must not be in the upload. */
const exported = (sample) => sample.replace(/[«»]/g, '');
const uploaded = (sample) => sample.replace(/«.*?»/gs, '');

function fill(contents, summaries, options = {}) {
  writeFileSync(path, typeof contents === 'string' ? exported(contents) : contents);
  const result = fillGradebook(openGradebook(path, { title: 'Lab 1', ...options }), summaries);
  return { ...result, text: result.contents.toString() };
}

function canvas(rows, possible = '10.00') {
  return [
    'Student,ID,SIS Login ID,Section,«Notes,Lab 10 (5513),»Lab 1 (5512)«,Current Score»',
    ',,,,«,,»Manual Posting«,»',
    `    Points Possible,,,,«,20.00,»${possible}«,(read only)»`,
    ...rows.map(([name, id, grade = '']) => `"${name}",${id},,A,«"a,\nb",3.50,»${grade}«,50.00»`),
    '"Student, Test",99,,A,«,,,»',
    '',
  ].join('\n');
}

const WORKSHEET =
  'Identifier,"Full name",Group,Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)"\n';
/** `@@` stands for the cell to fill. */
const EXPORTS = {
  Canvas: ['4821', '7.5', canvas([['Quill, Zoë', 4821, '@@']])],
  'Canvas with semicolons': [
    '4821',
    '7,5',
    'LastName;FirstName;ID;Section;Lab 1 (5512)\r\n    Points Possible;;;;10,00\r\nQuill;Zoë;4821;A;@@',
  ],
  Moodle: ['7731', '7.5', `${WORKSHEET}"Participant 7731","Zoë Quill",,"A ""b"",\r\nc",@@,10.00,Yes,-\n`],
  'Moodle in German': [
    '7731',
    '7,5',
    'ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Zuletzt geändert (Bewertung)"\nTeilnehmer/in7731,"Zoë Quill",Abgegeben,"@@","10,00",-\n',
  ],
  "Moodle's course export": [
    'zq@example.edu',
    '7.5',
    'First name,Last name,Institution,Email address,«Quiz: One (Percentage),»Assignment: Lab 1 (Real),«Assignment: Lab 1 (Feedback),Quiz: Two (Real),Course total (Real),»Last downloaded from this course\nZoë,Quill,,zq@example.edu,«50 %,»@@,«Good,3.00,-,»1790000000\n',
  ],
  Blackboard: [
    'zquill',
    '7.5',
    '"Last Name"\t"First Name"\t"Username"\t«"Total [Total Pts: up to 10 Score] |1"\t»"Lab 1 [Total Pts: 10 Score] |50412"«\t"Quiz [Total Pts: 5 Score] |2"»\r\n"Quill"\t"Zoë"\t"zquill"\t«""\t»"@@"«\t"4"»\r\n',
  ],
  Brightspace: [
    'zquill',
    '7.5',
    'Title\r\rOrgDefinedId,Username,Last Name,«Note Text Grade <Text>,»Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>,«Quiz Points Grade,Labs Subtotal Numerator,»End-of-Line Indicator\r#0042,#zquill,Zoë,«Away,»@@,«3,,»#\r',
  ],
};
const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text.replace('Zoë', 'Zoë\x92'), 'latin1'),
};

describe.each(Object.entries(EXPORTS))('%s', (_, [id, value, text]) => {
  test.each(Object.entries(ENCODINGS))(
    'fills one cell, drops other grades and changes no other byte in %s',
    (_, encode) => {
      const { contents, filled, notices } = fill(encode(exported(text).replace('@@', '')), [
        summary(id, id, 7.5),
      ]);
      expect(contents).toEqual(encode(uploaded(text).replace('@@', value)));
      expect([filled, notices]).toEqual([1, []]);
    },
  );
});

describe('the grades', () => {
  test('are left alone and listed until they are final', () => {
    const rows = [
      ['Al', 1, '4'],
      ['Bo', 2, '5'],
      ['Cy', 3],
      ['Di', 4],
      ['Ed', 5, 'EX'],
      ['Flo', 6, '6'],
    ];
    const { text, filled, notices } = fill(canvas(rows), [
      summary('1', 'Al', 8, { pendingPoints: 2 }),
      summary('2', 'Bo', null, { status: 'missing' }),
      summary('3', 'Cy', null, { status: 'needs-attention' }),
      summary('4', 'Di', null, { status: 'grader-fault' }),
      summary('5', 'Ed', 8),
      summary('7', 'Gus', 8),
    ]);
    expect([text, filled]).toEqual([uploaded(canvas(rows)), 0]);
    const expected = [
      /pending: Al/,
      /missing: Bo/,
      /attention: Cy/,
      /failed: Di/,
      /excused: Ed/,
      /nobody.*Flo/,
      /no row.*Gus/,
    ];
    expect(notices).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test('replace a different grade, keep an equal one as written, and excuse in Canvas', () => {
    const { text, notices } = fill(
      canvas([
        ['Al', 1, '4.00'],
        ['Bo', 2, '5.00'],
        ['Cy', 3],
      ]),
      [
        summary('1', 'Al', 0),
        summary('2', 'Bo', 5),
        summary('3', 'Cy', null, { status: 'missing', excused: true }),
      ],
    );
    expect(text).toBe(
      uploaded(
        canvas([
          ['Al', 1, '0'],
          ['Bo', 2, '5.00'],
          ['Cy', 3, 'EX'],
        ]),
      ),
    );
    expect(notices).toEqual(['A different grade in the gradebook was replaced: Al (1) from 4.00 to 0.']);
  });

  test.each([
    ['100.00', 7.25, '72.5', 1],
    ['"1,000.00"', 11, '1100', 1],
    ['1.00', 9.99, '0.99', 1],
    ['0.00', 7, '7', 0],
    ['', 7, '7', 0],
  ])('out of %s turn %d into %s', (possible, score, grade, notices) => {
    const result = fill(canvas([['Al', 1]], possible), [summary('1', 'Al', score)]);
    expect(result.text).toBe(uploaded(canvas([['Al', 1, grade]], possible)));
    expect(result.notices).toEqual(Array(notices).fill(expect.stringContaining('scaled')));
  });

  test('in Moodle are capped, and left alone if locked or excused', () => {
    const sheet = (grade) =>
      `${WORKSHEET}Participant 1,Al,,,${grade},10.00,Yes,-\nParticipant 2,Bo,,,,10.00,No,-\nParticipant 3,Cy,,,,10.00,Yes,-\n`;
    const all = [summary('1', 'Al', 11), summary('2', 'Bo', 5), summary('3', 'Cy', 5, { excused: true })];
    const { text, notices } = fill(sheet(''), all);
    expect(text).toBe(sheet('10'));
    expect(notices.join('\n')).toMatch(/excused.*Cy.*\n.*locked.*Bo.*\nCapped.*Al \(1\) from 11 to 10/);
  });

  test('of a Moodle group go to its members, and not to the participant with its number', () => {
    const sheet = (grade) =>
      `${WORKSHEET}Participant 1,Al,Team 3,,${grade},10.00,Yes,-\nParticipant 52,Bo,Team 4,,,10.00,Yes,-\n`;
    expect(fill(sheet(''), [summary('52', 'Team 3', 8)]).text).toBe(sheet('8'));
  });

  test('are scaled in a Canvas export in another language that a spreadsheet has saved', () => {
    const sheet = (id, grade) =>
      canvas([['Al', id, grade]], '20.00').replace('Points Possible', 'Puntos posibles');
    expect(fill(sheet('1.0', ''), [summary('1', '1', 8)]).text).toBe(uploaded(sheet('1', '16')));
  });

  test("leave Canvas's N/A alone, even for a student who is excused", () => {
    const sheet = canvas([
      ['Al', 1, 'N/A'],
      ['Bo', 2, 'N/A'],
    ]);
    const all = [summary('1', 'Al', 8), summary('2', 'Bo', 8, { excused: true })];
    expect(fill(sheet, all)).toMatchObject({
      text: uploaded(sheet),
      filled: 0,
      notices: [expect.stringMatching(/N\/A.*: Al \(1\); Bo \(2\)/)],
    });
  });

  test.each([
    ['Canvas', 'Student,ID,Section,Lab 1 (5)\nPoints Possible,,,1.5E+01\nAl,1,A,', ',15\nAl,1,A,7.5'],
    ['Canvas', 'Student;ID;Section;Lab 1 (5)\nPoints Possible;;;1,5E+01\nAl;1;A;', ';15\nAl;1;A;7,5'],
    ['Moodle', 'Identifier,Full name,Grade,Maximum grade\nParticipant 1,Al,,1.5e1', 'Al,7.5,1.5e1'],
    ['Blackboard', 'Username,Lab 1 [Total Pts: 1.5E+01 Score] |5\n1,', '\n1,7.5'],
    ['Brightspace', 'Username,Lab 1 Points Grade <Numeric MaxPoints:1.5E+01>\n#1,', '#1,7.5'],
  ])('are out of 15 where %s has a maximum in scientific notation', (_, sheet, ending) => {
    expect(fill(sheet, [summary('1', 'Al', 5)]).text.slice(-ending.length)).toBe(ending);
  });

  test.each([
    [
      "Moodle's course export",
      'First name,ID number,Assignment: Lab 1 (Real)\nAl,1,',
      10,
      /^Capped.*from 11 to 10/,
    ],
    ['Brightspace', 'Username,Lab 1 Points Grade <Numeric MaxPoints:10>\n#1,', 11, /Can Exceed.*with 11/],
  ])('with extra credit are listed in %s', (_, sheet, grade, notice) => {
    expect(fill(sheet, [summary('1', 'Al', 11)])).toMatchObject({
      text: `${sheet}${grade}`,
      notices: [expect.stringMatching(notice)],
    });
    expect(fill(sheet, [summary('1', 'Al', 10)]).notices).toEqual([]);
  });

  test.each([
    [{ score: 8 }, []],
    [{ score: 7, excused: true }, []],
    [{ score: 7 }, ['Al (1) has 8 and Bo (2) has 7.']],
    [{ score: null, status: 'needs-attention' }, ['Al (1) has 8 and Bo (2) has none.']],
  ])('of partners in Canvas, where one has 8 and the other %j, warn of %j', (more, warnings) => {
    const all = [
      summary('1', 'Al', 8, { partners: [{ id: '2' }] }),
      summary('2', 'Bo', 0, { partners: [{ id: '1' }], ...more }),
      summary('3', 'Cy', 5),
    ];
    const { notices } = fill(
      canvas([
        ['Al', 1],
        ['Bo', 2],
        ['Cy', 3],
      ]),
      all,
    );
    expect(notices.filter((notice) => notice.startsWith('Partners'))).toEqual(
      warnings.map((warning) => expect.stringContaining(warning)),
    );
  });

  test.each([
    ['Identifier,Grade,Maximum grade\nParticipant 1,@@,\nParticipant 2,,20\n'],
    ['Username,Lab 1 Points Grade <Numeric Max Points:20>\n#1,@@\n'],
  ])('are scaled to the maximum in %j', (sheet) => {
    expect(fill(sheet.replace('@@', ''), [summary('1', 'Al', 8)]).text).toBe(sheet.replace('@@', '16'));
  });

  test("keep the student's columns of a Moodle export wherever they stand", () => {
    const sheet = 'Assignment: Lab 1 (Real),«Quiz: Two (Real),»First name,ID number\n@@,«3,»Al,1\n';
    expect(fill(sheet.replace('@@', ''), [summary('1', 'Al', 8)]).text).toBe(
      uploaded(sheet.replace('@@', '8')),
    );
  });

  test('reach a row that was cut short', () => {
    const top = 'Student,ID,Section,Lab 1 (1)\nAl,1';
    expect(fill(`${top}\n`, [summary('1', 'Al', 8)]).text).toBe(`${top},,8\n`);
  });
});

describe('a name', () => {
  test('finds a row when there is no id to compare, and is listed', () => {
    const { text, notices } = fill(canvas([['Quill, Mara', 1]]), [summary('mara-quill', 'Mara Quill', 8)]);
    expect(text).toBe(uploaded(canvas([['Quill, Mara', 1, 8]])));
    expect(notices).toEqual([expect.stringContaining('by name alone')]);
  });

  test.each([
    ['its ids differ', [['Quill, Mara', 1]], [summary('2', 'Mara Quill', 8)], 'ids differ'],
    [
      'two rows have it',
      [
        ['Mara', 1],
        ['Mara', 2],
      ],
      [summary('m', 'Mara', 8)],
      'ambiguous',
    ],
    ['two students have it', [['Mara', 1]], [summary('m', 'Mara', 8), summary('n', 'Mara', 7)], 'ambiguous'],
  ])('fills nothing when %s', (_, rows, summaries, cause) => {
    const { text, notices } = fill(canvas(rows), summaries);
    expect(text).toBe(uploaded(canvas(rows)));
    expect(notices).toEqual([expect.stringContaining(cause)]);
  });
});

describe('the column', () => {
  const heading = (options, contents = canvas([['Al', 1]])) => {
    writeFileSync(path, exported(contents));
    return openGradebook(path, { title: 'Queues', ...options }).column.heading;
  };

  test('is found by --column or by the title', () => {
    expect(heading({ column: 'lab10' })).toBe('Lab 10 (5513)');
    expect(heading({ column: 'LAB 1 (5512)' })).toBe('Lab 1 (5512)');
    expect(heading({ title: 'Lab 1: Queues' })).toBe('Lab 1 (5512)');
  });

  test.each([
    [{}, /--column with one of:\n {2}Lab 10 \(5513\)\n {2}Lab 1 \(5512\)$/],
    [{ column: 'Lab 2' }, /no column of grades named "Lab 2"/],
    [{ column: 'ID' }, /no column of grades/],
    [{ column: 'current score' }, /is a total/],
  ])('is not guessed from %o', (options, message) => {
    expect(() => heading(options)).toThrow(message);
  });

  test.each([
    ['id,name\n1,Al\n', /does not have the headings/],
    ['', /does not have the headings/],
    [canvas([['Al', 1]], 'n/a').replace('Lab 1 ', 'Queues '), /"n\/a" as the maximum/],
    ['Student,ID,Section,Lab 1 (1)\n', /lists no students/],
    ['Student,ID,Section\nAl,1,A\n', /no column that takes points/],
    ['Student,ID,Section,Lab 1 (1)\n"Al,1,A,\n', /quotation mark in row 2/],
    ['Student,ID,Section,Lab 1 (1)\nAl,1,A,B,7\n', /more cells than headings in row 2/],
  ])('cannot be found in %j', (contents, message) => {
    expect(() => heading({}, contents)).toThrow(message);
  });
});

test.each([
  ['Student,ID,SIS User ID,Section,Lab 1 (5)\nAl,101«.0»,"7«.00»",1.0,@@\n'],
  ['Last Name;First Name;Username;Student ID;Lab 1 [Total Pts: 10 Score] |5\nA;Al;al;101«,0»;@@\n'],
  ['OrgDefinedId,Lab 1 Points Grade,End-of-Line Indicator\n101«.0»,@@,#\n'],
  ['First name,Last name,ID number,Assignment: Lab 1 (Real)\nAl,A,101«.0»,@@\n'],
])('an id saved with decimals is uploaded without them: %j', (sample) => {
  const { text } = fill(sample.replace('@@', ''), [summary('101', 'Al', 8)]);
  expect(text).toBe(uploaded(sample).replace('@@', '8'));
});
