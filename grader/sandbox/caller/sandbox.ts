import { Control } from '../control.ts';
import { Mailbox } from '../mailbox.ts';
import { memoryBudget } from '../memory.ts';
import { PATIENCE_MILLISECONDS, type Post } from '../orders.ts';
import { isDiskShort, isScratchFull, sandboxPaths } from '../scratch.ts';
import type { LauncherOptions, Sandbox, Stop } from '../types.ts';
import { checkProcess, cpuSecondsOf } from '../watchdog.ts';
import { directChannel, relayedChannel } from './channel.ts';

/** A process whose channel has closed is given this long to show how it ended. */
const EXIT_GRACE_MILLISECONDS = 2000;

export interface OpenSandbox extends Sandbox {
  hasEnded(): boolean;
}

interface Setup {
  id: number;
  folder: string;
  options: LauncherOptions;
  post: Post;
  onClose(): void;
}

/** The caller's side of one sandbox. Returns at once: the first use waits for the process. */
export function openSandbox({ id, folder, options, post, onClose }: Setup): OpenSandbox {
  const { isolation, limits } = options;
  const control = new Control();
  const mailbox = isolation.channel === 'relay' ? new Mailbox() : undefined;
  const channel = mailbox ? relayedChannel(mailbox, id, post) : directChannel(control);
  const { scratch } = sandboxPaths(folder, id);
  const budget = memoryBudget(isolation, limits);
  let cpuAtStart: number | undefined;
  let hasSpoken = false;
  let wasTimed = false;
  let closed = false;
  post({ type: 'start', id, control: control.memory, mailbox: mailbox?.memory });

  function isUsable(): boolean {
    if (closed) return false;
    if (control.waitFor('running', PATIENCE_MILLISECONDS)) return true;
    control.end({ reason: 'fault', detail: 'The sandbox did not start in time.' });
    mailbox?.finish();
    return false;
  }

  function read(into: Uint8Array): number {
    if (!isUsable()) return 0;
    // Start-up runs on no test's clock, yet it must not hang the caller.
    const isStartUp = !hasSpoken && cpuAtStart === undefined;
    if (isStartUp)
      control.openAllowance(Infinity, control.figure('sleepSeen') + PATIENCE_MILLISECONDS / 1000);
    const count = channel.read(into);
    if (isStartUp) control.closeAllowance();
    hasSpoken ||= count > 0;
    return count;
  }

  function whyStopped(): Stop {
    if (control.reason === undefined && !control.waitFor('ended', EXIT_GRACE_MILLISECONDS)) {
      control.condemn('exited');
    }
    if (control.phase !== 'ended') {
      post({ type: 'kill', id });
      control.waitFor('ended', PATIENCE_MILLISECONDS);
    }
    const { reason, detail } = control.stop;
    // No submission has run in a process that never spoke.
    const neverStarted = !hasSpoken && (reason === 'exited' || !wasTimed);
    return { reason: neverStarted ? 'fault' : reason, detail };
  }

  function stopClock(): { seconds: number; stop?: Stop } {
    if (closed || cpuAtStart === undefined) return { seconds: 0 };
    // The watchdog only takes samples. Looking once more here makes the verdict independent of its timing.
    if (control.reason === undefined && isScratchFull(scratch, limits)) control.condemn('disk-limit');
    const seconds = Math.max(checkProcess(control, budget) - cpuAtStart, 0);
    control.closeAllowance();
    cpuAtStart = undefined;
    return control.reason?.endsWith('-limit') ? { seconds, stop: whyStopped() } : { seconds };
  }

  return {
    read,
    write(bytes) {
      if (isUsable() && control.reason === undefined) channel.write(bytes);
    },
    startClock(cpuSeconds, wallSeconds) {
      if (!isUsable()) return;
      wasTimed = true;
      cpuAtStart = cpuSecondsOf(control);
      control.openAllowance(cpuAtStart + cpuSeconds, control.figure('sleepSeen') + wallSeconds);
    },
    stopClock,
    cpuSeconds: () => cpuSecondsOf(control),
    isDiskShort: () => isDiskShort(scratch, limits),
    whyStopped,
    hasEnded: () => control.reason !== undefined,
    close() {
      if (closed) return;
      closed = true;
      control.condemn('exited');
      post({ type: 'close', id });
      onClose();
    },
  };
}
