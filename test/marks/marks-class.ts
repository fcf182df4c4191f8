import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readRoster } from '../../grader/lms/roster.ts';
import { readMarks } from '../../grader/marks/index.ts';
import { fail, grade, pass, rubricOf } from '../score/grade.ts';

export const CRITERIA = [
  { id: 'years' },
  { id: 'days', points: 4 },
  { id: 'design', kind: 'manual', points: 6 },
];
/** 12 of 20, with 6 pending. */
export const graded = (criteria = CRITERIA) => grade(criteria, [pass('years'), pass('days'), fail('days')]);

export const enrolmentOf = (id, handIn = {}) => ({
  student: { id, name: `Student ${id}`, aliases: [] },
  folder: id,
  handIn,
  partners: [],
  notes: [],
});

/** Reads files given by name and contents. `ann` works alone, and `bo` and `cy` together. */
export function readClass(files, criteria = CRITERIA) {
  const folder = mkdtempSync(join(tmpdir(), 'marks-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (name) => join(folder, name);
  for (const [name, text] of Object.entries(files)) writeFileSync(at(name), text);
  const team = { students: [], notes: [], list: async () => [] };
  const enrolments = [enrolmentOf('ann'), enrolmentOf('bo', team), enrolmentOf('cy', team)];
  const marks = readMarks(rubricOf(criteria), enrolments, {
    paths: Object.keys(files)
      .filter((name) => name !== 'roster.csv')
      .map(at),
    plan: graded().tests,
    roster: files['roster.csv'] && readRoster(at('roster.csv')),
  });
  const [ann, bo, cy] = enrolments.map(marks.of);
  return { ...marks, at, ann, bo, cy };
}
