import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTable, renderCsv } from '../../../grader/support/tables/table.ts';
import { makeFolder } from '../../helpers/assignment.ts';

const KIND = { name: 'list', needs: 'a column named id', isHeader: (keys) => keys.includes('id') };
const CLEAN = 'id,note,name\n1,,"Ferré, Zoë"\n';

function read(contents) {
  const path = join(makeFolder(), 'list.csv');
  writeFileSync(path, contents);
  return readTable(path, KIND);
}

test.each([
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['Windows-1252', Buffer.from(CLEAN, 'latin1')],
  ['UTF-16 with tabs', Buffer.from('\ufeffid\tnote\tname\r\n1\t\tFerré, Zoë\r\n', 'utf16le')],
  ['tabs and quotes', '"id"\t"note"\t"name"\n"1"\t\t"Ferré, Zoë"\n'],
  ['semicolons', 'sep=;\nID;Note;Name\n1;;Ferré, Zoë\n;;\n'],
  ['a title', `Class list\n\n${CLEAN}`],
  ['a title that looks like a header', `ID,CS101\n\n${CLEAN}`],
  ['spaces round the cells', 'id , note , name\n 1 , , "Ferré, Zoë" \n'],
  ['decomposed accents', CLEAN.normalize('NFD')],
])('a table with %s reads as the clean one', (_, contents) => {
  expect(read(contents).rows.map(({ cells }) => cells)).toEqual([['1', '', 'Ferré, Zoë']]);
});

test('quotes that were typed into a cell stay', () => {
  expect(read('id,name\n1,Bo "B" Reed\n2,"Al" Fenn\n3,Cy\n').rows.map(({ cells }) => cells[1])).toEqual([
    'Bo "B" Reed',
    '"Al" Fenn',
    'Cy',
  ]);
});

test('a cell of several lines may stand beside typed quotes', () => {
  expect(read('id,name\n1,"Al" Fenn\n2,"a\nb"\n').rows[1].cells).toEqual(['2', 'a\nb']);
});

test('rows are numbered as a spreadsheet numbers them', () => {
  expect(read('Title\nid,name\n\n1,"a\nb"\n2\n').rows).toEqual([
    { number: 4, cells: ['1', 'a\nb'] },
    { number: 5, cells: ['2', ''] },
  ]);
});

test.each([
  ['', /no header row.*a column named id/],
  ['PK\x03\x04', /is a workbook/],
  ['id,name\n1,"Ada\n2,Bo\n', /quote \("\) in row 2 that is not closed/],
  ['id,name\n0,Al\n1,"Ada\n2,Bo\n3,"Cy"\n', /quote \("\) in row 3 that is not closed/],
])('%j is refused with the cause', (contents, message) => {
  expect(() => read(contents)).toThrow(message);
});

test('a formula is written as text and read back unchanged', () => {
  const cells = ['=1+1', '@a', '-2', 'a;b', 'say "hi"', '="7"'];
  const text = renderCsv([['id'], cells]);
  expect(text).toContain("'=1+1,'@a,'-2");
  expect(read(text).rows[0].cells).toEqual(cells);
});

test.each([
  ['id,name\n0,Al\n1,"Ada\n2,Bo"\n3,Cy\n', 3],
  ['id;name;group\r\n1;"Ada;\r\n2;Bo;\r\n3;Cy;Red"\r\n', 2],
])('two stray quotes in %j are refused with the row', (contents, row) => {
  expect(() => read(contents)).toThrow(`in row ${row} that is closed only in a later row`);
});
