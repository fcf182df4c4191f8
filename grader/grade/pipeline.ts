import type { Build } from '../build/build.ts';
import { buildFor } from '../build/packages.ts';
import { readStarter } from '../intake/authored.ts';
import type { IsolationLevel } from '../model/limits.ts';
import type { Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import { scoreSubmission } from '../score/score.ts';
import { type PreparedStructure, prepareStructure } from '../structure/structure.ts';
import type { Engine } from '../suites/engine.ts';
import { runSuites } from '../suites/run.ts';
import { judgeTypes } from './types.ts';

export { proveReference } from './reference.ts';

export interface Pipeline {
  rubric: Rubric;
  engine: Engine;
  tests: PlannedTest[];
  isolation: IsolationLevel;
}

export interface Prepared extends Submission {
  structure: PreparedStructure;
  build: Build;
}

/** The half of grading that needs neither Vitest nor a sandbox. */
export async function prepare(rubric: Rubric, { files, notes }: Submission): Promise<Prepared> {
  const structure = prepareStructure(rubric, files, readStarter(rubric));
  return { files, notes, structure, build: await buildFor(rubric, structure.instrumented, files) };
}

export async function judge(
  pipeline: Pipeline,
  { files, notes, structure, build }: Prepared,
): Promise<Result> {
  const { rubric, tests, isolation } = pipeline;
  const run = await runBuild(pipeline, build);
  const findings = new Map([...structure.judge(run, tests), ...(await judgeTypes(rubric, files, run))]);
  return scoreSubmission({ rubric, plan: tests, run, findings, notes, isolation });
}

export async function runFiles(pipeline: Pipeline, files: SourceFiles): Promise<SuiteRun> {
  return runBuild(pipeline, await buildFor(pipeline.rubric, files));
}

function runBuild({ rubric, engine, tests }: Pipeline, build: Build): Promise<SuiteRun> {
  return engine.withLane((lane) => runSuites(rubric, tests, lane, build));
}
