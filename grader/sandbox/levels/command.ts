import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Limits } from '../../model/limits.ts';
import { INSIDE, STACK_KILOBYTES } from '../../model/runtime.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { type MemoryBudget, memoryBudget } from '../memory.ts';
import type { SandboxPaths } from '../scratch.ts';
import type { Isolation } from '../types.ts';
import { wrapInNamespaces } from './namespaces.ts';

export const GUEST_ENVIRONMENT = { TZ: 'UTC', LANG: 'en_US.UTF-8' };
const MAX_OPEN_FILES = 256;

export interface Plan {
  isolation: Isolation;
  limits: Limits;
  script: string;
  folders: SandboxPaths;
  /** For the probe: a file outside the sandbox. */
  trial?: string;
}

/** Writes what the level needs into the sandbox's folder, and returns the program and its arguments. */
export function prepareCommand(plan: Plan): string[] {
  const { isolation, limits, folders } = plan;
  const budget = memoryBudget(isolation, limits);
  const command = isolation.namespaces
    ? wrapInNamespaces(fillInCommand(plan, budget, INSIDE), isolation.namespaces, plan)
    : fillInCommand(plan, budget, {
        program: isolation.program,
        script: copyScript(plan),
        scratch: folders.scratch,
      });
  if (isolation.shell === undefined) return command;
  return [
    isolation.shell,
    '-c',
    `{ ${kernelLimits(plan, budget)}; } 2>/dev/null; exec "$@"`,
    'sh',
    ...command,
  ];
}

function fillInCommand(
  plan: Plan,
  budget: MemoryBudget,
  paths: Record<'program' | 'script' | 'scratch', string>,
): string[] {
  const { isolation, trial } = plan;
  // The permission model lets it through, so that only namespaces can hide it.
  const canary = isolation.namespaces && trial;
  const values: Record<string, unknown> = { ...paths, ...budget, level: isolation.level, trial, canary };
  const filled = isolation.arguments.flatMap((argument) => {
    const name = /\{(\w+)\}/.exec(argument)?.[1];
    if (name === undefined) return [argument];
    return values[name] === undefined ? [] : [argument.replace(`{${name}}`, () => `${values[name]}`)];
  });
  return [paths.program, ...filled];
}

/** Some versions of Node let a reader change a file's mode, which would break every later sandbox. */
function copyScript({ script, folders }: Plan): string {
  const copy = join(folders.folder, 'guest.cjs');
  copyFileSync(script, copy);
  return copy;
}

/** Each line may fail, which leaves a lower limit that was inherited. The watchdog works without them. */
function kernelLimits({ isolation, limits }: Plan, { backstopBytes }: MemoryBudget): string {
  // One block over, so that a write which the kernel cuts short still leaves the folder past its limit.
  const fileBlocks = Math.ceil((limits.scratchMegabytes * MEGABYTE) / 512) + 1;
  const lines = [
    'ulimit -c 0',
    `ulimit -s ${STACK_KILOBYTES}`,
    `ulimit -n ${MAX_OPEN_FILES}`,
    `ulimit -f ${fileBlocks}`,
  ];
  if (Number.isFinite(backstopBytes)) lines.push(`ulimit -d ${Math.ceil(backstopBytes / 1024)}`);
  if (isolation.meter.kind === 'proc') {
    // A crash reporter ignores `ulimit -c`. And a machine short of memory should lose a guest, not the grader.
    lines.push('echo 0 >/proc/self/coredump_filter', 'echo 1000 >/proc/self/oom_score_adj');
  }
  return lines.join('; ');
}
