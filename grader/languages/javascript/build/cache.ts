import { compile } from './compile.ts';
import type { Job, Outcome } from './compiled.ts';
import type { Meter } from './supervisor.ts';

const MOST_CHARACTERS = 4_000_000;
const OVERHEAD_CHARACTERS = 500;

/** Least recently used first. */
const cache = new Map<string, Outcome>();
let characters = 0;

/** Provided files and untouched stubs are the same for a whole class, so recent outcomes are kept. */
export async function compileOnce(job: Job, meter: Meter): Promise<Outcome> {
  const key = `${job.format} ${job.language} ${job.text}`;
  const outcome = cache.get(key) ?? (await compile(job, meter));
  forget(key);
  cache.set(key, outcome);
  characters += sizeOf(key, outcome);
  for (const oldest of cache.keys()) {
    if (characters <= MOST_CHARACTERS) break;
    forget(oldest);
  }
  return outcome;
}

function forget(key: string): void {
  const outcome = cache.get(key);
  if (outcome) characters -= sizeOf(key, outcome);
  cache.delete(key);
}

function sizeOf(key: string, outcome: Outcome): number {
  const held = 'problem' in outcome ? outcome.problem.text.length : outcome.code.length + outcome.map.length;
  return OVERHEAD_CHARACTERS + key.length + held;
}
