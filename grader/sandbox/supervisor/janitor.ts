import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { killProcess } from '../levels/guest-process.ts';
import type { SupervisorData } from '../orders.ts';
import { removeFolder, sandboxPaths } from '../scratch.ts';

const POLL_MILLISECONDS = 20;
/** Ctrl-C reaches parent and child together, but either may be the first to go. */
const PARENT_POLLS = 100;

/**
 * Ctrl-C and SIGKILL take the supervisor down with its process. The janitor is a process in another
 * session, which waits for its standard input to close and then clears up. Returns its dismissal.
 */
export function hireJanitor({ options, folder, parentPid }: SupervisorData): () => Promise<void> {
  const { shell, loaderEnvironment } = options.isolation;
  const orphanArguments = options.exitWithParent ? [`${parentPid}`, options.scratchRoot] : [];
  const command = [process.execPath, fileURLToPath(import.meta.url), folder, ...orphanArguments];
  // A shell does the waiting where there is one, so that Node starts only if there is work to do.
  const [program = '', ...args] = shell
    ? [shell, '-c', 'read -r line; exec "$@"', 'sh', ...command]
    : command;
  try {
    const janitor = spawn(program, args, {
      env: { ...loaderEnvironment },
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      windowsHide: true,
    });
    const gone = new Promise((resolve) => janitor.on('exit', resolve).on('error', resolve));
    return async () => {
      janitor.kill('SIGKILL');
      await gone;
    };
  } catch {
    // A machine that cannot start this cannot start sandboxes either, and they report it.
    return async () => {};
  }
}

export function runJanitor([folder, parentPid, scratchRoot]: string[]): void {
  if (folder === undefined) return;
  process.stdin.resume().on('close', async () => {
    const pids = existsSync(folder)
      ? readdirSync(folder).flatMap((id) => pidIn(sandboxPaths(folder, id).pidFile))
      : [];
    pids.forEach(killProcess);
    await sleep(POLL_MILLISECONDS);
    removeFolder(folder);
    for (let poll = 0; scratchRoot !== undefined && poll < PARENT_POLLS; poll++) {
      if (!isAlive(Number(parentPid))) return removeFolder(scratchRoot);
      await sleep(POLL_MILLISECONDS);
    }
  });
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function pidIn(file: string): number[] {
  try {
    const pid = Number(readFileSync(file, 'utf8'));
    // Zero, from a file that was cut short, would mean a whole process group.
    return pid > 1 ? [pid] : [];
  } catch {
    return [];
  }
}
