import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Outcome, Verdict } from '../../model/run.ts';
import { runtimeFile } from '../../support/paths.ts';
import {
  type FileOrder,
  type FileResult,
  JOURNAL_FILE,
  JOURNAL_START,
  type JournalEntry,
  UNDER_TEST,
  type WorkerReport,
  type WorkerSetup,
} from '../messages.ts';
import type { VitestHost } from '../vitest/host.ts';

const WORKER_FLAGS = [
  '--max-old-space-size=2048',
  // With so much room, V8 would let garbage grow to three times what is in use.
  '--heap-growing-percent=50',
  // The cores are busy already, so helper threads would only get in each other's way.
  '--single-threaded-gc',
  '--min-semi-space-size=16',
  // Little outlives a run, and each full collection makes V8 optimise the same code again.
  '--initial-old-space-size=64',
  ...(process.versions.v8.startsWith('11.') ? ['--interrupt-budget=200000'] : []),
];

/** One worker process, which grades one submission at a time and is replaced if it dies. */
export interface WorkerSlot {
  run(order: FileOrder): Promise<FileResult>;
  /** Whether the next submission would meet a worker that has run a file. */
  isUsed(): boolean;
  close(): Promise<void>;
}

export interface SlotOptions {
  scratchRoot: string;
  /** The words, if any, to put before the worker's command. */
  binding: string[];
  vitest: Promise<VitestHost>;
  setup: Promise<Omit<WorkerSetup, 'folder'>>;
  /** Whether a worker may run only one file. */
  wantsFresh(): boolean;
}

interface Worker {
  child: ChildProcess;
  folder: string;
  ready: Promise<void>;
  ended: Promise<unknown>;
  errorText: string;
  hasEnded: boolean;
  isUsed?: boolean;
  isBloated?: boolean;
  onReport?: (report: WorkerReport) => void;
}

export function openSlot(options: SlotOptions): WorkerSlot {
  let worker = startWorker(options);
  return {
    async run(order) {
      const isWorn = worker.isBloated || (worker.isUsed && options.wantsFresh());
      // The sandbox goes with its worker, so only a run that needs no earlier one can have another.
      if (isWorn && (order.program || order.inProcess)) await endWorker(worker);
      if (worker.hasEnded) worker = startWorker(options);
      const current = worker;
      await current.ready;
      const answered = new Promise<WorkerReport>((resolve) => {
        current.onReport = resolve;
      });
      current.child.send({ rubricon: 'order', order }, ignore);
      // Racing `ended` itself would leave it one more listener after every run.
      const report = current.hasEnded ? undefined : await answered;
      if (!report || (report.rubricon === 'error' && current.hasEnded)) return salvage(current, order);
      current.isUsed = true;
      current.isBloated = report.isBloated;
      if (report.isSpoiled || options.wantsFresh()) await endWorker(current);
      if (report.rubricon === 'error') throw new Error(report.message);
      return current.hasEnded ? { ...report.result, stopped: true } : report.result;
    },
    isUsed: () => worker.isUsed === true && !worker.isBloated && !worker.hasEnded,
    close: () => endWorker(worker),
  };
}

async function endWorker({ child, ended }: Worker): Promise<void> {
  // Without its parent's channel, a worker closes its sandboxes and exits.
  if (child.connected) child.disconnect();
  const impatience = setTimeout(() => child.kill('SIGKILL'), 1000);
  await ended;
  clearTimeout(impatience);
}

function startWorker({ scratchRoot, binding, vitest, setup }: SlotOptions): Worker {
  const folder = mkdtempSync(join(scratchRoot, 'worker-'));
  const [execPath, ...execArgv] = [...binding, process.execPath, ...WORKER_FLAGS];
  const child = fork(runtimeFile('worker.js'), [], {
    env: workerEnvironment(),
    execPath,
    execArgv,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let toVitest: (message: object) => void = ignore;
  const ready = (async (): Promise<void> => {
    child.send({ rubricon: 'setup', setup: { ...(await setup), folder } }, ignore);
    toVitest = (await vitest).greet({
      send: (message) => child.send(message, ignore),
      kill: () => child.kill(),
    });
  })();
  ready.catch(ignore);
  const stderrClosed = child.stderr ? once(child.stderr, 'close') : undefined;
  const ended = Promise.all([once(child, 'exit'), stderrClosed])
    .catch(ignore)
    .then(() => {
      worker.hasEnded = true;
      worker.onReport?.({ rubricon: 'error', message: 'The worker ended.' });
    });
  const worker: Worker = { child, folder, ready, ended, errorText: '', hasEnded: false };
  child.stderr?.on('data', (chunk: Buffer) => {
    worker.errorText = (worker.errorText + chunk.toString()).slice(-8000);
  });
  child.on('message', (message: WorkerReport | object) => {
    if ('rubricon' in message) worker.onReport?.(message);
    else toVitest(message);
  });
  return worker;
}

/** Suites see the same time zone and locale as the sandbox does, on every machine, and no access token. */
function workerEnvironment(): NodeJS.ProcessEnv {
  const { NODE_OPTIONS, NODE_EXTRA_CA_CERTS, FORCE_COLOR, ...inherited } = process.env;
  const locale = { TZ: 'UTC', LANG: 'en_US.UTF-8', LC_ALL: 'en_US.UTF-8' };
  const harmless = Object.entries(inherited).filter(([name]) => !/_TOKEN$/i.test(name));
  return { ...Object.fromEntries(harmless), ...locale, ...UNDER_TEST };
}

/**
 * A suite that passes on the reference can still spin, or fill the memory, on a value that a submission
 * returned. That is the failure of the tests that were running. Any other death is the grader's.
 */
function salvage(worker: Worker, order: FileOrder): FileResult {
  const journal = readJournal(worker);
  const isStuck = journal.startsWith('stuck');
  if (!isStuck && !worker.errorText.includes('heap out of memory')) {
    const { exitCode, signalCode } = worker.child;
    throw new Error(
      `A Vitest worker ended unexpectedly (${signalCode ?? exitCode}). ${worker.errorText}`.trim(),
    );
  }
  const [outcome, message]: [Outcome, string] = isStuck
    ? ['timeout', 'The test could not finish checking what your code returned. Is it endless?']
    : ['memory-limit', 'The test ran out of memory while checking what your code returned. Is it endless?'];
  const stuck: Verdict = { outcome, failure: { message }, ranSites: [] };
  const lines = journal.slice(JOURNAL_START).split('\n').slice(0, -1);
  const entries = lines.map((line) => JSON.parse(line) as JournalEntry);
  const verdicts = new Map(entries.flatMap((entry) => ('id' in entry ? [[entry.id, entry.verdict]] : [])));
  const running = entries.findLast((entry) => 'running' in entry)?.running ?? order.wanted ?? [];
  for (const id of running) if (!verdicts.has(id)) verdicts.set(id, stuck);
  return {
    verdicts: [...verdicts],
    found: [],
    collectFailure: order.wanted ? undefined : stuck,
    loadSites: [],
    stopped: true,
    gaveInputs: true,
    loadedWork: true,
    usesChance: false,
    missedChanges: [],
    seconds: 30,
  };
}

function readJournal({ folder }: Worker): string {
  try {
    return readFileSync(join(folder, JOURNAL_FILE), 'utf8');
  } catch {
    return '';
  }
}

function ignore(): void {}
