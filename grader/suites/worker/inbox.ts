import type { FileOrder, WorkerOrder, WorkerSetup } from '../messages.ts';

/** Sorts the parent's messages into Vitest's and the grader's, and holds them until they are wanted. */
export interface Inbox {
  setup: Promise<WorkerSetup>;
  nextOrder(): Promise<FileOrder>;
  onVitestMessage(listener: (message: unknown) => void): void;
}

export function createInbox(): Inbox {
  const orders: FileOrder[] = [];
  const early: unknown[] = [];
  const listeners: ((message: unknown) => void)[] = [];
  let takeOrder: ((order: FileOrder) => void) | undefined;
  let takeSetup: (setup: WorkerSetup) => void;
  const setup = new Promise<WorkerSetup>((resolve) => {
    takeSetup = resolve;
  });

  const { exit } = process;
  process.on('disconnect', () => exit(0));
  process.on('message', (message: WorkerOrder | { rubricon?: undefined }) => {
    if (message.rubricon === 'setup') takeSetup(message.setup);
    else if (message.rubricon === 'order') (takeOrder ?? orders.push.bind(orders))(message.order);
    else if (listeners.length === 0) early.push(message);
    else for (const listener of listeners) listener(message);
  });

  return {
    setup,
    nextOrder: async () =>
      orders.shift() ??
      new Promise((resolve) => {
        takeOrder = (order) => {
          takeOrder = undefined;
          resolve(order);
        };
      }),
    onVitestMessage(listener) {
      listeners.push(listener);
      for (const message of early.splice(0)) listener(message);
    },
  };
}
