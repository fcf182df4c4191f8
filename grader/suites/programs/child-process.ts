/*
 * Puts sandboxed programs beneath `node:child_process`. All of its functions, and so execa too, end in one of
 * two places, and Node's own code above those goes on checking options, collecting output and making errors.
 */
import { ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { Readable, Stream, Writable } from 'node:stream';
import { realImmediate } from '../../protocol/timers.ts';
import type { Refuse } from '../worker/gate.ts';
import { timeline } from '../worker/timeline.ts';
import type { Command, SpawnRequest } from './command.ts';
import type { Programs } from './programs.ts';
import type { RunningProgram } from './running.ts';
import { moveTimeouts } from './timeouts.ts';

type Sink = (bytes: Buffer) => void;

interface SyncRequest extends SpawnRequest {
  stdio: { type: string; fd?: number; input?: Uint8Array }[];
  timeout?: number;
  maxBuffer: number;
  killSignal?: number;
}

/** Higher than any real process's id, so that a signal meant for a program can reach nothing else. */
const FIRST_PID = 2 ** 30;
const children = new Map<number, ChildProcess>();
let lastPid = FIRST_PID;

export function takeOverChildProcess(current: () => Programs, refuse: Refuse): void {
  const read = (request: SpawnRequest): Command => {
    const command = current().read(request);
    return typeof command === 'string' ? refuse(command) : command;
  };
  const { binding } = process as unknown as { binding(name: string): object };
  Object.assign(binding('spawn_sync'), {
    spawn: (request: SyncRequest) => spawnSync(request, read(request), current()),
  });
  Object.assign(ChildProcess.prototype, {
    spawn(this: ChildProcess, request: SpawnRequest & { stdio?: unknown }) {
      const stdio = Array.isArray(request.stdio) ? request.stdio : Array(3).fill(request.stdio);
      Object.assign(this, { spawnfile: request.file, spawnargs: request.args });
      if (stdio.includes('ipc'))
        this.send = () => refuse('sends a message to a program. Write to its standard input instead.');
      const command = read(request);
      spawn(this, stdio, command, current().prepare(command));
    },
  });
  moveTimeouts();
  const { kill } = process;
  process.kill = (pid, signal) => {
    const child = children.get(Math.abs(pid));
    return child ? (child.kill(signal as number) as true) : kill.call(process, pid, signal);
  };
}

function spawnSync(request: SyncRequest, command: Command, programs: Programs): object {
  const program = programs.prepare(command);
  const { stdio, timeout, maxBuffer, killSignal = constants.signals.SIGTERM } = request;
  const chunks: Buffer[][] = [[], [], []];
  let size = 0;
  const sinkFor = (fd: 1 | 2): Sink => {
    if (stdio[fd]?.type !== 'pipe') return descriptorSink(stdio[fd]?.fd);
    return (bytes) => {
      if (size <= maxBuffer) chunks[fd]?.push(bytes);
      size += bytes.length;
    };
  };
  if (!connect(program, command, sinkFor)) program.write(stdio[0]?.input ?? descriptorInput(stdio[0]?.fd));
  program.endInput();

  let error: number | undefined;
  let now = 0;
  for (program.step(now); !program.ending; ) {
    const next = Math.max(program.deadline ?? Number.POSITIVE_INFINITY, now + 1);
    const isLate = error === undefined && timeout && next > timeout;
    const isOver = isLate || (error === undefined && size > maxBuffer);
    const until = isLate ? timeout : isOver ? now : next;
    if (isOver) error = -(isLate ? constants.errno.ETIMEDOUT : constants.errno.ENOBUFS);
    if (!programs.wait(until - now)) program.abandon();
    now = until;
    program.step(now, isOver ? signalName(killSignal) : undefined);
  }
  if (size > maxBuffer) error ??= -constants.errno.ENOBUFS;
  const output = chunks.map((list, fd) =>
    fd > 0 && stdio[fd]?.type === 'pipe' ? Buffer.concat(list) : null,
  );
  const { code, signal } = program.ending;
  return { ...(error && { error }), status: code, signal, output, pid: ++lastPid };
}

function spawn(child: ChildProcess, stdio: unknown[], command: Command, program: RunningProgram): void {
  const isPipe = (fd: number): boolean => ['pipe', 'overlapped'].includes((stdio[fd] ?? 'pipe') as string);
  const fdOf = (fd: number): unknown => (stdio[fd] as { fd?: number } | undefined)?.fd ?? stdio[fd];
  const [stdout = null, stderr = null] = [1, 2].map((fd) =>
    isPipe(fd) ? new Readable({ read() {} }) : null,
  );
  const hasOwnInput = connect(program, command, (fd) => {
    const stream = fd === 1 ? stdout : stderr;
    // The suite's listeners run between the program's steps, and never in the middle of one.
    return stream
      ? (bytes) => process.nextTick(() => stream.destroyed || stream.push(bytes))
      : descriptorSink(fdOf(fd));
  });
  const input = new Writable({
    write(chunk, _, done) {
      if (!hasOwnInput) program.write(chunk);
      queueStep();
      done();
    },
    final(done) {
      program.endInput();
      queueStep();
      done();
    },
  });
  const source = stdio[0] instanceof Stream && typeof fdOf(0) !== 'number' ? stdio[0] : undefined;
  source?.pipe(input);
  if (!isPipe(0) && !source && !hasOwnInput) program.write(descriptorInput(fdOf(0)));
  if (hasOwnInput || (!isPipe(0) && !source)) program.endInput();

  const pid = ++lastPid;
  const stdin = isPipe(0) ? input : null;
  const signals: string[] = [];
  const startedAt = timeline.dateNow();
  let timer: number | undefined;
  let isQueued = false;
  const kill = (signal: number): number => {
    if (signal !== 0) signals.push(signalName(signal));
    queueStep();
    return 0;
  };
  const all = [stdin, stdout, stderr, ...stdio.slice(3).map(() => null)];
  Object.assign(child, { pid, stdin, stdout, stderr, stdio: all, _handle: { kill, ref() {}, unref() {} } });
  children.set(pid, child);
  program.wake = queueStep;
  process.nextTick(() => child.emit('spawn'));
  queueStep();

  function queueStep(): void {
    if (!isQueued) realImmediate(step);
    isQueued = true;
  }

  function step(): void {
    isQueued = false;
    if (!children.has(pid)) return;
    if (timer !== undefined) timeline.cancel(timer);
    const now = timeline.dateNow() - startedAt;
    program.step(now, signals.shift());
    if (program.ending) {
      children.delete(pid);
      realImmediate(finish);
    } else if (signals.length > 0) queueStep();
    else if (program.deadline !== undefined) timer = timeline.add(step, program.deadline - now, false);
  }

  function finish(): void {
    const { code, signal } = program.ending ?? {};
    const streams = [stdout, stderr].filter((stream) => stream !== null);
    const closed = streams.map(
      (stream) => stream.closed || new Promise((done) => stream.once('close', done)),
    );
    for (const stream of streams) {
      stream.push(null);
      // As a socket does, so that it ends even if its reader, having had everything, asks for no more.
      stream.read(0);
    }
    Object.assign(child, { exitCode: code, signalCode: signal, _handle: null });
    Promise.all(closed).then(() => realImmediate(() => child.emit('close', code, signal)));
    // Like Node, this drains what nobody has begun to read, so that the streams close.
    process.nextTick(() => {
      for (const stream of streams) if (stream.listenerCount('readable') === 0) stream.resume();
    });
    stdin?.destroy();
    child.emit('exit', code, signal);
  }
}

/** Makes the command line's own redirections. True if it supplies the program's input. */
function connect(
  program: RunningProgram,
  { cwd, input, outputs }: Command,
  sinkFor: (fd: 1 | 2) => Sink,
): boolean {
  const sinks = ([1, 2] as const).map((fd): Sink => {
    const target = outputs[fd];
    if (typeof target === 'number') return sinkFor(target);
    if (target.file === '/dev/null') return () => {};
    const path = resolve(cwd, target.file);
    fs.writeFileSync(path, '', { flag: target.appends ? 'a' : 'w' });
    const held: Buffer[] = [];
    // Using a shared file may fetch from the program's sandbox, which cannot be done in the middle of a step.
    program.afterStep.push(() => fs.appendFileSync(path, Buffer.concat(held.splice(0))));
    return (bytes) => held.push(bytes);
  });
  program.onOutput = (fd, bytes) => sinks[fd - 1]?.(bytes);
  if (input && 'text' in input) program.write(Buffer.from(input.text));
  else for (const file of input?.files ?? []) program.write(fs.readFileSync(resolve(cwd, file)));
  return input !== undefined;
}

/** The worker's own standard streams are not the program's to use. */
function descriptorSink(fd: unknown): Sink {
  return typeof fd === 'number' && fd > 2 ? (bytes) => fs.writeSync(fd, bytes) : () => {};
}

function descriptorInput(fd: unknown): Uint8Array {
  return typeof fd === 'number' && fd > 2 ? fs.readFileSync(fd) : new Uint8Array();
}

function signalName(signal: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? 'SIGTERM';
}
