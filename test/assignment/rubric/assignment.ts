import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const YEARS = { id: 'years', title: 'Tells leap years', points: 10 };

export const SMALLEST = {
  version: 1,
  title: 'Leap years',
  reference: 'solution',
  files: ['leap.ts'],
  suites: ['solution/leap.test.ts'],
  criteria: [YEARS],
};

/** Writes an assignment that lasts for one test. `rubric` is the file's content, or changes to SMALLEST. */
export function writeAssignment(rubric = {}, otherFiles = []) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'rubric-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const file of ['solution/leap.ts', 'solution/leap.test.ts', ...otherFiles]) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), '');
  }
  const path = join(folder, 'rubric.json');
  const isContent = typeof rubric === 'string' || Buffer.isBuffer(rubric);
  writeFileSync(path, isContent ? rubric : JSON.stringify({ ...SMALLEST, ...rubric }, null, 2));
  return { folder, path };
}
