// Grades a made-up submission, to show that the installed Vitest takes the patches that guard a mark.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadAssignment } from '../assignment/assignment.ts';
import { type GraderOptions, openGrader } from '../grade/grader.ts';
import { SELF_CHECK } from '../suites/vitest/self-check.ts';
import { messageOf } from '../support/errors.ts';
import { writeNewFolder } from '../support/files.ts';

/** What is wrong, if anything is. */
export async function checkVitest(options: GraderOptions = {}): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'rubricon-check-'));
  try {
    writeNewFolder(folder, Object.entries(SELF_CHECK.assignment));
    const grader = await openGrader(loadAssignment(folder), { isolation: options.isolation });
    const { verdicts } = await grader
      .run(new Map([['work.js', SELF_CHECK.submission]]))
      .finally(grader.close);
    return grader.tests
      .filter(
        ({ id, titles }) => (verdicts.get(id)?.outcome === 'passed') === titles.includes(SELF_CHECK.mustFail),
      )
      .map(({ titles }) => `With this Vitest, it is not true that ${titles.at(-1)}.`);
  } catch (error) {
    return [messageOf(error)];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
