/*
 * Vitest, started once for a whole class.
 *
 * Vitest sees one worker that runs all the suites once. That worker is a switchboard: it passes Vitest's
 * opening messages to each real worker, and carries their requests for modules. The real workers then run
 * the suites again and again, without Vitest keeping a record of each run.
 */
import { EventEmitter } from 'node:events';
import { dirname } from 'node:path';
import { Writable } from 'node:stream';
import type { Plugin } from 'vite';
import type { PoolWorker, WorkerRequest } from 'vitest/node';
import { HIDDEN_TAG, type Rubric } from '../../model/rubric.ts';
import { RUNNER_MODULE } from '../messages.ts';

const PLAIN = { name: 'node', options: null };

export interface VitestHost {
  /** Starts Vitest in a new worker. Returns what to do with each of Vitest's messages from that worker. */
  greet(worker: { send(message: object): void; kill(): void }): (message: object) => void;
  /** Transforms the suites before a worker asks for them. An error is left for that worker to meet. */
  warmUp(): Promise<void>;
  close(): Promise<void>;
}

export async function startVitest(rubric: Rubric, plugin: Plugin, cacheDir: string): Promise<VitestHost> {
  const { createVitest } = await import('vitest/node');
  const events = new EventEmitter();
  const opening: WorkerRequest[] = [];
  const files: Extract<WorkerRequest, { type: 'run' }>['context']['files'] = [];
  const waiting = new Map<string | undefined, (answer: object) => void>();
  const respond = (type: string): boolean =>
    events.emit('message', { type, __vitest_worker_response__: true });

  const switchboard: PoolWorker = {
    name: 'rubricon',
    on: (event, listener) => events.on(event, listener),
    off: (event, listener) => events.off(event, listener),
    deserialize: (data) => data,
    start: async () => {},
    stop: async () => {},
    send(message: WorkerRequest & { i?: string }) {
      waiting.get(message.i)?.(message);
      waiting.delete(message.i);
      // Vitest would set up the environment that a suite's comment names, and makes a run for each of them.
      if (message.type === 'start') {
        opening[0] = { ...message, context: { ...message.context, environment: PLAIN } };
        respond('started');
      }
      if (message.type === 'run') {
        files.push(...message.context.files);
        opening[1] = { ...message, context: { ...message.context, environment: PLAIN, files } };
        if (files.length < rubric.suites.length) respond('testfileFinished');
        else events.emit('running');
      }
      if (message.type === 'stop') respond('stopped');
    },
  };

  const silence = new Writable({ write: (_chunk, _encoding, done) => done() });
  allowListeners(1);
  const vitest = await createVitest(
    'test',
    {
      root: dirname(rubric.path),
      config: false,
      watch: false,
      cache: false,
      reporters: [{}],
      pool: { name: switchboard.name, createPoolWorker: () => switchboard },
      isolate: false,
      maxWorkers: 1,
      // Vitest leaves whatever lies in node_modules to Node, and an installed Rubricon's assignments do.
      server: { deps: { inline: ownFolders(rubric) } },
      globals: true,
      update: 'none',
      allowOnly: false,
      disableConsoleIntercept: true,
      // The sandbox's limits take the place of these, and are fair on a busy machine.
      testTimeout: 0,
      hookTimeout: 0,
      strictTags: false,
      // Vitest alone runs a group's `after` hooks from last to first.
      sequence: { hooks: (rubric.runner ?? 'vitest') === 'vitest' ? 'stack' : 'list' },
      passWithNoTests: true,
      tags: [HIDDEN_TAG, ...rubric.criteria.map(({ id }) => id)].map((name) => ({ name })),
      chaiConfig: { truncateThreshold: 120 },
    },
    {
      envDir: false,
      cacheDir,
      logLevel: 'silent',
      css: { postcss: {} },
      plugins: [plugin],
    },
    { stdout: silence, stderr: silence },
  );

  vitest.onClose(() => allowListeners(-1));
  const project = vitest.getRootProject();
  project.config.runner = RUNNER_MODULE;
  const running = new Promise((resolve) => events.once('running', resolve));
  const run = vitest.runTestSpecifications(rubric.suites.map((path) => project.createSpecification(path)));
  await Promise.race([running, run]);
  // Vitest sets an exit code for its run, which is none of the host program's business.
  const close = async (): Promise<void> => {
    const { exitCode } = process;
    respond('testfileFinished');
    await run.catch(() => {});
    await vitest.close();
    process.exitCode = exitCode;
  };
  if (opening.length < 2) {
    await close();
    throw new Error(`Vitest did not start: ${(await run).unhandledErrors.map(String).join('; ')}`);
  }
  return {
    greet({ send, kill }) {
      const [start, run] = opening as [WorkerRequest, WorkerRequest];
      send(start);
      return (message: { i?: string; type?: string }) => {
        if (message.type === 'started') return send(run);
        // Vitest's run ends only when the worker has failed at something.
        if (message.type === 'testfileFinished') return kill();
        if (message.i !== undefined) waiting.set(message.i, send);
        events.emit('message', message);
      };
    },
    async warmUp() {
      for (const path of rubric.suites) await project.vite.environments.ssr.warmupRequest(path);
    },
    close,
  };
}

/** Each open Vitest listens for the process's exit and signals. That is no leak, so Node must not warn of one. */
function allowListeners(count: number): void {
  const limit = process.getMaxListeners();
  if (limit > 0) process.setMaxListeners(limit + count);
}

function ownFolders({ path, reference, starter, suites }: Rubric): RegExp[] {
  const folders = [
    dirname(path),
    reference,
    ...(starter ? [starter] : []),
    ...suites.map((suite) => dirname(suite)),
  ];
  const literally = (folder: string): string => folder.replaceAll('\\', '/').replace(/[^\w/]/g, '\\$&');
  return [...new Set(folders)].map((folder) => new RegExp(`${literally(folder)}/(?!(?:.*/)?node_modules/)`));
}
