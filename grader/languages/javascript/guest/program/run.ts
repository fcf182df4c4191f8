/*
 * Runs one of the submission's files as `node file` would, in a sandbox that does nothing else.
 *
 * The program runs until Node has nothing left to do. It then tells the host what it is waiting for, and blocks
 * until the host sends input, a signal or a later time. So it behaves the same however busy the machine is.
 */
import { SUBMISSION_ROOT } from '../../../../model/program.ts';
import type { HostMessage } from '../../../../protocol/messages.ts';
import type { ProgramStart, ProgramStep } from '../../../../protocol/programs.ts';
import { realImmediate } from '../../../../protocol/timers.ts';
import { setFolder } from '../files.ts';
import { realBuiltin } from '../guards/builtins.ts';
import { receive, tellHost } from '../link.ts';
import { runMain } from '../modules.ts';
import { connect, openPorts, type Take } from '../servers.ts';
import {
  addInput,
  deliverInput,
  flushOutput,
  hasInputToDeliver,
  installStreams,
  isReading,
  write,
} from './streams.ts';
import { advanceTo, hasHeldTimer, installProgramTimers, nextDeadline, takeDueTask } from './timers.ts';

/** Node's own `beforeExit` comes each time that the program waits, so the program's listeners hear this one. */
const BEFORE_EXIT = Symbol('beforeExit');
const UNSETTLED_AWAIT_CODE = 13;
const { parse } = JSON;
const on = process.on.bind(process);
const signals: string[] = [];
const connections = new Map<number, Take>();
let isLoaded = false;
let isExiting = false;
let hasWarnedOfExit = false;
/** For the report: the error that ended the program, its stack, and the file that did not compile. */
let crash: string[] = [];

export function runProgram({ values }: HostMessage): void {
  const { path, args, cwd, environment, epoch } = parse(values[0] as string) as ProgramStart;
  setFolder(cwd);
  Object.assign(process.env, environment);
  process.argv = ['/usr/bin/node', SUBMISSION_ROOT + path, ...args];
  process.execArgv = [];
  Reflect.deleteProperty(globalThis, 'prompt');
  installProgramTimers(epoch);
  installStreams(() => wait(undefined, true));
  installExits();
  wait(undefined, false);
  realImmediate(() => {
    const done = runMain(path, (filename) => process.argv.splice(1, 1, filename));
    isLoaded = !done;
    done?.finally(() => {
      isLoaded = true;
    });
  });
}

function installExits(): void {
  process.exit = exit;
  process.removeAllListeners('unhandledRejection').removeAllListeners('uncaughtException');
  on('uncaughtException', (error) => process.listenerCount('uncaughtException') > 1 || die(error));
  on('beforeExit', () => realImmediate(goOn));
  process.on = ((name: string, listener: () => void) =>
    on(name === 'beforeExit' ? BEFORE_EXIT : name, listener)) as typeof process.on;
  process.addListener = process.on;
}

/** Does the next thing that Node's event loop would. */
function goOn(): void {
  const signal = signals.shift();
  if (signal) return void process.emit(signal as 'SIGINT', signal as 'SIGINT');
  const isAlive = isReading() || hasHeldTimer() || connections.size + openPorts().length > 0;
  if (!isAlive && hasWarnedOfExit) exit(process.exitCode ?? (isLoaded ? 0 : UNSETTLED_AWAIT_CODE));
  hasWarnedOfExit = !isAlive;
  const next = hasInputToDeliver() ? deliverInput : isAlive && takeDueTask();
  if (next) next();
  else if (isAlive) wait(nextDeadline(), isReading());
  else (process as NodeJS.EventEmitter).emit(BEFORE_EXIT, process.exitCode ?? 0);
}

function wait(deadline: number | undefined, wantsInput: boolean): void {
  flushOutput();
  tellHost('return', ['waiting', deadline ?? null, wantsInput, ...openPorts()]);
  const { now, input, inputEnded, signal, traffic } = parse(receive().values[0] as string) as ProgramStep;
  advanceTo(now);
  addInput(input, inputEnded);
  if (signal && process.listenerCount(signal) === 0) end(['killed']);
  if (signal) signals.push(signal);
  for (const [id, port, text] of traffic) {
    const take =
      connections.get(id) ?? connect(port, (event, sent) => tellHost('traffic', [id, event, sent ?? null]));
    take(text);
    if (text === null) connections.delete(id);
    else connections.set(id, take);
  }
}

function die(error: unknown): never {
  const { stack, uncompiledFile } = Object(error) as { stack?: unknown; uncompiledFile?: unknown };
  // The frames' lines are those of the compiled code. The report gives the true place.
  const text = error instanceof Error ? String(error) : `Uncaught ${realBuiltin('node:util').inspect(error)}`;
  write(2, `${text}\n`);
  crash = [text.slice(0, 1000), String(stack ?? '').slice(-4000), String(uncompiledFile ?? '')];
  return exit(1);
}

function exit(code?: number | string | null): never {
  if (code !== undefined && code !== null) process.exitCode = code;
  if (!isExiting) {
    isExiting = true;
    for (const listener of process.listeners('exit')) listener.call(process, Number(process.exitCode ?? 0));
  }
  return end(['exited', Number(process.exitCode ?? 0) & 255, ...crash]);
}

/** The host fetches the program's files, and then ends the sandbox. */
function end(values: (string | number)[]): never {
  flushOutput();
  tellHost('return', values);
  for (;;) receive();
}
