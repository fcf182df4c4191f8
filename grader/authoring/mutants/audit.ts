// `verify --mutants`: makes small faults in the reference, and finds those that would still earn full marks.
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import picomatch from 'picomatch';
import { applyNamedMutant, mutantKey, nameMutant } from '../../assignment/mutant-names.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { SourceFiles } from '../../model/source.ts';
import { type RunnerOptions, startSuiteRunner } from '../../suites/runner/runner.ts';
import { UsageError } from '../../support/errors.ts';
import type { Verification } from '../checks.ts';
import { verifyWith } from '../verify.ts';
import { openJudge } from './judge.ts';
import { type Equivalent, loadRecord, type MutantRecord, NO_REASON } from './record.ts';
import { isCaught, type Judged, reportOn } from './report.ts';

export interface AuditOptions extends Pick<RunnerOptions, 'isolation' | 'onWarning'> {
  /** A percentage. */
  minCaught?: number;
  strings?: boolean;
  language?: string;
  /** A glob of the reference's files. */
  only?: string;
}

export function auditMutants(idOrPath: string, options: AuditOptions = {}): Promise<Verification> {
  return verifyWith(idOrPath, options.language, async (assignment) => {
    const record = loadRecord(assignment);
    const { judged, warnings } = await judgeMutants(assignment, record, options);
    return reportOn(assignment.title, judged, { record, warnings, minCaught: options.minCaught });
  });
}

export async function judgeMutants(
  assignment: Assignment,
  record: MutantRecord,
  { isolation, onWarning, strings, only }: AuditOptions,
): Promise<{ judged: Judged[]; warnings: string[] }> {
  const { language, referenceFiles } = assignment;
  if (!language.listMutants)
    throw new UsageError(`Rubricon cannot make mutants in ${language.title}. Leave out --mutants.`);
  const files = filesToMutate(assignment, record, only);
  const { mutants, probed } = await language.listMutants(files);
  const recorded = new Map(record.equivalent.map((one) => [mutantKey(one), one]));
  const named = mutants.map((mutant, site) => {
    const name = nameMutant(files, mutant);
    return { mutant, site, name, equivalent: recorded.get(mutantKey(name)) };
  });

  const jobs = Math.min(availableParallelism(), 4);
  const runner = startSuiteRunner(assignment, { isolation, onWarning, jobs });
  try {
    const judge = await openJudge(assignment, runner, probed);
    const judged = await pMap(
      named.filter(({ mutant }) => strings || !mutant.isString),
      async (one): Promise<Judged> => ({ ...one, fate: await judge(one) }),
      { concurrency: jobs + 1 },
    );
    const listed = new Set(named.map(({ equivalent }) => equivalent));
    const caught = new Set(judged.filter(isCaught).map(({ equivalent }) => equivalent));
    const adviceOn = (one: Equivalent): string | undefined => {
      const applied = applyNamedMutant(referenceFiles, one);
      if ('stale' in applied) return `is stale: ${applied.stale}. Remove it.`;
      if (recorded.get(mutantKey(one)) !== one) return 'is repeated below. Remove it.';
      if (files.has(one.file) && !listed.has(one)) return 'is stale: no mutant makes that change. Remove it.';
      if (caught.has(one)) return 'is stale: a test catches that mutant. Remove it, or loosen the test.';
      return [NO_REASON, ''].includes(one.reason.trim())
        ? 'has no reason yet. Say why no test should catch it.'
        : undefined;
    };
    const warnings = [
      ...record.openEnded
        .filter((glob) => ![...referenceFiles.keys()].some((path) => picomatch.isMatch(path, glob)))
        .map((glob) => `"${glob}" in "openEnded" is stale: it fits no file of the reference. Remove it.`),
      ...record.equivalent.flatMap((one) => {
        const advice = adviceOn(one);
        return advice ? [`The entry on line ${one.line} ${advice}`] : [];
      }),
    ];
    return { judged, warnings };
  } finally {
    await runner.close();
  }
}

/** The files that a student writes, but for their own tests and those that are open-ended. */
function filesToMutate(
  { referenceFiles, provided, language }: Assignment,
  { openEnded }: MutantRecord,
  only = '**',
): SourceFiles {
  const own = [...referenceFiles].filter(
    ([path]) => language.isWork(path) && !provided.includes(path) && !language.isTestOrConfiguration(path),
  );
  const chosen = own.filter(([path]) => only !== '' && picomatch.isMatch(path, only, { dot: true }));
  if (chosen.length === 0 && own.length > 0)
    throw new UsageError(
      `--only "${only}" fits none of the student's files: ${own.map(([path]) => path).join(', ')}.`,
    );
  return new Map(chosen.filter(([path]) => !picomatch.isMatch(path, openEnded)));
}
