// Spares each sandbox the compiling of jsdom, React and other packages.
import { bundlesOf } from '../../bridge/bundles.ts';
import { Channel } from '../../bridge/channel.ts';
import { Stopped } from '../../bridge/stop.ts';
import type { Limits } from '../../model/limits.ts';
import type { Program } from '../../model/program.ts';
import type { Launcher } from '../../sandbox/types.ts';

/** A cache costs a sandbox of its own, which one submission or a small bundle would not repay. */
const WORTH_IT = { timesSent: 4, bytes: 200_000 };
const MOST = { megabytes: 128, cpuSeconds: 20, wallSeconds: 60 };

/**
 * Makes V8's code cache for the program's bundles, once they are in steady use. Later students run that code,
 * so it comes from a sandbox that is given nothing of any submission's.
 */
export function cacheBundles(launcher: Launcher, limits: Limits, program: Program): void {
  const due = bundlesOf(program).filter(
    ({ cache, bytes, timesSent }) =>
      !cache && bytes.length >= WORTH_IT.bytes && timesSent >= WORTH_IT.timesSent,
  );
  if (due.length === 0) return;
  const bare = { modules: {}, packages: program.packages, dom: program.dom };
  const channel = new Channel(launcher.launch(), { ...limits, replyMegabytes: MOST.megabytes }, bare);
  for (const bundle of due) bundle.cache = Buffer.alloc(0);
  try {
    channel.startClock(MOST.cpuSeconds, MOST.wallSeconds);
    for (const bundle of due) {
      channel.send({ type: 'cache-code', values: [bundle.name] });
      const { type, values } = channel.receive();
      if (type !== 'return' || typeof values[0] !== 'string') break;
      bundle.cache = Buffer.from(values[0], 'base64');
    }
  } catch (error) {
    // Without a cache, each sandbox compiles the code for itself.
    if (!(error instanceof Stopped)) throw error;
  } finally {
    channel.stop(new Stopped('crash', 'The code cache has been made.'));
  }
}
