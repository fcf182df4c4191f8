import { readStarter } from '../assignment/assignment.ts';
import { readableFiles } from '../intake/data.ts';
import type { Build } from '../languages/javascript/build/build.ts';
import { type PreparedStructure, prepareStructure } from '../languages/javascript/structure/structure.ts';
import { buildFor } from '../languages/javascript/toolchain.ts';
import { judgeTypes } from '../languages/javascript/typecheck-findings.ts';
import type { IsolationLevel } from '../model/limits.ts';
import type { Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import { scoreSubmission } from '../score/score.ts';
import type { RunBuild } from '../suites/runner/recheck.ts';

export { proveReference } from '../suites/runner/proof.ts';
export { recheckingRunner, separateRunner } from '../suites/runner/recheck.ts';

export interface Pipeline {
  rubric: Rubric;
  runBuild: RunBuild;
  tests: PlannedTest[];
  isolation: IsolationLevel;
}

export interface Prepared extends Submission {
  structure: PreparedStructure;
  build: Build;
}

/** The half of grading that needs neither Vitest nor a sandbox. */
export async function prepare(rubric: Rubric, { files, data, notes }: Submission): Promise<Prepared> {
  const structure = prepareStructure(rubric, files, readStarter(rubric));
  const build = await buildFor(rubric, structure.instrumented, readableFiles(rubric, files, data), files);
  return { files, notes, structure, build };
}

export async function judge(
  pipeline: Pipeline,
  { files, notes, structure, build }: Prepared,
): Promise<Result> {
  const { rubric, runBuild, tests, isolation } = pipeline;
  const run = await runBuild(build);
  const findings = new Map([...structure.judge(run, tests), ...(await judgeTypes(rubric, files, run))]);
  return scoreSubmission({ rubric, plan: tests, run, findings, notes, isolation });
}

export async function runFiles({ rubric, runBuild }: Pipeline, files: SourceFiles): Promise<SuiteRun> {
  return runBuild(await buildFor(rubric, files, readableFiles(rubric, files)));
}
