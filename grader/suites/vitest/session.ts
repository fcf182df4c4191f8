// Joins Vitest as one of its workers, and then runs any suite file any number of times.
import { init, runBaseTests, setupEnvironment } from 'vitest/worker';
import type { Trust } from '../../bridge/host-objects.ts';
import { once } from '../../support/once.ts';
import type { WorkerSetup } from '../messages.ts';
import { callerInSuite } from './caller.ts';
import { reuseCompiledModules } from './compiled.ts';
import { currentRun, installHooks } from './hooks.ts';
import { findMockFilesBeside } from './mocks.ts';
import { quietRpc } from './rpc.ts';
import { readJestSnapshots } from './snapshots.ts';
import { namesChance, trustFor } from './trust.ts';

type Worker = Parameters<typeof init>[0];

export interface Session {
  trust: Trust;
  /** Resolves once Vitest has run the file and torn down its fixtures. */
  runFile(path: string): Promise<void>;
  /** Call it before a suite is loaded. Vitest makes its mocker and its snapshot reader only for the first one. */
  prepare(): void;
  usesChance(): boolean;
  callerInSuite(): string | undefined;
}

export function joinVitest(post: Worker['post'], on: Worker['on'], options: WorkerSetup): Promise<Session> {
  installHooks();
  reuseCompiledModules();
  let isSetUp: Promise<unknown> | undefined;
  return new Promise((resolve) => {
    const runTests: Worker['runTests'] = async (...args) => {
      await isSetUp;
      resolve(takeOver(options, ...args));
      // To Vitest this is one run, which lasts as long as the worker.
      await new Promise(() => {});
    };
    const setup: Worker['setup'] = (context) => {
      const ready = setupEnvironment(context);
      isSetUp = ready;
      return ready;
    };
    init({ post, on, off: () => {}, setup, runTests, collectTests: runTests });
  });
}

function takeOver(
  { runner, commonJs, authored }: WorkerSetup,
  ...[state, traces]: Parameters<Worker['runTests']>
): Session {
  state.rpc = quietRpc(state.rpc);
  // Vitest would keep a listener for each run, and through it all that the run held.
  state.onCancel = () => {};
  // To a suite each run is a worker's whole life, so its worker-scoped fixtures end with it.
  const cleanups: (() => unknown)[] = [];
  state.onCleanup = (cleanup) => cleanups.push(cleanup);
  // With this, Vitest evaluates the suite and its helpers afresh for every run.
  state.config.isolate = true;
  const { files } = state.ctx;
  return {
    trust: trustFor(state, commonJs),
    runFile(path) {
      state.ctx.files = files.filter(({ filepath }) => filepath === path.replaceAll('\\', '/'));
      const cleanUp = (): Promise<unknown> =>
        Promise.allSettled(cleanups.splice(0).map(async (one) => one()));
      return runBaseTests('run', state, traces).finally(cleanUp);
    },
    usesChance: () => namesChance(state, commonJs),
    callerInSuite: () => callerInSuite(state, commonJs),
    prepare: once(() => {
      findMockFilesBeside(authored);
      if (runner === 'jest') readJestSnapshots(state, () => currentRun().file);
    }),
  };
}
