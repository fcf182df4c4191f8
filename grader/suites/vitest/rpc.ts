import type { WorkerGlobalState } from 'vitest';

type Rpc = WorkerGlobalState['rpc'];
type Method = (...args: unknown[]) => Promise<unknown>;

/** The questions whose answers never change while a class is graded. */
const ASKED_ONCE = new Set<PropertyKey>(['fetch', 'resolve', 'resolveSnapshotPath']);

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
  const ignore: Method = async () => {};
  // Vitest reads these answers back.
  const echo: Method = async (_, artifact) => artifact;
  return new Proxy({} as Rpc, {
    get: (_, name) =>
      ASKED_ONCE.has(name) ? askOnce(name as string) : name === 'onTaskArtifactRecord' ? echo : ignore,
  });
}
