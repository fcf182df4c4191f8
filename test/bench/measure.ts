import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';

/** Variables such as NODE_EXTRA_CA_CERTS can double the time that Node takes to start. */
const { PATH, HOME, TMPDIR } = process.env;
const CLEAN_ENVIRONMENT = { PATH, HOME, TMPDIR, NO_COLOR: '1' };
const SAMPLE_MILLISECONDS = 250;

export const JOBS = 2;

/** Runs Node to its end. With `watchMemory`, also finds the peak of all its processes together. */
export async function runNode(args: string[], { cwd = '.', exitCodes = [0], watchMemory = false } = {}) {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    env: CLEAN_ENVIRONMENT,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
  let megabytes = 0;
  const sample = () => (megabytes = Math.max(megabytes, residentMegabytes(child.pid)));
  const sampler = watchMemory ? setInterval(sample, SAMPLE_MILLISECONDS) : undefined;
  const [code] = await once(child, 'close');
  clearInterval(sampler);
  if (!exitCodes.includes(code)) throw new Error(`node ${args.join(' ')} exited with ${code}:\n${printed}`);
  return { seconds: (performance.now() - start) / 1000, megabytes, printed };
}

/** The seconds that it takes to get through all the items, `JOBS` at once. */
export async function timeAll<T>(items: T[], work: (item: T) => Promise<unknown>) {
  const start = performance.now();
  const waiting = [...items];
  const takeTurns = async () => {
    for (let item = waiting.shift(); item !== undefined; item = waiting.shift()) await work(item);
  };
  await Promise.all(Array.from({ length: JOBS }, takeTurns));
  return (performance.now() - start) / 1000;
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Resident sizes are added up, so pages that processes share count more than once. */
function residentMegabytes(pid: number | string): number {
  try {
    const kilobytes = Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentMegabytes(child), kilobytes / 1024);
  } catch {
    // The process has just ended.
    return 0;
  }
}

/** The CPU time of the whole machine so far. A sandbox that is killed is counted in no parent's own figure. */
export function machineCpuSeconds() {
  return cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0) / 1000;
}
