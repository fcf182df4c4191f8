import type { Assignment } from '../../model/assignment.ts';
import { sumPoints } from '../../score/points.ts';
import { writeNewFolder } from '../../support/files.ts';
import { renderCsv } from '../../support/tables/table.ts';
import { zipFiles } from '../../support/zip.ts';
import { classWorkMaker } from './work.ts';

const GIVEN_NAMES = [
  'Aster',
  'Birch',
  'Clover',
  'Dahlia',
  'Élan',
  'Fern',
  'Gorse',
  'Hazel',
  'Iris',
  'Juniper',
];
const FAMILY_NAMES = ['Sample', 'Example', 'Madeup'];
const FIRST_ID = 1001;
/** The numbers of the students to whom something befalls. */
const MISHAPS = { late: 2, damagedZip: 7, missing: 11 };

/** Writes a made-up class as Canvas would give it: a bulk download and a gradebook export. */
export async function writeSampleClass(
  assignment: Assignment,
  folder: string,
  size: number,
  languages = [assignment],
): Promise<void> {
  const workOf = await classWorkMaker(languages);
  const points = sumPoints(
    assignment.criteria.map((criterion) => (criterion.extraCredit ? 0 : criterion.points)),
  );
  const download = new Map<string, Uint8Array>();
  const gradebook: (string | number)[][] = [
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Quiz 1 (501)', `${assignment.title} (502)`],
    ['    Points Possible', '', '', '', '', 10, points],
  ];
  for (let number = 0; number < size; number++) {
    const { id, name } = sampleStudent(number);
    gradebook.push([name, id, `S${id}`, `student${id}`, 'Sample course', 6 + (number % 5), '']);
    if (number === MISHAPS.missing) continue;
    const zip = await zipFiles(
      new Map([...workOf(number)].map(([path, text]) => [`homework/${path}`, text])),
    );
    const sortable = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
    const entry = `${sortable}_${number === MISHAPS.late ? 'LATE_' : ''}${id}_${id + 900_000}_homework.zip`;
    download.set(entry, number === MISHAPS.damagedZip ? zip.subarray(0, zip.length / 2) : zip);
  }
  writeNewFolder(folder, [
    ['submissions.zip', await zipFiles(download)],
    ['gradebook.csv', renderCsv(gradebook)],
  ]);
}

export function sampleStudent(number: number): { id: number; name: string } {
  const round = Math.floor(number / GIVEN_NAMES.length);
  const family = FAMILY_NAMES[round] ?? `Sample${round}`;
  return { id: FIRST_ID + number, name: `${family}, ${GIVEN_NAMES[number % GIVEN_NAMES.length]}` };
}
