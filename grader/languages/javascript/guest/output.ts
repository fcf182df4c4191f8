import type { PassThrough, Writable } from 'node:stream';
import { realBuiltin } from './guards/builtins.ts';
import { notifyHost, quit } from './link.ts';
import { outbox } from './outbox.ts';
import { spoilRealm, watchObject } from './realm.ts';

/** The first writes of a test go out at once, so that they survive a hang. Later ones go in blocks. */
const PROMPT_WRITES = 200;
const BLOCK_LENGTH = 32 * 1024;
const NO_KEYBOARD = 'Your code asked for keyboard input, but nobody types while it is being graded.';

let writes = 0;

/** Gives the program a console, standard streams and an exit that all lead to the host. */
export function installOutput(): void {
  // Streams take long to load, and most submissions use only the console.
  let stdout: Writable | undefined;
  let stderr: Writable | undefined;
  let stdin: PassThrough | undefined;
  Object.defineProperties(process, {
    stdout: { configurable: true, get: () => (stdout ??= outputStream()) },
    stderr: { configurable: true, get: () => (stderr ??= outputStream()) },
    stdin: {
      configurable: true,
      get(): PassThrough {
        outbox.wantsInput = true;
        spoilRealm();
        stdin ??= new (realBuiltin('node:stream').PassThrough)();
        return stdin;
      },
    },
  });
  // The console has an outlet of its own: under Vitest a spy on `process.stdout` does not see it either.
  const outlet = { write: print } as unknown as Writable;
  Object.assign(console, new console.Console({ stdout: outlet, ignoreErrors: false, colorMode: false }));
  process.exit = (code) => {
    // Vitest throws in place of ending the process, and code or a test may catch that.
    if (process.env.VITEST) {
      throw Object.assign(new Error(`process.exit unexpectedly called with "${code}"`), {
        askedToExit: `${code ?? ''}`,
      });
    }
    notifyHost('exit', `${code ?? ''}`);
    return quit();
  };
  Reflect.set(globalThis, 'prompt', () => {
    throw new Error(NO_KEYBOARD);
  });
  // Vitest lets the tests go on after these, too.
  process.on('uncaughtException', (error) => console.error('Uncaught', String(error)));
  process.on('unhandledRejection', () => {});
}

export function restartOutput(): void {
  writes = 0;
}

function outputStream(): Writable {
  const stream = new (realBuiltin('node:stream').Writable)();
  // The usual `write` queues a callback for each call, and the queue waits for the next turn.
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    print(typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString());
    const done = rest.at(-1);
    if (typeof done === 'function') process.nextTick(done);
    return true;
  };
  watchObject(stream);
  return stream;
}

function print(text: string): void {
  for (let start = 0; start < text.length; start += BLOCK_LENGTH) {
    outbox.printed += text.slice(start, start + BLOCK_LENGTH);
    if (++writes <= PROMPT_WRITES || outbox.printed.length >= BLOCK_LENGTH) notifyHost('print');
  }
}
