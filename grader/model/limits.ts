export interface Limits {
  /** CPU time for one test with its hooks, or for loading one suite. */
  testSeconds: number;
  /** CPU time and time spent waiting on timers, over all tests. */
  submissionSeconds: number;
  memoryMegabytes: number;
  /** Printed text, per test. */
  outputMegabytes: number;
  scratchMegabytes: number;
  /** One message from the sandbox. */
  replyMegabytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  testSeconds: 5,
  submissionSeconds: 600,
  memoryMegabytes: 512,
  outputMegabytes: 128,
  scratchMegabytes: 64,
  replyMegabytes: 32,
};

/** Strongest first. */
export const ISOLATION_LEVELS = ['bubblewrap', 'unshare', 'node'] as const;
export type IsolationLevel = (typeof ISOLATION_LEVELS)[number];
