import { writeSync } from 'node:fs';
import type { MessagePort } from 'node:worker_threads';
import { Control } from '../control.ts';
import { layoutOf } from '../layout.ts';
import { Mailbox } from '../mailbox.ts';
import { LAUNCHER_WORDS, type Order, type SupervisorData } from '../orders.ts';
import { removeFolder } from '../scratch.ts';
import { createCallerWatch } from './caller-watch.ts';
import { hireJanitor, isAlive } from './janitor.ts';
import { Ward } from './supervised-process.ts';

const TICK_MILLISECONDS = 20;
/** A longer gap means that the grader was suspended or the laptop slept, which is no student's time. */
const LONGEST_TICK_MILLISECONDS = 250;

/** The supervisor thread: carries out the caller's orders, and watches its sandboxes and the caller itself. */
export function supervise(port: MessagePort, data: SupervisorData): void {
  const { options, folder, parentPid, words } = data;
  const wards = new Map<number, Ward>();
  const dismissJanitor = hireJanitor(data);
  const isCallerStuck = createCallerWatch(words);
  const ticker = setInterval(tick, TICK_MILLISECONDS);
  let lastTick = performance.now();
  port.on('message', obey);
  // If this thread died, its caller would wait for ever on a process that nobody watches.
  process.on('uncaughtException', abandonWards);

  function obey(order: Order): void {
    if (order.type === 'shut-down') {
      void shutDown();
    } else if (order.type === 'start') {
      const plan = { ...options, layout: layoutOf(folder, order.id) };
      wards.set(
        order.id,
        new Ward(plan, new Control(order.control), order.mailbox && new Mailbox(order.mailbox)),
      );
    } else {
      const ward = wards.get(order.id);
      if (order.type === 'send') ward?.relay?.send(order.bytes);
      else if (order.type === 'deliver') ward?.relay?.deliver();
      else if (order.type === 'kill') ward?.kill();
      else if (ward) void close(order.id, ward);
    }
  }

  function tick(): void {
    const now = performance.now();
    const elapsedSeconds = Math.min(now - lastTick, LONGEST_TICK_MILLISECONDS) / 1000;
    lastTick = now;
    for (const ward of wards.values()) ward.watch(elapsedSeconds);
    // Windows never gives an orphan a new parent.
    if (options.exitWithParent && (process.ppid !== parentPid || !isAlive(parentPid)))
      void endProcess('orphaned');
    else if (isCallerStuck()) void endProcess('stuck');
  }

  function abandonWards(): void {
    for (const ward of wards.values()) {
      ward.control.condemn('fault');
      ward.kill();
    }
  }

  async function close(id: number, ward: Ward): Promise<void> {
    await ward.destroy();
    ward.closeDescriptors();
    wards.delete(id);
  }

  async function clearUp(): Promise<void> {
    clearInterval(ticker);
    port.off('message', obey);
    await Promise.all([...wards.values()].map((ward) => ward.destroy()));
    removeFolder(folder);
    await dismissJanitor();
  }

  async function shutDown(): Promise<void> {
    await clearUp();
    Atomics.store(words, LAUNCHER_WORDS.closed, 1);
    Atomics.notify(words, LAUNCHER_WORDS.closed);
  }

  /** The main thread may be blocked or spinning, so only a signal ends the process. */
  async function endProcess(why: 'orphaned' | 'stuck'): Promise<void> {
    // The caller may run on for a moment, and must not take these deaths for a student's doing.
    abandonWards();
    try {
      await clearUp();
      if (why === 'orphaned') removeFolder(options.scratchRoot);
      else if (options.journalFd !== undefined) writeSync(options.journalFd, 'stuck\n');
    } finally {
      process.kill(process.pid, 'SIGKILL');
    }
  }
}
