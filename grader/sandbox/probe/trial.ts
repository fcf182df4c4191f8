import { closeSync, mkdtempSync, openSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import { GUEST_READ_FD, GUEST_WRITE_FD } from '../../protocol/descriptors.ts';
import { sandboxPaths } from '../layout.ts';
import { type GuestProcess, startGuestProcess } from '../levels/guest-process.ts';
import { askResidentBytes, readMemory } from '../meter.ts';
import { removeFolder } from '../scratch.ts';
import type { Isolation } from '../types.ts';

const TRIAL_MILLISECONDS = 60_000;

/** Runs one real sandbox beside a canary file. Returns the isolation with its idle size, or throws why not. */
export async function tryIsolation(isolation: Isolation): Promise<Isolation> {
  const folder = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-probe-'));
  let guest: GuestProcess | undefined;
  const timer = setTimeout(() => guest?.kill(), TRIAL_MILLISECONDS);
  try {
    const [canary, script] = [join(folder, 'canary'), join(folder, 'trial.cjs')];
    writeFileSync(canary, '');
    writeFileSync(script, trialScript(canary));
    const alsoReadable = isolation.namespaces && canary;
    guest = startGuestProcess({
      isolation,
      limits: DEFAULT_LIMITS,
      script,
      folders: sandboxPaths(folder, 0),
      alsoReadable,
    });
    const verdict = await firstWords(guest);
    const pid = await guest.pid;
    if (verdict !== 'ok' || pid === undefined) throw new Error(verdict);
    return { ...isolation, ...(await measureIdle(isolation, pid)) };
  } finally {
    clearTimeout(timer);
    guest?.kill();
    await guest?.ended;
    guest?.socket.destroy();
    removeFolder(folder);
  }
}

function trialScript(canary: string): string {
  return `
    const fs = require('node:fs');
    function judge() {
      try {
        fs.readFileSync(${JSON.stringify(canary)});
        return 'a file outside the sandbox could be read';
      } catch {}
      if (process.permission?.has('child') !== false) return "Node's permission model is off";
      fs.writeFileSync('scratch-file', '');
      return 'ok';
    }
    fs.writeSync(${GUEST_WRITE_FD}, judge());
    fs.readSync(${GUEST_READ_FD}, Buffer.alloc(1));`;
}

function firstWords({ socket, ended }: GuestProcess): Promise<string> {
  return new Promise((resolve) => {
    socket.setEncoding('utf8').once('data', resolve);
    void ended.then(({ detail }) => resolve(detail));
  });
}

async function measureIdle({ meter }: Isolation, pid: number): Promise<Partial<Isolation>> {
  if (meter.kind !== 'proc') {
    const residentBytes = await askResidentBytes(meter, pid);
    return residentBytes === undefined ? { meter: { kind: 'none' } } : { idle: { residentBytes } };
  }
  const statusFd = openSync(`/proc/${pid}/status`, 'r');
  const { residentBytes, dataBytes } = readMemory(statusFd);
  closeSync(statusFd);
  // Some kernels that only imitate Linux leave the data size out.
  return { idle: { residentBytes, dataBytes: dataBytes || undefined } };
}
