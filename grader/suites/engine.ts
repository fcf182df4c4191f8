import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Rubric } from '../model/rubric.ts';
import type { Isolation } from '../sandbox/types.ts';
import { type Lane, openLane } from './lane.ts';
import { submissionPlugin } from './plugin.ts';
import { startServer } from './server.ts';

export interface EngineOptions {
  /** The paths that mean the submission when a suite imports them. */
  submissionPaths: ReadonlySet<string>;
  isolation: Promise<Isolation>;
  /** How many submissions may run at once. */
  jobs: number;
  /** Suites import the reference itself, as they do under plain Vitest. */
  inProcess?: boolean;
}

/** Vitest and its workers, for one assignment. */
export interface Engine {
  /** Waits for a free lane, and keeps it until `work` is done. */
  withLane<T>(work: (lane: Lane) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Returns at once. The workers start while Vitest does. */
export function startEngine(rubric: Rubric, options: EngineOptions): Engine {
  const scratchRoot = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-'));
  const removeScratch = (): void => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
  process.on('exit', removeScratch);
  const plugin = submissionPlugin(rubric, options.submissionPaths, options.inProcess ?? false);
  // Starting Vitest holds this thread for a while, so the workers are forked first.
  const server = Promise.resolve().then(() => startServer(rubric, plugin, join(scratchRoot, 'cache')));
  const setup = options.isolation.then((isolation) => ({
    isolation,
    limits: rubric.limits,
    spare: !options.inProcess,
  }));
  const lanes = Array.from({ length: options.jobs }, () => openLane({ scratchRoot, server, setup }));
  const free = [...lanes];
  const queue: ((lane: Lane) => void)[] = [];
  server.catch(() => {});

  return {
    async withLane(work) {
      const lane = free.shift() ?? (await new Promise<Lane>((resolve) => queue.push(resolve)));
      try {
        return await work(lane);
      } finally {
        const next = queue.shift();
        if (next) next(lane);
        else free.push(lane);
      }
    },
    async close() {
      const closeServer = server.then((started) => started.close());
      await Promise.allSettled([closeServer, ...lanes.map((lane) => lane.close())]);
      process.off('exit', removeScratch);
      removeScratch();
    },
  };
}
