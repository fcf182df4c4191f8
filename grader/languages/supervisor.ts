import pLimit from 'p-limit';
import { messageOf } from '../support/errors.ts';

/** Work on a text that is done in another process, which a hostile text may hang or bring down. */
export type Task<Output> = (text: string) => Promise<Output>;

/** Adds up the time that one submission's tasks took, without their wait for a turn. */
export interface Stopwatch {
  milliseconds: number;
}

export type Supervise = <Output>(
  task: Task<Output>,
  text: string,
  stopwatch: Stopwatch,
) => Promise<Output | undefined>;

const LONGEST_SUBMISSION_SECONDS = 60;

class Timeout extends Error {}

/**
 * Runs one task at a time, so that a crash has only one suspect. A text gets undefined when it crashes
 * the task twice while an empty text does not. Every other failure is thrown, and so costs no points:
 * a timeout may come from a busy or suspended machine. `reset` ends the processes that tasks use.
 */
export function supervisor(reset: () => Promise<void>, deadlineMs: number): Supervise {
  const inTurn = pLimit(1);

  async function attempt<Output>(task: Task<Output>, text: string): Promise<Output> {
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_resolve, reject) => {
      const message = `A file took more than ${deadlineMs / 1000} seconds to compile. Grade it again on an idle machine, or read the code.`;
      timer = setTimeout(() => reject(new Timeout(message)), deadlineMs);
    });
    try {
      return await Promise.race([task(text), deadline]);
    } catch (error) {
      await reset();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async function retry<Output>(
    task: Task<Output>,
    text: string,
    first: unknown,
  ): Promise<Output | undefined> {
    await attempt(task, '').catch((cause: unknown) => {
      throw new Error(`The compiler does not work: ${messageOf(cause)}`, { cause });
    });
    return attempt(task, text).catch((second: unknown) => {
      const timeout = [first, second].find((error) => error instanceof Timeout);
      if (timeout) throw timeout;
      return undefined;
    });
  }

  return (task, text, stopwatch) =>
    inTurn(async () => {
      // Many slow files must not hold up a class.
      if (stopwatch.milliseconds > LONGEST_SUBMISSION_SECONDS * 1000)
        throw new Error(`The submission took more than ${LONGEST_SUBMISSION_SECONDS} seconds to compile.`);
      const start = performance.now();
      const output = await attempt(task, text).catch((error: unknown) => retry(task, text, error));
      stopwatch.milliseconds += performance.now() - start;
      return output;
    });
}
