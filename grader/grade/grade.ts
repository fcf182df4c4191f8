import { readableFiles } from '../intake/data.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Result } from '../model/result.ts';
import type { Submission } from '../model/source.ts';
import { scoreSubmission } from '../score/score.ts';
import type { SuiteRunner } from '../suites/runner/runner.ts';

/** The pipeline: inspect the source, build it, run the suites on it, and score what they found. */
export async function grade(
  assignment: Assignment,
  runner: SuiteRunner,
  submission: Submission,
): Promise<Result> {
  const { files, data, notes } = submission;
  const { toolchain } = assignment;
  const { instrumented, findings } = await toolchain.inspect(files);
  const build = await toolchain.build({
    files,
    instrumented,
    readable: readableFiles(assignment, files, data),
  });
  const run = await runner.run(build);
  const { tests, isolation } = await runner.ready;
  const evidence = {
    plan: tests,
    run,
    findings: await findings(run, tests),
    notes,
    isolation: isolation.level,
  };
  return scoreSubmission({ rubric: assignment, ...evidence });
}
