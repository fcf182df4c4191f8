import type { Control } from './control.ts';
import type { MemoryBudget } from './memory.ts';
import { readCpuSeconds, readMemory } from './meter.ts';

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
export function checkProcess(control: Control, { ceiling, crowdedBytes }: MemoryBudget): number {
  const { allowance } = control;
  const cpuSeconds = cpuSecondsOf(control);
  const statusFd = control.descriptor('statusFd');
  const memory = statusFd === undefined ? { residentBytes: 0, dataBytes: 0 } : readMemory(statusFd);

  if (memory.residentBytes > ceiling.residentBytes || memory.dataBytes > ceiling.dataBytes) {
    control.condemn('memory-limit');
  } else if (allowance !== undefined && cpuSeconds > control.figure('cpuDeadline')) {
    control.condemn(memory.residentBytes > crowdedBytes ? 'memory-limit' : 'cpu-limit', allowance);
  } else if (allowance !== undefined && control.figure('wallSeen') > control.figure('wallDeadline')) {
    control.condemn('wall-limit', allowance);
  }
  return cpuSeconds;
}
