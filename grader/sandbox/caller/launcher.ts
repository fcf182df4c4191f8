/**
 * Three parties run a sandbox:
 *
 * - The caller's thread blocks on the guest's replies, so its event loop can do nothing.
 * - The supervisor thread starts the processes, drains their output and enforces the limits.
 * - The janitor process waits for this one to die, and clears up if it had no chance to.
 *
 * The caller posts orders to the supervisor, and reads the answers from shared memory.
 */
import { accessSync, mkdtempSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { runtimeFile } from '../../support/paths.ts';
import { LAUNCHER_WORDS, type Order, PATIENCE_MILLISECONDS, type SupervisorData } from '../orders.ts';
import type { Launcher, LauncherOptions } from '../types.ts';
import { type OpenSandbox, openSandbox } from './sandbox.ts';

// Read at import: by the time a launcher is made, the parent may be gone already.
const parentPid = process.ppid;
const MAX_WORD = 2 ** 31 - 1;

export function createLauncher(options: LauncherOptions): Launcher {
  const { supervisor, folder, words } = startSupervisor(options);
  const post = (order: Order): void => supervisor.postMessage(order);
  const open = new Set<OpenSandbox>();
  let count = 0;
  let closed = false;

  function start(): OpenSandbox {
    const sandbox = openSandbox({ id: ++count, folder, options, post, onClose: () => open.delete(sandbox) });
    open.add(sandbox);
    return sandbox;
  }

  function close(): void {
    if (closed) return;
    closed = true;
    process.off('exit', close);
    for (const sandbox of open) sandbox.close();
    post({ type: 'shut-down' });
    Atomics.wait(words, LAUNCHER_WORDS.closed, 0, PATIENCE_MILLISECONDS);
  }

  process.on('exit', close);
  let spare = options.spare ? start() : undefined;
  return {
    launch() {
      if (closed) throw new Error('This launcher is closed.');
      if (!spare) return start();
      // Whatever ended the spare while it waited, the next submission had no part in it.
      if (spare.hasEnded()) {
        spare.close();
        spare = start();
      }
      const sandbox = spare;
      spare = start();
      return sandbox;
    },
    watchCaller(cpuSeconds) {
      const milliseconds = cpuSeconds === null ? 0 : Math.min(Math.max(cpuSeconds * 1000, 1), MAX_WORD);
      // The count goes first, so that a new allowance is never held against time used under the old one.
      Atomics.add(words, LAUNCHER_WORDS.watchCount, 1);
      Atomics.store(words, LAUNCHER_WORDS.watchMilliseconds, milliseconds);
    },
    close,
  };
}

function startSupervisor(options: LauncherOptions): SupervisorData & { supervisor: Worker } {
  const entry = runtimeFile('supervisor.js');
  // A thread that fails to load says so through the event loop, which a blocked caller never sees.
  accessSync(entry);
  const data: SupervisorData = {
    options: { ...options, script: resolve(options.script), scratchRoot: resolve(options.scratchRoot) },
    // Node's permission model compares real paths, and the temporary folder is often behind a link.
    folder: mkdtempSync(join(realpathSync.native(options.scratchRoot), 'sandboxes-')),
    parentPid,
    words: new Int32Array(new SharedArrayBuffer(LAUNCHER_WORDS.length * Int32Array.BYTES_PER_ELEMENT)),
  };
  const supervisor = new Worker(entry, { workerData: data, execArgv: [], env: {} });
  supervisor.unref();
  return { ...data, supervisor };
}
