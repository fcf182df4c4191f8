import { closeSync, mkdtempSync, openSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_LIMITS, ISOLATION_LEVELS, type IsolationLevel } from '../../model/limits.ts';
import type { Runtime } from '../../model/runtime.ts';
import { messageOf, UsageError } from '../../support/errors.ts';
import { type GuestProcess, startGuestProcess } from '../levels/guest-process.ts';
import { proposeIsolation } from '../levels/machine.ts';
import { askResidentBytes, readMemory } from '../meter.ts';
import { removeFolder, sandboxPaths } from '../scratch.ts';
import type { Isolation } from '../types.ts';
import { WALL_SECONDS_PER_CPU_SECOND } from '../watchdog.ts';
import { remedyFor } from './remedy.ts';

const TRIAL_MILLISECONDS = 60_000;

export type LevelFinding =
  | { level: IsolationLevel; works: true; isolation: Isolation }
  | { level: IsolationLevel; works: false; why: string; remedy: string };

export interface IsolationSurvey {
  /** Strongest first. */
  levels: LevelFinding[];
  /** The level that `auto` picks, and a sentence on each limit there. Absent if no level works. */
  best?: { level: IsolationLevel; cpu: string; memory: string };
}

export interface Trust {
  /** The code is the user's own, as in a student's kit. So it may run where nothing can confine it. */
  isOwnWork?: boolean;
}

/** The strongest wanted level that really runs on this machine. `strict` wants namespaces. */
export async function findIsolation(
  wanted: 'auto' | 'strict' | IsolationLevel,
  runtime: Runtime,
  trust: Trust = {},
): Promise<Isolation> {
  const levels = ISOLATION_LEVELS.filter(
    (level) => wanted === 'auto' || level === wanted || (wanted === 'strict' && level !== 'node'),
  );
  const failures: string[] = [];
  const remedies = new Set<string>();
  for (const level of levels) {
    const finding = await examine(level, runtime, trust);
    if (finding.works) return finding.isolation;
    failures.push(`  ${level}: ${finding.why}`);
    remedies.add(finding.remedy);
  }
  const headlines: Record<string, string> = {
    auto: `No sandbox ${runtime.confinedBy === 'filter' ? `for ${runtime.name} ` : ''}can start on this machine.`,
    strict: 'Strict isolation needs namespaces, and this machine gives none.',
  };
  const headline = headlines[wanted] ?? `The isolation level "${wanted}" does not work on this machine.`;
  throw new UsageError([headline, ...failures, ...remedies].join('\n'));
}

/** Tries every level, for `rubricon doctor`. */
export async function surveyIsolation(runtime: Runtime): Promise<IsolationSurvey> {
  const levels = await Promise.all(ISOLATION_LEVELS.map((level) => examine(level, runtime)));
  const best = levels.find((finding) => finding.works)?.isolation;
  return {
    levels,
    best: best && { level: best.level, cpu: describeCpu(best), memory: describeMemory(best) },
  };
}

export function weakIsolationWarning({ level, confinedBy }: Isolation): string | undefined {
  // A runtime that needs a filter gets this level only for the user's own work.
  if (level !== 'node' || confinedBy === 'filter') return undefined;
  return (
    'Submissions are running without namespaces (isolation level "node"). Only checks inside Node keep them ' +
    'from your files and the network, and a determined attacker may get past those. ' +
    'Run `rubricon doctor` to see how to get a stronger level.'
  );
}

async function examine(level: IsolationLevel, runtime: Runtime, trust: Trust = {}): Promise<LevelFinding> {
  if (level === 'node' && runtime.confinedBy === 'filter' && !trust.isOwnWork) {
    const why = `${runtime.name} has no permission model, so without namespaces nothing would confine it`;
    return {
      level,
      works: false,
      why,
      remedy: `Grade ${runtime.name} on Linux, at level bubblewrap or unshare.`,
    };
  }
  try {
    return { level, works: true, isolation: await tryIsolation(proposeIsolation(level, runtime), runtime) };
  } catch (error) {
    return {
      level,
      works: false,
      why: messageOf(error).replace(/\s+/g, ' '),
      remedy: remedyFor(level, error),
    };
  }
}

function describeCpu({ meter }: Isolation): string {
  return meter.kind === 'proc'
    ? 'CPU time is read from /proc, so a busy machine changes no mark.'
    : `CPU time cannot be read here, so ${WALL_SECONDS_PER_CPU_SECOND} seconds on the clock count as one.`;
}

function describeMemory({ meter, shell, idle }: Isolation): string {
  if (meter.kind === 'none') return 'Only the JavaScript heap is limited: nothing here can measure Buffers.';
  const source = meter.kind === 'proc' ? '/proc' : meter.kind;
  const backstop = shell && idle.dataBytes ? ', and the kernel refuses more (RLIMIT_DATA)' : '';
  return `The heap and Buffers are limited: their size is watched through ${source}${backstop}.`;
}

/** Runs one real sandbox beside a canary file. Returns the isolation with its idle size, or throws why not. */
async function tryIsolation(isolation: Isolation, runtime: Runtime): Promise<Isolation> {
  const folder = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-probe-'));
  let guest: GuestProcess | undefined;
  const timer = setTimeout(() => guest?.kill(), TRIAL_MILLISECONDS);
  try {
    const canary = join(folder, 'canary');
    const script = runtime.trialScript ? join(folder, 'trial.cjs') : runtime.guestScript;
    writeFileSync(canary, '');
    if (runtime.trialScript) writeFileSync(script, runtime.trialScript(canary));
    guest = startGuestProcess({
      isolation,
      limits: DEFAULT_LIMITS,
      script,
      folders: sandboxPaths(folder, 0),
      trial: canary,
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
