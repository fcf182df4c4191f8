// The pipeline has two halves. Gathering evidence runs the student's code, and scoring it runs nothing.

import { readableFiles } from '../intake/data.ts';
import { withoutOwnTests } from '../intake/own-tests.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Build } from '../model/language.ts';
import type { Result, Status } from '../model/result.ts';
import { inLanguage, type LanguageName, type Rubric } from '../model/rubric.ts';
import type { SuiteRun } from '../model/run.ts';
import type { Submission } from '../model/source.ts';
import { scoreSubmission, unscoredResult } from '../score/score.ts';
import type { SuiteRunner } from '../suites/runner/runner.ts';
import { investigate } from './investigate.ts';

const MOST_PACKAGES_FLAGGED = 20;

/** Inspects the source, builds it, and runs the suites on it. */
export async function gatherEvidence(
  assignment: Assignment,
  runner: SuiteRunner,
  { files: handedIn, data, notes }: Submission,
): Promise<Evidence> {
  const { toolchain } = assignment;
  const files = withoutOwnTests(assignment.layout, handedIn);
  const { instrumented, findings } = await toolchain.inspect(files);
  const readable = readableFiles(assignment, files, data);
  const build = await toolchain.build({ files, instrumented, readable });
  const run = await runner.run(build);
  const { tests: plan, isolation } = await runner.ready;
  // Advice is never worth a mark: if this fails, the report only says less.
  const suspects = await investigate(toolchain, runner, { files, readable }, run).catch(() => undefined);
  const doubts = (await build.flagsFor?.(run)) ?? [];
  return {
    ...(assignment.languageName && { language: assignment.languageName }),
    plan,
    verdicts: Array.from(run.verdicts, ([id, { outcome, failure }]) => [
      id,
      { outcome, failure, suspect: suspects?.get(id) },
    ]),
    findings: [...(await findings(run, plan))],
    notes,
    flags: [...(run.flags ?? []), ...packageFlags(build, run), ...doubts],
    isolation: isolation.level,
    halted: run.halted ?? (runner.isOwnWork ? undefined : haltFor(doubts, run)),
  };
}

/** Work that may be right, and that cannot run on this machine, goes to a person. */
function haltFor([reason]: string[], { verdicts }: SuiteRun): Evidence['halted'] {
  const all = [...verdicts.values()];
  const couldNotRun =
    all.some(({ failure }) => failure?.whileLoading) || all.every(({ outcome }) => outcome !== 'passed');
  return reason && couldNotRun ? { status: 'needs-attention', reason } : undefined;
}

function packageFlags({ unlisted = [] }: Build, { verdicts }: SuiteRun): string[] {
  const messages = [...verdicts.values()].map(({ failure }) => failure?.message ?? '');
  return unlisted
    .slice(0, MOST_PACKAGES_FLAGGED)
    .filter((name) => messages.some((message) => message.includes(`'${name}'`)))
    .map(
      (name) =>
        `Tests failed for lack of the package "${name}". If students may use it, install it, add it to the rubric's "packages" and grade again.`,
    );
}

/** The evidence about work on which no test could be run. */
export function noEvidence(why: {
  status: Exclude<Status, 'graded'>;
  reason: string;
  notes: string[];
  language?: LanguageName;
}): Evidence {
  const { status, reason, notes, language } = why;
  const empty = { plan: [], verdicts: [], findings: [], flags: [] };
  return { ...(language && { language }), ...empty, notes, halted: { status, reason } };
}

export function scoreEvidence(whole: Rubric, evidence: Evidence): Result {
  const rubric = inLanguage(whole, evidence.language);
  const { plan, notes, isolation, halted } = evidence;
  const verdicts = new Map(evidence.verdicts.map(([id, verdict]) => [id, { ...verdict, ranSites: [] }]));
  const run = { verdicts, loadSites: [] };
  const scored = scoreSubmission({
    rubric,
    plan,
    run,
    findings: new Map(evidence.findings),
    trials: new Map(evidence.trials),
    notes,
    isolation,
  });
  if (!halted) return { ...scored, flags: [...new Set([...evidence.flags, ...scored.flags])] };
  const unscored = unscoredResult(rubric, halted.status, halted.reason, notes);
  return { ...unscored, flags: evidence.flags, tests: scored.tests, ...(isolation && { isolation }) };
}
