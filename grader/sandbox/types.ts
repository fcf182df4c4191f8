import type { IsolationLevel, Limits } from '../model/limits.ts';

/** What probing this machine found. Plain data, so that it can be sent to a worker. */
export interface Isolation {
  level: IsolationLevel;
}

export interface LauncherOptions {
  isolation: Isolation;
  limits: Limits;
  /** The self-contained CommonJS file that each sandbox runs. */
  script: string;
  /** An existing folder, under which each sandbox gets its scratch folder. */
  scratchRoot: string;
}

export type StopReason =
  | 'cpu-limit'
  | 'wall-limit'
  | 'memory-limit'
  | 'disk-limit'
  /** The process ended itself, or died in a way that its own code can cause. */
  | 'exited'
  /** The machine failed: the process could not start, or something outside killed it. */
  | 'fault';

export interface Stop {
  reason: StopReason;
  /** For staff: the exit code or signal, and the end of the standard error stream. */
  detail: string;
}

/** One sandboxed process. Every method blocks: the caller's event loop is never needed. */
export interface Sandbox {
  /** Does nothing once the process has ended. */
  write(bytes: Uint8Array): void;
  /** Waits for at least one byte and returns how many were read, or 0 once the process has ended. */
  read(into: Uint8Array): number;
  /** Starts a fresh allowance. The process is killed when it passes either figure. */
  startClock(cpuSeconds: number, wallSeconds: number): void;
  /** Ends the allowance. Returns the CPU seconds used, and the limit that was passed, if one was. */
  stopClock(): { seconds: number; stop?: Stop };
  /** Why the process ended. Call it after `read` has returned 0. */
  whyStopped(): Stop;
  /** Kills the process and removes its scratch folder. */
  close(): void;
}

export interface Launcher {
  /** A fresh sandbox that has run nothing but the script's start-up. */
  launch(): Sandbox;
  /** Closes every sandbox that is still open. */
  close(): void;
}
