import type { Limits } from '../model/limits.ts';
import { MEGABYTE } from '../support/sizes.ts';
import type { Isolation, MemoryUse } from './types.ts';

/** Node starts its pool of I/O threads on first use. Their stacks count as data, though barely touched. */
const THREAD_STACK_BYTES = 48 * MEGABYTE;
/** The kernel refuses memory only this far past the ceiling, so that the watchdog can name the cause. */
const BACKSTOP_BYTES = 128 * MEGABYTE;
/** Any busy loop may grow by this much, in garbage alone. */
const CHURN_MEGABYTES = 64;

export interface MemoryBudget {
  heapMegabytes: number;
  youngMegabytes: number;
  idleBytes: number;
  /** A process that passes either figure is stopped. */
  ceiling: Required<MemoryUse>;
  /** A test that grows by this much and then runs out of CPU time was allocating without end. */
  runawayBytes: number;
  /** RLIMIT_DATA. */
  backstopBytes: number;
}

/**
 * V8's heap is capped at the limit, so it collects garbage before it gets there. The ceiling for the
 * whole process lies a little higher, so that garbage not yet collected never costs a student a test.
 */
export function memoryBudget({ idle }: Isolation, limits: Limits): MemoryBudget {
  const megabytes = Math.ceil(limits.memoryMegabytes);
  const allowance = (megabytes + megabytes / 8 + 48) * MEGABYTE;
  const dataBytes = (idle.dataBytes ?? Infinity) + allowance + THREAD_STACK_BYTES;
  return {
    heapMegabytes: megabytes,
    youngMegabytes: Math.min(Math.ceil(megabytes / 32), 16),
    idleBytes: idle.residentBytes,
    ceiling: { residentBytes: idle.residentBytes + allowance, dataBytes },
    runawayBytes: Math.max(megabytes / 2, CHURN_MEGABYTES) * MEGABYTE,
    backstopBytes: dataBytes + BACKSTOP_BYTES,
  };
}
