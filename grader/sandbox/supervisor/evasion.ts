// Code that makes its own system calls can hold things where the meter does not look. This looks there.
import { readThreads } from '../meter.ts';
import { holdsUnseenFile } from '../scratch.ts';
import type { StopReason } from '../types.ts';

/** A thread with no stack takes only the kernel's memory, and one of the machine's process ids. */
const MOST_THREADS = 512;

/** Returns a check for each tick. Only a survey, which comes less often, looks at what is dear to read. */
export function watchForEvasion(
  pid: number,
  statusFd: number,
): (isSurvey: boolean) => StopReason | undefined {
  let suspicion: StopReason | undefined;
  return (isSurvey) => {
    const { count, hasMainEnded } = readThreads(statusFd);
    if (count > MOST_THREADS) return 'memory-limit';
    if (!isSurvey) return undefined;
    // Honest code passes through both states as it closes a file or ends, so each must be seen twice running.
    const earlier = suspicion;
    if (hasMainEnded && count > 1) suspicion = 'exited';
    else suspicion = holdsUnseenFile(pid) ? 'disk-limit' : undefined;
    return suspicion === earlier ? suspicion : undefined;
  };
}
