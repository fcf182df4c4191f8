import type { LauncherOptions } from './types.ts';

/** What the supervisor thread is started with. */
export interface SupervisorData {
  options: LauncherOptions;
  /** The launcher's own folder under `scratchRoot`. It holds one folder per sandbox. */
  folder: string;
  parentPid: number;
  /** Shared words, indexed by `LAUNCHER_WORDS`. */
  words: Int32Array;
}

export const LAUNCHER_WORDS = { closed: 0, watchCount: 1, watchMilliseconds: 2, length: 3 } as const;

/** What the caller's thread asks of the supervisor. Answers come through shared memory. */
export type Order =
  | { type: 'start'; id: number; control: SharedArrayBuffer; mailbox: SharedArrayBuffer | undefined }
  | { type: 'send'; id: number; bytes: Uint8Array }
  | { type: 'deliver' | 'kill' | 'close'; id: number }
  | { type: 'shut-down' };

export type Post = (order: Order) => void;

/** How long a blocked caller waits for the supervisor before it blames the machine. */
export const PATIENCE_MILLISECONDS = 120_000;
