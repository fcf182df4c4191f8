import { readFileSync } from 'node:fs';
import { languageOf } from '../../languages/index.ts';
import type { Program } from '../../model/program.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { PlannedTest, Verdict } from '../../model/run.ts';
import { applySelectors, matcherOfAny } from '../../score/selectors.ts';
import { AssignmentError } from '../../support/errors.ts';
import type { FileOrder, FileResult } from '../messages.ts';
import { runUntilSettled, suiteName } from './run.ts';
import { titleFilter } from './titles.ts';
import type { WorkerSlot } from './worker-slot.ts';

export interface Discovery {
  tests: PlannedTest[];
  /** How the reference did on them. */
  verdicts: Map<string, Verdict>;
  /** Where a suite does not do what its author may think. */
  warnings: string[];
}

/** Runs every suite whole on the reference, or in-process if there is no program, and lists the tests. */
export async function discoverTests(
  rubric: Rubric,
  slot: WorkerSlot,
  program: Program | undefined,
): Promise<Discovery> {
  const discovery: Discovery = { tests: [], verdicts: new Map(), warnings: [] };
  let needsSandbox = true;
  for (const path of rubric.suites) {
    const suite = suiteName(rubric, path);
    const order: FileOrder = {
      path,
      suite,
      program: needsSandbox ? program : undefined,
      inProcess: !program,
      publicOnly: false,
      secondsLeft: rubric.limits.submissionSeconds,
    };
    const result = await runUntilSettled(slot, order, program);
    needsSandbox = result.stopped;
    if (result.refusal) throw new AssignmentError(result.refusal);
    if (result.collectFailure) {
      throw new AssignmentError(
        `${suite} does not load with the reference: ${result.collectFailure.failure?.message}`,
      );
    }
    const countBefore = discovery.tests.length;
    addTests(discovery, result, path, rubric);
    const added = discovery.tests.slice(countBefore);
    // The test that stopped the sandbox may be an omitted one, so those after it still need their verdicts.
    for (let left = Infinity; needsSandbox; ) {
      const wanted = added.map(({ id }) => id).filter((id) => !discovery.verdicts.has(id));
      if (wanted.length === 0 || wanted.length === left) break;
      const rest = await runUntilSettled(slot, { ...order, program, wanted }, program);
      for (const [id, verdict] of rest.verdicts) if (wanted.includes(id)) discovery.verdicts.set(id, verdict);
      [left, needsSandbox] = [wanted.length, rest.stopped];
    }
    if (
      program &&
      !result.loadedWork &&
      added.some(({ id }) => discovery.verdicts.get(id)?.outcome === 'passed')
    ) {
      throw new AssignmentError(
        `${suite} never loads any of the rubric's files (${rubric.files.join(', ')}), so its tests would pass for anyone. ` +
          'Import the source files themselves, and not a compiled or packaged copy, or add what it tests to "files".',
      );
    }
    const { testSeconds } = rubric.limits;
    if (result.found.some(({ timeoutSeconds }) => timeoutSeconds > 0 && timeoutSeconds < testSeconds)) {
      discovery.warnings.push(
        `${suite} sets a timeout below the rubric's limits.testSeconds (${testSeconds}), which is used instead.`,
      );
    }
  }
  return { ...discovery, tests: applySelectors(rubric.criteria, discovery.tests) };
}

export function testName({ suite, titles }: Pick<PlannedTest, 'suite' | 'titles'>): string {
  return `"${titles.join(' > ')}" in ${suite}`;
}

function addTests(discovery: Discovery, result: FileResult, path: string, rubric: Rubric): void {
  const verdicts = new Map(result.verdicts);
  const isHidden = matcherOfAny(rubric.hidden);
  const isOmitted = matcherOfAny(rubric.omit);
  const found = result.found
    .filter((test) => !isOmitted(test))
    .map((test) => ({ ...test, hidden: test.hidden || isHidden(test) }));
  const safeTitle = found.some(({ hidden }) => hidden) ? titleFilter(readFileSync(path, 'utf8')) : String;
  for (const { mode, timeoutSeconds: _, hint: hints, ...test } of found) {
    if (mode === 'only') {
      throw new AssignmentError(`${test.suite} uses .only, which switches off its other tests. Remove it.`);
    }
    const verdict = verdicts.get(test.id);
    if (mode === 'skip' || mode === 'todo') {
      discovery.warnings.push(`${testName(test)} is skipped, so it counts for nobody.`);
      continue;
    }
    const hint = typeof hints === 'object' ? hints[languageOf(rubric).name] : hints;
    discovery.tests.push({
      ...test,
      ...(hint !== undefined && { hint }),
      safeTitles: test.hidden ? test.titles.map((title) => safeTitle(title)) : test.titles,
    });
    if (verdict) discovery.verdicts.set(test.id, verdict);
  }
}
