import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { machineCpuSeconds, runNode } from './measure.ts';

const MOST_CPU_SECONDS = 300;

/** The CPU time of `verify --mutants` on each assignment, with strings, so that every mutant is tried. */
export async function measureMutants(ids: string[]) {
  const figures: Record<string, string> = {};
  const start = machineCpuSeconds();
  for (const id of ids) {
    const before = machineCpuSeconds();
    const { printed } = await runNode([join(PACKAGE_ROOT, 'bin/rubricon.js'), 'verify', id, '--strings']);
    const counted = Number(/catch \d+ of (\d+)/.exec(printed)?.[1]);
    const equivalent = Number(/as equivalent: (\d+)/.exec(printed)?.[1] ?? 0);
    figures[`${id}, ${counted + equivalent} mutants, CPU s`] = (machineCpuSeconds() - before).toFixed(0);
  }
  const total = machineCpuSeconds() - start;
  return {
    figures: { ...figures, 'In all, CPU s': total.toFixed(0) },
    problems: total < MOST_CPU_SECONDS ? [] : [`The mutants took over ${MOST_CPU_SECONDS} s of CPU`],
  };
}
