import { readFileSync } from 'node:fs';
import { canHaveNamespaces, findProgram } from '../../sandbox/levels/machine.ts';

/**
 * For each slot, the start of a command that keeps it on one core. A worker and its sandbox take turns, and
 * waking the other on a second core costs more than most calls do. Empty unless every core gets a slot.
 */
export function coreBindings(jobs: number): string[][] {
  const taskset = jobs > 1 && canHaveNamespaces() ? findProgram('taskset') : undefined;
  const cores = taskset ? allowedCores() : [];
  return taskset && cores.length === jobs ? cores.map((core) => [taskset, '-c', `${core}`]) : [];
}

function allowedCores(): number[] {
  try {
    const list = /^Cpus_allowed_list:\s*(\S+)/m.exec(readFileSync('/proc/self/status', 'latin1'))?.[1] ?? '';
    return [...list.matchAll(/(\d+)(?:-(\d+))?/g)].flatMap(([, first, last = first]) =>
      Array.from({ length: Number(last) - Number(first) + 1 }, (_, offset) => Number(first) + offset),
    );
  } catch {
    return [];
  }
}
