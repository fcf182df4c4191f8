import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import { init, runBaseTests, setupEnvironment } from 'vitest/worker';
import { Channel } from '../../bridge/channel.ts';
import { Stopped } from '../../bridge/stop.ts';
import { createLauncher } from '../../sandbox/caller/launcher.ts';
import { runtimeFile } from '../../support/paths.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { authoredFinder } from '../authored-files.ts';
import { type FileResult, UNDER_TEST, type WorkerReport } from '../messages.ts';
import { callerInSuite } from '../vitest/caller.ts';
import { reuseCompiledModules } from '../vitest/compiled.ts';
import { FileRun } from '../vitest/file-run.ts';
import { currentRun, installHooks, setCurrentRun } from '../vitest/hooks.ts';
import { rememberGlobals } from '../vitest/hygiene.ts';
import { quietRpc } from '../vitest/rpc.ts';
import { namesChance, trustFor } from '../vitest/trust.ts';
import { closeGate } from './gate.ts';
import type { Inbox } from './inbox.ts';
import { openJournal } from './journal.ts';
import { redirectRequire, requireReference } from './require.ts';

type Worker = Parameters<typeof init>[0];

const BLOATED_BYTES = 256 * MEGABYTE;
const send = (process.send as NonNullable<typeof process.send>).bind(process);

/** Joins Vitest as a worker, and then runs the passes that the main process sends, until it hangs up. */
export async function serve(inbox: Inbox): Promise<void> {
  const { isolation, limits, folder, authored, inProcess } = await inbox.setup;
  const journal = openJournal(folder);
  const launcher = createLauncher({
    isolation,
    limits,
    spare: !inProcess,
    script: realpathSync(runtimeFile('guest.cjs')),
    scratchRoot: dirname(folder),
    exitWithParent: true,
    journalFd: journal.fd,
  });
  installHooks();
  reuseCompiledModules();
  const forgetRequired = inProcess
    ? requireReference(authored)
    : redirectRequire(authoredFinder(authored), ({ path }, kept) => currentRun().require(path, kept));
  let channel: Channel | undefined;
  let isSetUp: Promise<unknown> | undefined;

  const runTests: Worker['runTests'] = async (state, traces) => {
    await isSetUp;
    state.rpc = quietRpc(state.rpc);
    // Vitest would keep a listener for each pass, and through it all that the pass held.
    state.onCancel = () => {};
    const cleanups: (() => unknown)[] = [];
    state.onCleanup = (cleanup) => cleanups.push(cleanup);
    // With this, Vitest evaluates the suite and its helpers afresh for every pass.
    state.config.isolate = true;
    const files = state.ctx.files;
    const trust = trustFor(state);
    if (!inProcess) closeGate(authored, (what) => currentRun().refuse(what, callerInSuite(state)));
    let restoreGlobals: (() => void) | undefined;
    for (;;) {
      const pass = await inbox.nextOrder();
      const report = await attempt(async () => {
        if (pass.program) {
          channel?.stop(new Stopped('crash', 'The next submission has begun.'));
          channel = new Channel(launcher.launch(), limits, pass.program, UNDER_TEST);
        }
        if (!channel && !pass.inProcess)
          throw new Error('The worker was replaced in the middle of a submission.');
        state.ctx.files = files.filter(({ filepath }) => samePath(filepath, pass.path));
        const run = new FileRun(pass, {
          channel: pass.inProcess ? undefined : channel,
          limits,
          launcher,
          journal,
          trust,
          usesChance: () => namesChance(state),
        });
        setCurrentRun(run, () => {
          restoreGlobals ??= rememberGlobals();
        });
        // To a suite each pass is a worker's whole life, so its worker-scoped fixtures end with it.
        const cleanUp = (): Promise<unknown> =>
          Promise.allSettled(cleanups.splice(0).map(async (one) => one()));
        return run.finish(runBaseTests('run', state, traces).finally(cleanUp));
      });
      forgetRequired();
      const isSpoiled = isFault(report) || !succeeds(restoreGlobals);
      send({ ...report, isSpoiled, isBloated: getHeapStatistics().used_heap_size > BLOATED_BYTES });
    }
  };

  init({
    post: (message) => send(message),
    on: (listener) => inbox.onVitestMessage(listener),
    off: () => {},
    setup: (context) => {
      const ready = setupEnvironment(context);
      isSetUp = ready;
      return ready;
    },
    runTests,
    collectTests: runTests,
  });
}

async function attempt(work: () => Promise<FileResult>): Promise<WorkerReport> {
  try {
    return { rubricon: 'result', result: await work() };
  } catch (error) {
    return {
      rubricon: 'error',
      message: error instanceof Error ? (error.stack ?? error.message) : String(error),
    };
  }
}

function isFault(report: WorkerReport): boolean {
  return (
    report.rubricon === 'error' ||
    report.result.verdicts.some(([, { outcome }]) => outcome === 'grader-fault')
  );
}

function succeeds(work: (() => void) | undefined): boolean {
  try {
    work?.();
    return true;
  } catch {
    return false;
  }
}

function samePath(a: string, b: string): boolean {
  return a.replaceAll('\\', '/') === b.replaceAll('\\', '/');
}
