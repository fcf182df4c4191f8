// Lets `grade` skip the reference's run from an assignment's second submission on, as a rerun of `batch` does.
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Assignment } from '../../model/assignment.ts';
import type { PlannedTest } from '../../model/run.ts';
import { cacheRoot } from '../../support/cache.ts';
import { writeWhole } from '../../support/files.ts';
import { hashAssignment, hashOf, interpreterOf } from './hashes.ts';

export interface PlanCache {
  /** The tests, if the reference has passed them on this machine and nothing has changed since. */
  plan: PlannedTest[] | undefined;
  keep(plan: PlannedTest[]): void;
}

/** `skip` holds the run's own inputs and outputs. A cache that cannot be read or written only costs time. */
export function openPlanCache(assignment: Assignment, isolation: string, skip: string[]): PlanCache {
  try {
    const name = hashOf(assignment.path + (assignment.languageName ?? ''));
    const path = join(cacheRoot(), `plan-${name}.json`);
    const key = hashOf([
      hashAssignment(assignment, skip),
      assignment.criteria,
      isolation,
      process.version,
      interpreterOf(assignment),
    ]);
    const stored = orNothing(() => JSON.parse(readFileSync(path, 'utf8')));
    const keep = (plan: PlannedTest[]): void => {
      // The plan names hidden tests.
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeWhole(path, JSON.stringify({ version: 1, check: hashOf([key, plan]), plan }));
    };
    return {
      plan: stored?.check === hashOf([key, stored?.plan]) ? stored.plan : undefined,
      keep: (plan) => orNothing(() => keep(plan)),
    };
  } catch {
    return { plan: undefined, keep() {} };
  }
}

function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
