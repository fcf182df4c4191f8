import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pageSetup } from '../../languages/javascript/page/setup.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { Isolation } from '../../sandbox/types.ts';
import { atExit } from '../../support/exit.ts';
import { listAuthoredFiles } from '../authored-files.ts';
import { foldersOf } from '../files/folders.ts';
import { needsServers } from '../servers/needed.ts';
import { startVitest } from '../vitest/host.ts';
import { submissionPlugin } from '../vitest/plugin.ts';
import type { WorkerMode } from './blame.ts';
import { coreBindings } from './cores.ts';
import { buildReference } from './reference.ts';
import { openSlot, type WorkerSlot } from './worker-slot.ts';

export interface PoolOptions {
  isolation: Promise<Isolation>;
  /** How many submissions may run at once. */
  jobs: number;
  /** Starts one worker, and the others only when there is work for them. */
  onDemand?: boolean;
  /** Suites import the reference itself, as they do under plain Vitest. */
  inProcess?: boolean;
}

/** Vitest and its workers, for one assignment. */
export interface WorkerPool {
  /** Resolve once Vitest has started, and once it has transformed the suites. Neither rejects. */
  started: Promise<unknown>;
  warm: Promise<void>;
  mode(): WorkerMode;
  /** From now on each file gets a new worker, as it does under plain Vitest. */
  stopReusingWorkers(): void;
  /** Waits for a free slot, and keeps it until `work` is done. */
  withSlot<T>(work: (slot: WorkerSlot) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Returns at once. The workers start while Vitest does. */
export function startPool(assignment: Assignment, options: PoolOptions): WorkerPool {
  const pages = pageSetup(assignment);
  const scratchRoot = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-'));
  const removeScratch = (): void => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
  const cancelRemoval = atExit(removeScratch);
  const authored = listAuthoredFiles(assignment);
  const inProcess = options.inProcess ?? false;
  const plugin = submissionPlugin(assignment, { authored, inProcess, pages });
  // Starting Vitest holds this thread for a while, so the workers are forked first.
  const vitest = Promise.resolve().then(() => startVitest(assignment, plugin, join(scratchRoot, 'cache')));
  const { runner = 'vitest', aliases = {}, replace = {}, runSkipped = false } = assignment;
  const compiling =
    runner === 'vitest'
      ? {}
      : import('../commonjs.ts').then(({ compileCommonJs }) => compileCommonJs(assignment));
  const building = inProcess ? buildReference(assignment) : undefined;
  const setup = Promise.all([options.isolation, compiling, building]).then(
    ([isolation, commonJs, build]) => ({
      ...{ folders: foldersOf(assignment), reference: build?.program, pages },
      ...{ isolation, limits: assignment.limits, script: assignment.language.runtime.guestScript },
      ...{
        runner,
        setup: assignment.setup ?? [],
        aliases,
        replace,
        runSkipped,
        commonJs,
        hasServers: needsServers(assignment),
        authored,
        inProcess,
      },
    }),
  );
  const bindings = options.onDemand ? [] : coreBindings(options.jobs);
  let mode: WorkerMode = 'reusing';
  const slots: WorkerSlot[] = [];
  const addSlot = (): WorkerSlot => {
    const binding = bindings[slots.length] ?? [];
    const slot = openSlot({ scratchRoot, vitest, setup, binding, wantsFresh: () => mode === 'fresh' });
    slots.push(slot);
    return slot;
  };
  let isClosed = false;
  const free = Array.from({ length: options.onDemand ? 1 : options.jobs }, addSlot);
  const queue: ((slot: WorkerSlot) => void)[] = [];

  const pool: WorkerPool = {
    mode: () => mode,
    stopReusingWorkers() {
      mode = 'fresh';
    },
    started: vitest.catch(() => {}),
    warm: vitest.then(({ warmUp }) => warmUp()).catch(() => {}),
    async withSlot(work) {
      // A worker started now would never be ended, and would keep the program from exiting.
      if (isClosed) throw new Error('The grader has been closed.');
      if (free.length === 0 && slots.length < options.jobs) free.push(addSlot());
      const slot = free.shift() ?? (await new Promise<WorkerSlot>((resolve) => queue.push(resolve)));
      try {
        return await work(slot);
      } finally {
        const next = queue.shift();
        if (next) next(slot);
        else free.push(slot);
      }
    },
    async close() {
      isClosed = true;
      const closeVitest = vitest.then((started) => started.close());
      await Promise.allSettled([closeVitest, ...slots.map((slot) => slot.close())]);
      cancelRemoval();
      removeScratch();
    },
  };
  return pool;
}
