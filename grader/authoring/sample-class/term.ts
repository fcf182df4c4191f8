import { relative } from 'node:path';
import { listBuiltins } from '../../assignment/rubric/builtins.ts';
import type { Assignment } from '../../model/assignment.ts';
import { writeNewFolder } from '../../support/files.ts';
import { renderCsv } from '../../support/tables/table.ts';
import { sampleStudent } from './class.ts';
import { classWorkMaker } from './work.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const FIRST_DUE = Date.UTC(2025, 8, 4, 20);
/** The numbers of the students to whom something befalls. */
const MISHAPS = { alwaysLate: 1, accommodated: 2, stops: 3 };

/** Writes a course file, a roster, and a folder of attempts for each weekly lab but the last, which is not due. */
export async function writeSampleTerm(
  assignment: Assignment,
  folder: string,
  size: number,
  labs: number,
  languages = [assignment],
): Promise<void> {
  const workOf = await classWorkMaker(languages);
  const students = Array.from({ length: size }, (_, number) => {
    const { id, name } = sampleStudent(number);
    return { id: String(id), name, section: number % 2 === 0 ? 'Thursday' : 'Friday' };
  });
  const files = new Map([
    ['roster.csv', renderCsv([['id', 'name', 'section'], ...students.map((one) => Object.values(one))])],
  ]);
  const rubric =
    listBuiltins().find(({ path }) => path === assignment.path)?.id ?? relative(folder, assignment.path);
  const assignments = Array.from({ length: labs }, (_, week) => {
    const [lab, due] = [`lab${week + 1}`, FIRST_DUE + 7 * DAY * week];
    const attempts = students.flatMap(({ id, name, section }, number) => {
      if (week === labs - 1 || (number === MISHAPS.stops && week > 0)) return [];
      for (const [path, text] of workOf(number + week)) files.set(`${lab}/${id}/1/${path}`, text);
      const days =
        Number(section === 'Friday') +
        (number === MISHAPS.alwaysLate || number === MISHAPS.accommodated ? 2 : 0);
      return {
        folder: `${id}/1`,
        students: [{ id, name }],
        submittedAt: new Date(due + days * DAY - HOUR).toISOString(),
      };
    });
    if (attempts.length > 0) files.set(`${lab}/attempts.json`, asJson({ version: 1, attempts }));
    return {
      id: lab,
      assignment: rubric,
      submissions: lab,
      due: written(due),
      sections: { Friday: written(due + DAY) },
    };
  });
  const accommodations = students
    .slice(MISHAPS.accommodated)
    .slice(0, 1)
    .map(({ id }) => ({ student: id, extraTime: '2d' }));
  const policy = { zone: 'UTC', slipDays: 3, latePenalty: '10%', dropLowest: 1, accommodations };
  files.set(
    'course.json',
    asJson({ version: 1, title: 'Sample course', roster: 'roster.csv', ...policy, assignments }),
  );
  writeNewFolder(folder, files);
}

function written(time: number): string {
  return new Date(time).toISOString().replace(/T(\d\d:\d\d).*/, ' $1');
}

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
