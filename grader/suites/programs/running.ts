// One program in its sandbox. It runs only during `step`, which blocks until it waits or ends.

import { StringDecoder } from 'node:string_decoder';
import type { Channel } from '../../bridge/channel.ts';
import { firstStudentFrame } from '../../bridge/stack.ts';
import { Stopped } from '../../bridge/stop.ts';
import type { Failure, Session } from '../../model/run.ts';
import { expectList, expectNumber, expectText } from '../../protocol/data-kinds.ts';
import { type HostMessage, ProtocolError } from '../../protocol/messages.ts';
import type { ProgramStep } from '../../protocol/programs.ts';
import type { Hear } from '../../protocol/servers.ts';
import { Transcript } from './transcript.ts';

export interface Ending {
  code: number | null;
  signal: string | null;
}

/** What a program needs of the test that it runs in. */
export interface ProgramHost {
  launch(): { channel: Channel; start: HostMessage; release(): void };
  /** Runs work on the test's clock. */
  timed(program: RunningProgram, channel: Channel, work: () => void): void;
  countOutput(bytes: number): void;
  fail(reason: Stopped): void;
}

/** The signals that a program which does not listen for them outlives. */
const HARMLESS_SIGNALS = new Set(['SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH', 'SIGPIPE']);

export class RunningProgram {
  ending: Ending | undefined;
  /** When its next timer is due, in milliseconds from its start. */
  deadline: number | undefined;
  wantsInput = false;
  /** The error that ended it, by its own account. */
  crash: (Pick<Failure, 'message' | 'location'> & { isUncompiled: boolean }) | undefined;
  onOutput: (fd: 1 | 2, bytes: Buffer) => void = () => {};
  /** The ports that its servers listen on. */
  ports: unknown[] = [];
  /** Asks for a step soon. */
  wake: () => void = () => {};
  readonly afterStep: (() => void)[] = [];

  readonly #transcript = new Transcript();
  readonly #decoders = [0, 1, 2].map(() => new StringDecoder());
  #sandbox: ReturnType<ProgramHost['launch']> | undefined;
  #input: Buffer[] = [];
  readonly #traffic: ProgramStep['traffic'] = [];
  readonly #connections = new Map<unknown, Hear>();
  #connectionCount = 0;
  #hasInputEnded = false;
  #wasCutShort = false;

  constructor(
    private readonly command: string,
    private readonly host: ProgramHost,
  ) {}

  /** Input reaches the program at its next step. */
  write(bytes: Uint8Array): void {
    this.#input.push(Buffer.from(bytes));
  }

  endInput(): void {
    this.#hasInputEnded = true;
  }

  /** Opens a connection to one of its servers. Returns the function that takes bytes in base64, and then null. */
  connect(port: number, hear: Hear): (text: string | null) => void {
    const id = ++this.#connectionCount;
    this.#connections.set(id, hear);
    return (text) => {
      this.#traffic.push([id, port, text]);
      if (text === null) this.#connections.delete(id);
      this.wake();
    };
  }

  step(now: number, signal?: string): void {
    if (this.ending || (signal && HARMLESS_SIGNALS.has(signal))) return;
    if (signal === 'SIGKILL' || (signal && !this.#sandbox)) {
      this.#end({ code: null, signal });
      return;
    }
    const input = Buffer.concat(this.#input.splice(0));
    this.#transcript.add(this.#decoders[0]?.write(input) ?? '', true);
    const step: ProgramStep = {
      now,
      input: input.toString('base64'),
      inputEnded: this.#hasInputEnded,
      signal,
      traffic: this.#traffic.splice(0),
    };
    try {
      const isNew = !this.#sandbox;
      this.#sandbox ??= this.host.launch();
      const { channel, start } = this.#sandbox;
      let ending: Ending | undefined;
      this.host.timed(this, channel, () => {
        if (isNew) this.#ask(channel, start);
        ending = this.#ask(channel, { type: 'step', values: [JSON.stringify(step)] }, signal);
      });
      for (const work of this.afterStep) work();
      if (ending?.code) channel.checkDisk();
      if (ending) this.#sandbox.release();
      if (channel.stopped) throw channel.stopped;
      if (ending) this.#end(ending);
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      this.abandon();
      this.host.fail(error);
    }
  }

  /** Ends it for the grader's own reasons. */
  abandon(): void {
    if (this.ending) return;
    this.#wasCutShort = true;
    this.#close({ code: null, signal: 'SIGKILL' });
  }

  session(): Session {
    const { code = null, signal = null } = (!this.#wasCutShort && this.ending) || {};
    return {
      command: this.command,
      screen: this.#transcript.toString(),
      ...(code !== null && { exitCode: code }),
      ...(signal !== null && { signal }),
    };
  }

  #ask(channel: Channel, request: HostMessage, signal?: string): Ending | undefined {
    this.wantsInput = false;
    channel.send(request);
    for (;;) {
      const { type, values } = channel.receive();
      if (type === 'traffic') {
        const [id, event, text] = channel.guard(() => expectList(values));
        this.#connections.get(id)?.(event, text);
        continue;
      }
      if (type !== 'output') return channel.guard(() => this.#readState(type, expectList(values), signal));
      for (const [fd, bytes] of channel.guard(() => writesIn(expectList(values)))) {
        this.host.countOutput(bytes.length);
        this.#transcript.add(this.#decoders[fd]?.write(bytes) ?? '');
        this.onOutput(fd, bytes);
      }
    }
  }

  #readState(type: string, [state, first, ...rest]: unknown[], signal?: string): Ending | undefined {
    if (type !== 'return') throw new ProtocolError('a program made a request');
    if (state === 'killed' && signal) return { code: null, signal };
    if (state === 'waiting') {
      this.deadline = first === null ? undefined : expectNumber(first);
      this.wantsInput = rest[0] === true;
      this.ports = rest.slice(1);
      return undefined;
    }
    if (state !== 'exited') throw new ProtocolError('a program is in an unknown state');
    const [message, stack = '', file] = rest.slice(0, 3).map((text) => expectText(text).slice(0, 4000));
    const location = file ? { file, line: 1 } : firstStudentFrame(stack);
    if (message !== undefined)
      this.crash = { message, isUncompiled: Boolean(file), ...(location && { location }) };
    return { code: expectNumber(first) & 255, signal: null };
  }

  #end(ending: Ending): void {
    this.#sandbox?.release();
    this.#close(ending);
  }

  #close(ending: Ending): void {
    this.ending = ending;
    this.ports = [];
    for (const hear of this.#connections.values()) hear('end', null);
    this.#sandbox?.channel.stop(new Stopped('crash', 'The program has ended.'));
  }
}

function writesIn(values: unknown[]): [fd: 1 | 2, bytes: Buffer][] {
  return values.flatMap((fd, index) =>
    index % 2 === 1 ? [] : [[fd === 2 ? 2 : 1, Buffer.from(expectText(values[index + 1]), 'base64')]],
  );
}
