import { ISOLATION_LEVELS, type IsolationLevel } from '../../model/limits.ts';
import { messageOf, UsageError } from '../../support/errors.ts';
import { proposeIsolation } from '../levels/machine.ts';
import type { Isolation } from '../types.ts';
import { WALL_SECONDS_PER_CPU_SECOND } from '../watchdog.ts';
import { remedyFor } from './remedy.ts';
import { tryIsolation } from './trial.ts';

export type LevelFinding =
  | { level: IsolationLevel; works: true; isolation: Isolation }
  | { level: IsolationLevel; works: false; why: string; remedy: string };

export interface IsolationSurvey {
  /** Strongest first. */
  levels: LevelFinding[];
  /** The level that `auto` picks, and a sentence on each limit there. Absent if no level works. */
  best?: { level: IsolationLevel; cpu: string; memory: string };
}

/** The strongest wanted level that really runs on this machine. `strict` wants namespaces. */
export async function findIsolation(wanted: 'auto' | 'strict' | IsolationLevel): Promise<Isolation> {
  const levels = ISOLATION_LEVELS.filter(
    (level) => wanted === 'auto' || level === wanted || (wanted === 'strict' && level !== 'node'),
  );
  const failures: string[] = [];
  const remedies = new Set<string>();
  for (const level of levels) {
    const finding = await examine(level);
    if (finding.works) return finding.isolation;
    failures.push(`  ${level}: ${finding.why}`);
    remedies.add(finding.remedy);
  }
  const headlines: Record<string, string> = {
    auto: 'No sandbox can start on this machine.',
    strict: 'Strict isolation needs namespaces, and this machine gives none.',
  };
  const headline = headlines[wanted] ?? `The isolation level "${wanted}" does not work on this machine.`;
  throw new UsageError([headline, ...failures, ...remedies].join('\n'));
}

/** Tries every level, for `rubricon doctor`. */
export async function surveyIsolation(): Promise<IsolationSurvey> {
  const levels = await Promise.all(ISOLATION_LEVELS.map(examine));
  const best = levels.find((finding) => finding.works)?.isolation;
  return {
    levels,
    best: best && { level: best.level, cpu: describeCpu(best), memory: describeMemory(best) },
  };
}

export function weakIsolationWarning({ level }: Isolation): string | undefined {
  if (level !== 'node') return undefined;
  return (
    'Submissions are running without namespaces (isolation level "node"). Only checks inside Node keep them ' +
    'from your files and the network, and a determined attacker may get past those. ' +
    'Run `rubricon doctor` to see how to get a stronger level.'
  );
}

async function examine(level: IsolationLevel): Promise<LevelFinding> {
  try {
    return { level, works: true, isolation: await tryIsolation(proposeIsolation(level)) };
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
