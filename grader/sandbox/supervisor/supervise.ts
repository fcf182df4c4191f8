import { writeSync } from 'node:fs';
import type { MessagePort } from 'node:worker_threads';
import { Control } from '../control.ts';
import { Mailbox } from '../mailbox.ts';
import { LAUNCHER_WORDS, type Order, type SupervisorData } from '../orders.ts';
import { removeFolder, sandboxPaths } from '../scratch.ts';
import { hireJanitor, isAlive } from './janitor.ts';
import { SupervisedProcess } from './supervised-process.ts';

const TICK_MILLISECONDS = 20;
/** A longer gap means that the grader was suspended or the laptop slept, which is no student's time. */
const LONGEST_TICK_MILLISECONDS = 250;

/** The supervisor thread: carries out the caller's orders, and watches its sandboxes and the caller itself. */
export function supervise(port: MessagePort, data: SupervisorData): void {
  const { options, folder, parentPid, words } = data;
  const processes = new Map<number, SupervisedProcess>();
  const dismissJanitor = hireJanitor(data);
  const isCallerStuck = createCallerWatch(words);
  const ticker = setInterval(tick, TICK_MILLISECONDS);
  let lastTick = performance.now();
  port.on('message', obey);
  // If this thread died, its caller would wait for ever on a process that nobody watches.
  process.on('uncaughtException', abandonAll);

  function obey(order: Order): void {
    if (order.type === 'shut-down') {
      void shutDown();
    } else if (order.type === 'start') {
      const plan = { ...options, folders: sandboxPaths(folder, order.id) };
      processes.set(
        order.id,
        new SupervisedProcess(plan, new Control(order.control), order.mailbox && new Mailbox(order.mailbox)),
      );
    } else {
      const supervised = processes.get(order.id);
      if (order.type === 'send') supervised?.relay?.send(order.bytes);
      else if (order.type === 'deliver') supervised?.relay?.deliver();
      else if (order.type === 'kill') supervised?.kill();
      else if (supervised) void close(order.id, supervised);
    }
  }

  function tick(): void {
    const now = performance.now();
    const elapsedSeconds = Math.min(now - lastTick, LONGEST_TICK_MILLISECONDS) / 1000;
    lastTick = now;
    for (const supervised of processes.values()) supervised.watch(elapsedSeconds);
    // Windows never gives an orphan a new parent.
    if (options.exitWithParent && (process.ppid !== parentPid || !isAlive(parentPid)))
      void endProcess('orphaned');
    else if (isCallerStuck()) void endProcess('stuck');
  }

  function abandonAll(): void {
    for (const supervised of processes.values()) {
      supervised.control.condemn('fault');
      supervised.kill();
    }
  }

  async function close(id: number, supervised: SupervisedProcess): Promise<void> {
    await supervised.destroy();
    supervised.closeDescriptors();
    processes.delete(id);
  }

  async function clearUp(): Promise<void> {
    clearInterval(ticker);
    port.off('message', obey);
    await Promise.all([...processes.values()].map((supervised) => supervised.destroy()));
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
    abandonAll();
    try {
      await clearUp();
      if (why === 'orphaned') removeFolder(options.scratchRoot);
      else if (options.journalFd !== undefined) writeSync(options.journalFd, 'stuck\n');
    } finally {
      process.kill(process.pid, 'SIGKILL');
    }
  }
}

/** Returns a check, for each tick, of whether the caller is past what `watchCaller` last allowed it. */
function createCallerWatch(words: Int32Array): () => boolean {
  let watchCount = 0;
  let usedAtStart = 0;
  return () => {
    const allowed = Atomics.load(words, LAUNCHER_WORDS.watchMilliseconds);
    if (allowed === 0) return false;
    const used = callerMilliseconds();
    const count = Atomics.load(words, LAUNCHER_WORDS.watchCount);
    if (count !== watchCount) [watchCount, usedAtStart] = [count, used];
    return used - usedAtStart > allowed;
  };
}

/** Leaves out this thread's busy time, which a guest can drive up by flooding its output. */
function callerMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 - performance.eventLoopUtilization().active;
}
