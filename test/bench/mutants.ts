import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { runNode } from './measure.ts';

const MOST_CPU_SECONDS = 300;
const TICKS_PER_SECOND = 100;

/** The CPU time of `verify --mutants` on each assignment, with strings, so that every mutant is tried. */
export async function measureMutants(ids: string[]) {
  const figures: Record<string, string> = {};
  const start = childrenCpuSeconds();
  for (const id of ids) {
    const before = childrenCpuSeconds();
    const { printed } = await runNode([join(PACKAGE_ROOT, 'bin/rubricon.js'), 'verify', id, '--strings']);
    const counted = Number(/catch \d+ of (\d+)/.exec(printed)?.[1]);
    const equivalent = Number(/as equivalent: (\d+)/.exec(printed)?.[1] ?? 0);
    figures[`${id}, ${counted + equivalent} mutants, CPU s`] = (childrenCpuSeconds() - before).toFixed(0);
  }
  const total = childrenCpuSeconds() - start;
  return {
    figures: { ...figures, 'In all, CPU s': total.toFixed(0) },
    problems: total < MOST_CPU_SECONDS ? [] : [`The mutants took over ${MOST_CPU_SECONDS} s of CPU`],
  };
}

/** User and system time of the processes that have ended, with that of their own children. */
function childrenCpuSeconds(): number {
  const stat = readFileSync('/proc/self/stat', 'utf8');
  const [user, system] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(13);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}
