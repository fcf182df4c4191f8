import type { Control } from './control.ts';
import type { MemoryBudget } from './memory.ts';
import { readCpuSeconds, readMemory } from './meter.ts';
import type { MemoryUse } from './types.ts';

/** Where CPU time cannot be read, this many seconds on the wall count as one, to spare a busy machine. */
export const WALL_SECONDS_PER_CPU_SECOND = 4;

/** The CPU time that the process has used since it began. Either thread may ask. */
export function cpuSecondsOf(control: Control): number {
  const statFd = control.descriptor('statFd');
  if (statFd === undefined) return control.figure('wallSeen') / WALL_SECONDS_PER_CPU_SECOND;
  const seconds = readCpuSeconds(statFd);
  if (seconds !== undefined) control.setFigure('cpuSeen', seconds);
  return seconds ?? control.figure('cpuSeen');
}

/** Condemns the sandbox if it is past its limit on memory or time. Returns its CPU time. */
export function checkProcess(control: Control, budget: MemoryBudget): number {
  const { allowance } = control;
  const statusFd = control.descriptor('statusFd');
  if (statusFd !== undefined) checkMemory(control, budget, readMemory(statusFd));
  const cpuSeconds = cpuSecondsOf(control);
  if (allowance === undefined) return cpuSeconds;

  if (cpuSeconds > control.figure('cpuDeadline')) {
    // Close to its cap V8 does little but collect garbage, so time often runs out before memory does.
    const growth = control.figure('peakSeen') - Math.max(control.figure('peakAtStart'), budget.idleBytes);
    control.condemn(growth > budget.runawayBytes ? 'memory-limit' : 'cpu-limit', allowance);
  } else if (control.figure('sleepSeen') > control.figure('wallDeadline')) {
    control.condemn('wall-limit', allowance);
  }
  return cpuSeconds;
}

export function checkMemory(control: Control, { ceiling }: MemoryBudget, use: MemoryUse): void {
  const { residentBytes, dataBytes = 0 } = use;
  control.setFigure('peakSeen', Math.max(control.figure('peakSeen'), residentBytes));
  if (residentBytes > ceiling.residentBytes || dataBytes > ceiling.dataBytes) control.condemn('memory-limit');
}
