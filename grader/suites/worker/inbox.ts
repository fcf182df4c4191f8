import type { Pass, WorkerOrder, WorkerSetup } from '../messages.ts';

/** Sorts the parent's messages into Vitest's and the grader's, and holds them until they are wanted. */
export interface Inbox {
  setup: Promise<WorkerSetup>;
  nextPass(): Promise<Pass>;
  onVitestMessage(listener: (message: unknown) => void): void;
}

export function createInbox(): Inbox {
  const passes: Pass[] = [];
  const early: unknown[] = [];
  const listeners: ((message: unknown) => void)[] = [];
  let takePass: ((pass: Pass) => void) | undefined;
  let takeSetup: (setup: WorkerSetup) => void;
  const setup = new Promise<WorkerSetup>((resolve) => {
    takeSetup = resolve;
  });

  const { exit } = process;
  process.on('disconnect', () => exit(0));
  process.on('message', (message: WorkerOrder | { rubricon?: undefined }) => {
    if (message.rubricon === 'setup') takeSetup(message.setup);
    else if (message.rubricon === 'pass') (takePass ?? passes.push.bind(passes))(message.pass);
    else if (listeners.length === 0) early.push(message);
    else for (const listener of listeners) listener(message);
  });

  return {
    setup,
    nextPass: async () =>
      passes.shift() ??
      new Promise((resolve) => {
        takePass = (pass) => {
          takePass = undefined;
          resolve(pass);
        };
      }),
    onVitestMessage(listener) {
      listeners.push(listener);
      for (const message of early.splice(0)) listener(message);
    },
  };
}
