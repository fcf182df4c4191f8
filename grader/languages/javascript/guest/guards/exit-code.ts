import { writeSync } from 'node:fs';
import process from 'node:process';
import { replace } from './refuse.ts';

const { apply } = Reflect;

/**
 * A wrapper reports a signal as an exit code above 128, and a kill from outside is the machine's fault.
 * So that a submission cannot pass its own exit off as one, every way out ends in `exit` below.
 */
export function keepExitCodeLow(): void {
  const { reallyExit } = process as unknown as { reallyExit(code: number): never };
  const originalEmit = process.emit;

  function exit(code: unknown): never {
    return reallyExit(typeof code === 'number' && code >= 0 && code < 128 ? code : 1);
  }

  function emit(...args: unknown[]): boolean {
    let isLast = args[0] === 'exit';
    try {
      const wasHeard: boolean = apply(originalEmit, process, args);
      if (args[0] === 'uncaughtException' && !wasHeard) {
        isLast = true;
        process.exitCode = 1;
        writeSync(2, `${(args[1] as Error | undefined)?.stack ?? args[1]}\n`);
      }
      return wasHeard;
    } finally {
      if (isLast) exit(process.exitCode ?? 0);
    }
  }

  replace(process, 'reallyExit', exit);
  Object.defineProperty(process, 'emit', { value: emit });
  Object.defineProperty(process, '_fatalException', { writable: false, configurable: false });
}
