import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Rubric } from '../../model/rubric.ts';
import type { Isolation } from '../../sandbox/types.ts';
import { listAuthoredFiles } from '../authored-files.ts';
import { startServer } from '../vitest/host.ts';
import { submissionPlugin } from '../vitest/plugin.ts';
import { coreBindings } from './cores.ts';
import { type Lane, openLane } from './worker-slot.ts';

export interface EngineOptions {
  /** The paths that mean the submission when a suite imports them. */
  submissionPaths: ReadonlySet<string>;
  isolation: Promise<Isolation>;
  /** How many submissions may run at once. */
  jobs: number;
  /** Starts one worker, and the others only when there is work for them. */
  onDemand?: boolean;
  /** Suites import the reference itself, as they do under plain Vitest. */
  inProcess?: boolean;
}

/** Vitest and its workers, for one assignment. */
export interface Engine {
  /** Resolve once Vitest has started, and once it has transformed the suites. Neither rejects. */
  started: Promise<unknown>;
  warm: Promise<void>;
  /** Once this is set, every pass gets a new worker, as every file does under plain Vitest. */
  hasFreshWorkers: boolean;
  /** Waits for a free lane, and keeps it until `work` is done. */
  withLane<T>(work: (lane: Lane) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Returns at once. The workers start while Vitest does. */
export function startEngine(rubric: Rubric, options: EngineOptions): Engine {
  const scratchRoot = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-'));
  const removeScratch = (): void => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
  process.on('exit', removeScratch);
  const authored = listAuthoredFiles(rubric, options.submissionPaths);
  const inProcess = options.inProcess ?? false;
  const plugin = submissionPlugin(rubric, authored, inProcess);
  // Starting Vitest holds this thread for a while, so the workers are forked first.
  const server = Promise.resolve().then(() => startServer(rubric, plugin, join(scratchRoot, 'cache')));
  const setup = options.isolation.then((isolation) => ({
    isolation,
    limits: rubric.limits,
    authored,
    inProcess,
  }));
  const bindings = options.onDemand ? [] : coreBindings(options.jobs);
  const lanes: Lane[] = [];
  const addLane = (): Lane => {
    const binding = bindings[lanes.length] ?? [];
    const lane = openLane({ scratchRoot, server, setup, binding, wantsFresh: () => engine.hasFreshWorkers });
    lanes.push(lane);
    return lane;
  };
  let isClosed = false;
  const free = Array.from({ length: options.onDemand ? 1 : options.jobs }, addLane);
  const queue: ((lane: Lane) => void)[] = [];

  const engine: Engine = {
    hasFreshWorkers: false,
    started: server.catch(() => {}),
    warm: server.then(({ warmUp }) => warmUp()).catch(() => {}),
    async withLane(work) {
      // A worker started now would never be ended, and would keep the program from exiting.
      if (isClosed) throw new Error('The grader has been closed.');
      if (free.length === 0 && lanes.length < options.jobs) free.push(addLane());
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
      isClosed = true;
      const closeServer = server.then((started) => started.close());
      await Promise.allSettled([closeServer, ...lanes.map((lane) => lane.close())]);
      process.off('exit', removeScratch);
      removeScratch();
    },
  };
  return engine;
}
