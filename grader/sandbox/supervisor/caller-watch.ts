import { performance } from 'node:perf_hooks';
import { LAUNCHER_WORDS } from '../orders.ts';

/** Returns a check, for each tick, of whether the caller is past what `watchCaller` last allowed it. */
export function createCallerWatch(words: Int32Array): () => boolean {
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
