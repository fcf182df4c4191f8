import { createHash } from 'node:crypto';
import { dirname, posix, resolve } from 'node:path';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { isInside } from '../support/paths.ts';

/** Whether students get this test in their kit. */
export function isInKit(
  { path, starter, suitesStarter: home = starter }: Pick<Rubric, 'path' | 'starter' | 'suitesStarter'>,
  test: PlannedTest,
): boolean {
  return !test.hidden && home !== undefined && isInside(home, resolve(dirname(path), test.suite));
}

/** A test's name for `check --only`. It needs no quotes in any shell, and is the same in a kit as for staff. */
export function rerunCode({ id, suite }: PlannedTest): string {
  const name = id.replace(suite, () => posix.basename(suite));
  return createHash('sha256').update(name).digest('hex').slice(0, 7);
}
