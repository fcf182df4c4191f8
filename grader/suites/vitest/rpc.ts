import type { WorkerGlobalState } from 'vitest';

type Rpc = WorkerGlobalState['rpc'];
type Method = (...args: unknown[]) => Promise<unknown>;

/** The questions whose answers never change while a class is graded. */
const ASKED_ONCE = new Set(['fetch', 'resolve', 'resolveSnapshotPath']);
/** What Vitest tells its reporters. */
const IGNORED = new Set(
  `onQueued onCollected onTaskUpdate onAfterSuiteRun snapshotSaved onUserConsoleLog onUnhandledError onAsyncLeaks`.split(
    ' ',
  ),
);

let unanswered = 0;

export function isFetching(): boolean {
  return unanswered > 0;
}

/** Asks the main process for each module once, and tells it nothing: verdicts travel another way. */
export function quietRpc(rpc: Rpc): Rpc {
  const answers = new Map<string, Promise<unknown>>();
  const askOnce =
    (name: string): Method =>
    (...args) => {
      const key = JSON.stringify([name, ...args.slice(0, 3)]);
      const known = answers.get(key);
      if (known) return known;
      unanswered++;
      const answer = (Reflect.get(rpc, name) as Method)(...args).finally(() => unanswered--);
      answers.set(key, answer);
      return answer;
    };
  const answerFor = (name: string): Method => {
    if (ASKED_ONCE.has(name)) return askOnce(name);
    // Vitest reads this answer back.
    if (name === 'onTaskArtifactRecord') return async (_, artifact) => artifact;
    if (IGNORED.has(name)) return async () => {};
    return () => Promise.reject(new Error(`Vitest asked for ${name}, which Rubricon does not know.`));
  };
  return new Proxy({} as Rpc, { get: (_, name) => answerFor(String(name)) });
}
