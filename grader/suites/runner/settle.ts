import type { Program } from '../../model/program.ts';
import type { Pass, PassResult } from '../messages.ts';
import type { Lane } from './worker-slot.ts';

const PINNED_ATTEMPTS = 2;

/**
 * Runs a pass until no change to shared data has gone unseen: again with the missed data pinned, and as a
 * last resort with all of it. `isSlowed` says that this extra work made a test run out of time.
 */
export async function runUntilSettled(
  lane: Lane,
  pass: Pass,
  program: Program | undefined,
): Promise<PassResult & { isSlowed: boolean }> {
  const first = await lane.run(pass);
  const missed: number[] = [];
  let result = first;
  for (let attempt = 0; attempt <= PINNED_ATTEMPTS && result.missedChanges.length > 0; attempt++) {
    missed.push(...result.missedChanges);
    result = await lane.run({ ...pass, program, pinned: attempt < PINNED_ATTEMPTS ? missed : 'all' });
  }
  return { ...result, isSlowed: countTimeouts(result) > countTimeouts(first) };
}

function countTimeouts({ verdicts }: PassResult): number {
  return verdicts.filter(([, { outcome }]) => outcome === 'timeout').length;
}
