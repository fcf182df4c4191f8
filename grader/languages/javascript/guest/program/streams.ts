// A program's standard streams, by every way that Node gives to reach them.
import type { Readable, Writable } from 'node:stream';
import { realBuiltin, standIns } from '../guards/builtins.ts';
import { tellHost } from '../link.ts';

type Operation = (...args: unknown[]) => unknown;
type Api = Record<string, Operation>;

/** The first writes go out at once, so that they survive a hang. Later ones go in blocks. */
const PROMPT_WRITES = 200;
const BLOCK_BYTES = 64 * 1024;
const DEVICES: Record<string, number> = { '/dev/stdin': 0, '/dev/stdout': 1, '/dev/stderr': 2 };

let unsent: (number | string)[] = [];
let unsentBytes = 0;
let writes = 0;
let unread = Buffer.alloc(0);
let hasInputEnded = false;
let stdin: Readable | undefined;
let isStdinHeld = true;
let isStdinOver = false;

/** `awaitInput` blocks until the host has had its turn. */
export function installStreams(awaitInput: () => void): void {
  const [stdout, stderr] = [outputStream(1), outputStream(2)];
  Object.defineProperties(process, {
    stdout: { configurable: true, get: () => stdout },
    stderr: { configurable: true, get: () => stderr },
    stdin: { configurable: true, get: () => (stdin ??= inputStream()) },
  });
  Object.assign(console, new console.Console({ stdout, stderr, ignoreErrors: false, colorMode: false }));
  for (const name of ['fs', 'fs/promises']) {
    const load = standIns.get(name) as () => Api;
    standIns.set(name, () => (name === 'fs' ? withDescriptors : withPromisedDevices)(load(), awaitInput));
  }
}

export function addInput(base64: string, hasEnded: boolean): void {
  if (base64 !== '') unread = Buffer.concat([unread, Buffer.from(base64, 'base64')]);
  hasInputEnded = hasEnded;
}

/** Whether `process.stdin` keeps the program alive. */
export function isReading(): boolean {
  if (!stdin || stdin.destroyed || isStdinOver || !isStdinHeld) return false;
  return stdin.readableFlowing === true || stdin.listenerCount('readable') > 0;
}

export function hasInputToDeliver(): boolean {
  return isReading() && (unread.length > 0 || hasInputEnded);
}

/** Hands over as much as one read of a pipe would. */
export function deliverInput(): void {
  isStdinOver = unread.length === 0;
  stdin?.push(isStdinOver ? null : take(BLOCK_BYTES));
}

export function flushOutput(): void {
  if (unsent.length > 0) tellHost('output', unsent);
  [unsent, unsentBytes] = [[], 0];
}

export function write(fd: number, data: unknown, encoding?: unknown): number {
  const bytes = Buffer.from(data as string, typeof encoding === 'string' ? (encoding as 'utf8') : undefined);
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    unsent.push(fd, bytes.toString('base64', start, start + BLOCK_BYTES));
    unsentBytes += Math.min(bytes.length - start, BLOCK_BYTES);
    if (++writes <= PROMPT_WRITES || unsentBytes >= BLOCK_BYTES) flushOutput();
  }
  return bytes.length;
}

function outputStream(fd: number): Writable {
  const stream = new (realBuiltin('node:stream').Writable)({
    write(chunk, _, done) {
      write(fd, chunk);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

function inputStream(): Readable {
  const stream = new (realBuiltin('node:stream').Readable)({ read() {} });
  const holding = (isHeld: boolean) => (): Readable => {
    isStdinHeld = isHeld;
    return stream;
  };
  return Object.assign(stream, { fd: 0, ref: holding(true), unref: holding(false) });
}

function take(most: number): Buffer {
  const taken = unread.subarray(0, most);
  unread = unread.subarray(most);
  return taken;
}

function readAll(options: unknown, awaitInput: () => void): Buffer | string {
  while (!hasInputEnded) awaitInput();
  const encoding = typeof options === 'string' ? options : (options as { encoding?: string })?.encoding;
  const bytes = take(unread.length);
  return encoding ? bytes.toString(encoding as BufferEncoding) : bytes;
}

function descriptorOf(file: unknown): unknown {
  return typeof file === 'string' ? DEVICES[file] : file;
}

/** Has `replacement` take the calls that are about one of the descriptors. */
function divert(api: Api, name: string, fds: unknown[], replacement: Operation): void {
  const usual = api[name] as Operation;
  api[name] = Object.assign((file: unknown, ...rest: unknown[]) => {
    const fd = descriptorOf((name.endsWith('Stream') && (rest[0] as { fd?: number })?.fd) === 0 ? 0 : file);
    return fds.includes(fd) ? replacement(fd, ...rest) : usual(file, ...rest);
  }, usual);
}

function withDescriptors(fs: Api, awaitInput: () => void): Api {
  divert(fs, 'openSync', [0, 1, 2], (fd) => fd);
  divert(fs, 'closeSync', [0, 1, 2], () => {});
  divert(fs, 'createReadStream', [0], (_, options) => {
    const encoding = typeof options === 'string' ? options : (options as { encoding?: string })?.encoding;
    return encoding ? process.stdin.setEncoding(encoding as BufferEncoding) : process.stdin;
  });
  divert(fs, 'readFileSync', [0], (_, options) => readAll(options, awaitInput));
  divert(fs, 'readFile', [0], (_, ...rest) =>
    setImmediate(() => (rest.at(-1) as Operation)(null, readAll(rest[0], awaitInput))),
  );
  divert(fs, 'readSync', [0], (_, into, second, third) => {
    const range = typeof second === 'object' ? second : { offset: second, length: third };
    const { offset = 0, length } = (range ?? {}) as { offset?: number; length?: number };
    while (unread.length === 0 && !hasInputEnded) awaitInput();
    return take(length ?? (into as Buffer).length - offset).copy(into as Buffer, offset);
  });
  for (const name of ['writeFileSync', 'appendFileSync'])
    divert(fs, name, [1, 2], (fd, data) => void write(fd as number, data));
  divert(fs, 'writeSync', [1, 2], (fd, data, offset, length) => {
    if (typeof data === 'string' || typeof offset !== 'number') return write(fd as number, data);
    return write(fd as number, (data as Buffer).subarray(offset).subarray(0, length as number));
  });
  withPromisedDevices(fs.promises as unknown as Api, awaitInput);
  return fs;
}

function withPromisedDevices(promises: Api, awaitInput: () => void): Api {
  divert(promises, 'readFile', [0], async (_, options) => readAll(options, awaitInput));
  return promises;
}
