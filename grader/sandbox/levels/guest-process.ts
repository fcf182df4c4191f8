import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import type { Socket } from 'node:net';
import { GUEST_READ_FD } from '../../protocol/messages.ts';
import type { Stop } from '../types.ts';
import { GUEST_ENVIRONMENT, type Plan, prepareCommand } from './command.ts';
import { explainExit } from './exit.ts';
import { PID_FD } from './namespaces.ts';

const STDERR_TAIL_CHARACTERS = 32 * 1024;

export interface GuestProcess {
  socket: Socket;
  /** The id of the guest's process itself, not of its wrapper. Undefined if it never started. */
  pid: Promise<number | undefined>;
  /** Settles once the process and its wrapper are gone. */
  ended: Promise<Stop>;
  kill(): void;
}

/** Makes the sandbox's folders and starts its process. Throws if the machine is out of resources. */
export function startGuestProcess(plan: Plan): GuestProcess {
  const { isolation, folders } = plan;
  const isWrapped = isolation.namespaces !== undefined;
  mkdirSync(folders.scratch, { recursive: true });
  const [program = '', ...args] = prepareCommand(plan);
  const child = spawn(program, args, {
    cwd: folders.scratch,
    env: { ...GUEST_ENVIRONMENT, ...isolation.environment, ...isolation.loaderEnvironment },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', ...(isWrapped ? (['pipe'] as const) : [])],
    // A session of its own keeps the guest away from the terminal, and Ctrl-C away from the guest.
    detached: isolation.shell !== undefined,
    windowsHide: true,
  });
  let stderr = '';
  let isGone = false;
  const exited = new Promise<[number | null, NodeJS.Signals | null]>((resolve) => {
    child.on('exit', (code, signal) => resolve([code, signal]));
    child.on('error', (error) => {
      stderr += error.message;
      if (child.pid === undefined) resolve([null, null]);
    });
  });
  const pipes = (child.stdio ?? []) as unknown as (Socket | undefined)[];
  const [socket, errors, pidPipe] = [pipes[GUEST_READ_FD], pipes[2], pipes[PID_FD]];
  if (!socket || !errors) throw new Error('The machine has no file descriptors to spare.');
  // A broken pipe only says that the process has ended, which `ended` reports.
  for (const pipe of pipes) pipe?.on('error', () => {});
  errors.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_TAIL_CHARACTERS);
  });
  const drained = new Promise((resolve) => errors.on('close', resolve));
  const pid = pidPipe ? readPid(pidPipe) : Promise.resolve(child.pid);

  async function kill(): Promise<void> {
    // Killing the guest and not its wrapper lets the wrapper collect it, so that no zombie stays.
    const inner = isWrapped ? await pid : undefined;
    if (isGone) return;
    if (inner === undefined) child.kill('SIGKILL');
    else killProcess(inner);
  }

  const ended = exited.then(async ([code, signal]) => {
    // A wrapper that was itself killed may have left the guest running.
    if (isWrapped && signal !== null) await kill();
    isGone = true;
    await drained;
    return explainExit({ code, signal, stderr, isWrapped });
  });
  return { socket, pid, ended, kill };
}

export function killProcess(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** bubblewrap writes JSON that opens with the id, and the unshare script writes the bare number. */
function readPid(pipe: Socket): Promise<number | undefined> {
  return new Promise((resolve) => {
    let text = '';
    pipe.setEncoding('utf8').on('data', (more: string) => {
      text += more;
      const digits = /(?:^|"child-pid": *)(\d+)\D/.exec(text)?.[1];
      if (digits) resolve(Number(digits));
    });
    pipe.on('close', () => resolve(undefined));
  });
}
