import { execFile } from 'node:child_process';
import { openSync, readSync } from 'node:fs';
import type { MemoryUse, Meter } from './types.ts';

/** Linux reports CPU time in hundredths of a second, whatever its real tick. */
const TICKS_PER_SECOND = 100;
const page = Buffer.alloc(16 * 1024);

/** User and system time of all threads, from an open `/proc/<pid>/stat`. Undefined once the process is gone. */
export function readCpuSeconds(statFd: number): number | undefined {
  const stat = readAgain(statFd);
  // The process's name comes in parentheses, and may hold spaces and parentheses of its own.
  const [user, system] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ', 13)
    .slice(11);
  return system === undefined ? undefined : (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** Whether the process's main thread has chosen to wait, and is neither runnable, on a disk nor stopped. */
export function isSleeping(statFd: number): boolean {
  const stat = readAgain(statFd);
  return !'RDT'.includes(stat[stat.lastIndexOf(')') + 2] ?? 'S');
}

let ownStatFd: number | undefined;

export function isCallerSleeping(): boolean {
  ownStatFd ??= openSync('/proc/self/stat', 'r');
  return isSleeping(ownStatFd);
}

/** Peak resident size and present data size, from an open `/proc/<pid>/status`. */
export function readMemory(statusFd: number): Required<MemoryUse> {
  const status = readAgain(statusFd);
  const bytes = (field: RegExp): number => Number(field.exec(status)?.[1] ?? 0) * 1024;
  return {
    residentBytes: bytes(/^VmHWM:\s*(\d+)/m) || bytes(/^VmRSS:\s*(\d+)/m),
    dataBytes: bytes(/^VmData:\s*(\d+)/m),
  };
}

/** From an open `/proc/<pid>/status`. Once the main thread has ended, `/proc` shows no memory and no files. */
export function readThreads(statusFd: number): { count: number; hasMainEnded: boolean } {
  const status = readAgain(statusFd);
  return {
    count: Number(/^Threads:\s*(\d+)/m.exec(status)?.[1] ?? 0),
    hasMainEnded: /^State:\s*Z/m.test(status),
  };
}

/** Where there is no `/proc`, asks the system's own program. Undefined if that tells nothing. */
export function askResidentBytes(meter: Meter, pid: number): Promise<number | undefined> {
  if (!('program' in meter)) return Promise.resolve(undefined);
  const args =
    meter.kind === 'ps' ? ['-o', 'rss=', '-p', `${pid}`] : ['/FI', `PID eq ${pid}`, '/FO', 'CSV', '/NH'];
  return new Promise((resolve) => {
    execFile(meter.program, args, { windowsHide: true }, (error, output) => {
      // Both end on kilobytes: ps with a bare number, tasklist with a field such as "45,678 K".
      const digits = output.split('","').at(-1)?.replace(/\D/g, '');
      resolve(error || !digits ? undefined : Number(digits) * 1024);
    });
  });
}

function readAgain(fd: number): string {
  try {
    return page.toString('latin1', 0, readSync(fd, page, 0, page.length, 0));
  } catch {
    return '';
  }
}
