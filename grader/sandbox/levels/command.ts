import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Limits } from '../../model/limits.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import type { SandboxPaths } from '../layout.ts';
import { type MemoryBudget, memoryBudget } from '../memory.ts';
import type { Isolation } from '../types.ts';
import { INSIDE, wrapInNamespaces } from './namespaces.ts';

export const GUEST_ENVIRONMENT = { TZ: 'UTC', LANG: 'en_US.UTF-8' };
/** Four times V8's default, and half of the 8 MB that systems give a main thread. */
const STACK_KILOBYTES = 4096;
/** V8's flags differ between versions, and an unknown one is fatal. These were measured on Node 20. */
const SHORT_LIFE_FLAGS = [
  // Most sandboxes are gone before the optimiser has paid for itself. A hot loop still gets to it quickly.
  '--interrupt-budget=2000000',
  '--single-threaded-gc',
  // A random seed guards a process from its input, and here the submission could only slow itself.
  '--hash-seed=1',
];
const MAX_OPEN_FILES = 256;

export interface Plan {
  isolation: Isolation;
  limits: Limits;
  script: string;
  folders: SandboxPaths;
  /** For the probe: a file that the permission model lets through, so that only namespaces can hide it. */
  alsoReadable?: string;
}

/** Writes what the level needs into the sandbox's folder, and returns the program and its arguments. */
export function prepareCommand(plan: Plan): string[] {
  const { isolation, limits, folders } = plan;
  const budget = memoryBudget(isolation, limits);
  const command = isolation.namespaces
    ? wrapInNamespaces(nodeCommand(plan, budget, INSIDE), isolation.namespaces, plan)
    : nodeCommand(plan, budget, {
        node: process.execPath,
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

function nodeCommand(
  plan: Plan,
  budget: MemoryBudget,
  paths: Record<'node' | 'script' | 'scratch', string>,
): string[] {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const isModern = major > 22 || (major === 22 && minor >= 13);
  return [
    paths.node,
    // node:sqlite opens files behind the permission model's back. Older versions leave it off unasked.
    ...(isModern ? ['--permission', '--no-experimental-sqlite'] : ['--experimental-permission']),
    `--allow-fs-read=${paths.script}`,
    `--allow-fs-read=${paths.scratch}`,
    `--allow-fs-write=${paths.scratch}`,
    ...(plan.alsoReadable ? [`--allow-fs-read=${plan.alsoReadable}`] : []),
    '--no-warnings',
    `--max-old-space-size=${budget.oldSpaceMegabytes}`,
    `--max-semi-space-size=${budget.semiSpaceMegabytes}`,
    `--stack-size=${STACK_KILOBYTES}`,
    ...(major === 20 ? SHORT_LIFE_FLAGS : []),
    paths.script,
    plan.isolation.level,
  ];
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
    `ulimit -s ${STACK_KILOBYTES * 2}`,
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
