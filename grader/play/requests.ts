import type { MessagePort } from 'node:worker_threads';
import type { Limits } from '../model/limits.ts';
import type { Program } from '../model/program.ts';
import type { Isolation } from '../sandbox/types.ts';

/** What the thread that runs a game starts with. */
export interface PlayerData {
  program: Program;
  /** The path of the provided runner, which exports `run(terminal)`. */
  runner: string;
  seed: string;
  args: string[];
  isolation: Isolation;
  script: string;
  limits: Limits;
  scratchRoot: string;
  /** Answers arrive on this port, and then the flag is set. */
  answers: MessagePort;
  flag: Int32Array;
}

/** Each but the last waits for its answer, so a game that prints without end cannot outrun the screen. */
export type PlayerRequest =
  | { type: 'write' | 'ask' | 'save'; text: string }
  | { type: 'key' | 'load' }
  | {
      type: 'end';
      /** What the runner returned, which says that its words were wrong. */
      complaint?: string;
      problem?: { message: string; stack: string; uncompiledFile?: string };
    };
