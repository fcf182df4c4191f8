import type { IsolationLevel, Limits } from '../model/limits.ts';
import type { Mount, Runtime } from '../model/runtime.ts';

/** What probing this machine found. Plain data, so that it can be sent to a worker. */
export interface Isolation {
  level: IsolationLevel;
  /** The runtime's, for which this level was tried. */
  program: string;
  arguments: string[];
  environment?: Record<string, string>;
  confinedBy: Runtime['confinedBy'];
  /** Whether the caller reads the guest's socket itself, or the supervisor passes the bytes on. */
  channel: 'direct' | 'relay';
  meter: Meter;
  /** The POSIX shell that sets the kernel's limits. Absent on the portable path. */
  shell?: string;
  /** Present at the levels that have namespaces. */
  namespaces?: Namespaces;
  /** Variables without which this Node would not start. The guest's guards remove them. */
  loaderEnvironment?: Record<string, string>;
  /** What a sandbox holds before any submission is loaded. The memory limit comes on top. */
  idle: MemoryUse;
}

/** How a process is measured from outside. Only `proc` gives CPU time. */
export type Meter = { kind: 'proc' } | { kind: 'ps' | 'tasklist'; program: string } | { kind: 'none' };

export interface MemoryUse {
  residentBytes: number;
  /** Private writable memory, touched or not: what RLIMIT_DATA counts. Known only through `/proc`. */
  dataBytes?: number;
}

export interface Namespaces {
  programs: { bwrap: string } | { unshare: string; mount: string };
  /** The grader may make namespaces without entering a user namespace first. */
  privileged: boolean;
  /** Everything that the runtime needs in order to start. */
  mounts: Mount[];
}

export interface LauncherOptions {
  isolation: Isolation;
  limits: Limits;
  /** The self-contained file that each sandbox runs. */
  script: string;
  /** An existing folder, under which each sandbox gets its scratch folder. */
  scratchRoot: string;
  /** Keep one sandbox started ahead of need. */
  spare?: boolean;
  /** End this process when its parent has gone, and then remove `scratchRoot` with all that it holds. */
  exitWithParent?: boolean;
  /** Gets the line `stuck` when `watchCaller` ends this process. */
  journalFd?: number;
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
  /** Starts a fresh allowance. The process is killed when it has computed, or slept, for longer than that. */
  startClock(cpuSeconds: number, wallSeconds: number): void;
  /** Ends the allowance. Returns the CPU seconds used, and the limit that was passed, if one was. */
  stopClock(): { seconds: number; stop?: Stop };
  /** The CPU time that the process has used since it began. */
  cpuSeconds(): number;
  /** Whether the machine lacks the room for what the process may still write. */
  isDiskShort(): boolean;
  /** Why the process ended. Call it after `read` has returned 0. */
  whyStopped(): Stop;
  /** Kills the process and removes its scratch folder. */
  close(): void;
}

export interface Launcher {
  /** A fresh sandbox that has run nothing but the script's start-up. */
  launch(): Sandbox;
  /** Kills this very process if it uses more CPU time than that before the next call. `null` lifts the limit. */
  watchCaller(cpuSeconds: number | null): void;
  /** Closes every sandbox that is still open, and waits until nothing is left of them. */
  close(): void;
}
