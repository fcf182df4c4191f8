import { messageOf } from '../../../support/errors.ts';

/** A compiler that lives in another process, which a hostile file may hang or bring down. */
export interface Service<Input, Output> {
  run(input: Input): Promise<Output>;
  /** Ends the process. The next `run` starts a new one. */
  reset(): Promise<void>;
  /** An input of the same kind that a healthy service always handles. */
  harmless(input: Input): Input;
  deadlineMs: number;
}

/** Adds up the time that one caller's inputs took, without their wait for a turn. */
export interface Meter {
  milliseconds: number;
}

/**
 * Runs one input at a time, so that a crash or a hang has only one suspect. An input gets undefined
 * when it defeats the service twice while a harmless one does not. If that fails too, the fault is
 * ours and is thrown.
 */
export function supervisor<Input, Output>(
  service: Service<Input, Output>,
): (input: Input, meter: Meter) => Promise<Output | undefined> {
  let queue: Promise<unknown> = Promise.resolve();
  return (input, meter) => {
    const turn = queue.then(async () => {
      const start = performance.now();
      const output = await runOrBlame(service, input);
      meter.milliseconds += performance.now() - start;
      return output;
    });
    queue = turn.catch(() => {});
    return turn;
  };
}

async function runOrBlame<Input, Output>(
  service: Service<Input, Output>,
  input: Input,
): Promise<Output | undefined> {
  try {
    return await attempt(service, input);
  } catch {
    await attempt(service, service.harmless(input)).catch((cause: unknown) => {
      throw new Error(`The compiler does not work: ${messageOf(cause)}`, { cause });
    });
    return attempt(service, input).catch(() => undefined);
  }
}

async function attempt<Input, Output>(service: Service<Input, Output>, input: Input): Promise<Output> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error('it gave no answer in time')), service.deadlineMs);
  });
  try {
    return await Promise.race([service.run(input), deadline]);
  } catch (error) {
    await service.reset();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
