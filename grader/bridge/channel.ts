import type { Limits } from '../model/limits.ts';
import type { Notation } from '../model/notation.ts';
import type { Program } from '../model/program.ts';
import { expectList, expectNumber, expectText } from '../protocol/data-kinds.ts';
import { type FrameStream, openFrames } from '../protocol/frames.ts';
import { type GuestMessage, type HostMessage, ProtocolError, TooLargeError } from '../protocol/messages.ts';
import type { Sandbox, Stop } from '../sandbox/types.ts';
import { MEGABYTE } from '../support/sizes.ts';
import { bundlesOf, withoutBundles } from './bundles.ts';
import {
  brokeProtocol,
  calledExit,
  diskShort,
  explainStop,
  Stopped,
  tooLargeReply,
  tooMuchOutput,
} from './stop.ts';
import { SUITE_NOTATION } from './trace/notation.ts';

const MAX_SITES = 100_000;
/**
 * A call costs the sandbox CPU time that it would not cost in-process. So every batch of messages adds to the
 * test's allowance, up to a multiple of it: a loop that calls back for ever must still end.
 */
const CREDIT = { messages: 2000, seconds: 0.1, mostTimesLimit: 4 };

/** Messages to and from one sandbox, with the limits that the host enforces as they pass. */
export class Channel {
  /** Once this is set, the sandbox is gone. */
  stopped: Stopped | undefined;
  /** What the guest has reported since the clock last started. */
  ranSites = new Set<number>();
  wantsInput = false;
  usesFiles = false;
  beforeSend: (message: HostMessage) => void = () => {};
  /** The packages that the guest has a copy of. */
  readonly packages: string[];
  onPrint: (text: string) => void = () => {};
  onCredit: () => void = () => {};
  onStop: (stopped: Stopped) => void = () => {};

  readonly #sandbox: Sandbox;
  readonly #frames: FrameStream;
  /** Reading a process's clock is dear, so it waits for the first message. Many stretches send none. */
  #isClockDue = false;
  #printedLength = 0;
  #cpuSeconds = 0;
  #secondsAtStop = 0;
  #clock = { wallSeconds: 0, messages: 0, used: 0, credit: 0 };

  /** Waits for the sandbox to start, and hands it the program. If that fails, `stopped` says why. */
  constructor(
    sandbox: Sandbox,
    readonly limits: Limits,
    program: Program,
    environment: Record<string, string> = {},
    readonly notation: Notation = SUITE_NOTATION,
  ) {
    const replyBytes = limits.replyMegabytes * MEGABYTE;
    this.#sandbox = sandbox;
    this.packages = program.packages?.allowed ?? [];
    this.#frames = openFrames(sandbox, { receive: replyBytes, send: Number.POSITIVE_INFINITY });
    const bundles = bundlesOf(program);
    const text = JSON.stringify({ program: withoutBundles(program), environment });
    this.#frames.send({ type: 'install', values: [text, replyBytes, ...bundles.map(({ name }) => name)] });
    for (const bundle of bundles) {
      this.#frames.sendBytes(bundle.bytes);
      this.#frames.sendBytes(bundle.cache ?? new Uint8Array());
      bundle.timesSent++;
    }
    // The first message says that it is ready, and the second answers the one above.
    if (!this.#frames.receive() || !this.#frames.receive()) {
      this.stop(new Stopped('grader-fault', `The sandbox did not start: ${sandbox.whyStopped().detail}`));
    }
  }

  send(message: HostMessage): void {
    if (++this.#clock.messages % CREDIT.messages === 0) this.#giveCredit();
    if (this.stopped) throw this.stopped;
    this.beforeSend(message);
    this.#runClock();
    this.#frames.send(message);
  }

  /** The next request or reply. */
  receive(): GuestMessage {
    this.#runClock();
    for (;;) {
      const message = this.guard(() => this.#read());
      if (message.type === 'exit')
        throw this.stop(
          calledExit(
            this.guard(() => expectText(message.values[0])),
            this.notation,
          ),
        );
      if (message.type === 'too-large') throw this.stop(tooLargeReply(this.limits));
      if (message.type !== 'print') return message;
    }
  }

  /** Runs code that reads the guest's words. If they make no sense, the sandbox is stopped. */
  guard<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (error instanceof Stopped) throw this.stop(error);
      throw this.stop(
        error instanceof TooLargeError ? tooLargeReply(this.limits) : brokeProtocol(this.notation),
      );
    }
  }

  print(text: string): void {
    this.#printedLength += text.length;
    this.onPrint(text);
    if (this.#printedLength > this.limits.outputMegabytes * MEGABYTE)
      throw this.stop(tooMuchOutput(this.limits));
  }

  startClock(cpuSeconds: number, wallSeconds: number): void {
    this.ranSites = new Set();
    this.#secondsAtStop = 0;
    this.#printedLength = 0;
    this.#cpuSeconds = cpuSeconds;
    this.#clock = { wallSeconds, messages: 0, used: 0, credit: 0 };
    this.#isClockDue = true;
  }

  /** Returns the CPU seconds used since the clock started. */
  stopClock(): number {
    this.#isClockDue = false;
    if (this.stopped) return this.#secondsAtStop;
    const { seconds, stop } = this.#sandbox.stopClock();
    if (stop) this.stop(this.#explain(stop));
    return this.#clock.used + seconds;
  }

  /** The CPU time that the sandbox has used since it started. */
  cpuSeconds(): number {
    return this.stopped ? 0 : this.#sandbox.cpuSeconds();
  }

  /** Call it when a test has failed. If the machine may have refused a write, the failure is not the student's. */
  checkDisk(): void {
    if (this.usesFiles && !this.stopped && this.#sandbox.isDiskShort()) this.stop(diskShort(this.limits));
  }

  /** Ends the sandbox. The first reason given is the one that stands. */
  stop(reason: Stopped): Stopped {
    if (this.stopped) return this.stopped;
    this.stopped = reason;
    this.#sandbox.close();
    this.onStop(reason);
    return reason;
  }

  /** Code that sleeps uses no CPU time, but still counts against the submission's overall limit. */
  #explain(stop: Stop): Stopped {
    const { wallSeconds, credit } = this.#clock;
    if (stop.reason === 'wall-limit') this.#secondsAtStop = wallSeconds;
    else this.#secondsAtStop = stop.reason === 'cpu-limit' ? this.#cpuSeconds + credit : this.#clock.used;
    return explainStop(stop, this.limits, this.#cpuSeconds);
  }

  #runClock(): void {
    if (this.#isClockDue) this.#sandbox.startClock(this.#cpuSeconds, this.#clock.wallSeconds);
    this.#isClockDue = false;
  }

  #giveCredit(): void {
    const clock = this.#clock;
    if (this.stopped || clock.credit >= this.#cpuSeconds * CREDIT.mostTimesLimit) return;
    clock.used = this.stopClock();
    clock.credit += CREDIT.seconds;
    this.onCredit();
    if (!this.stopped)
      this.#sandbox.startClock(this.#cpuSeconds + clock.credit - clock.used, clock.wallSeconds);
  }

  #read(): GuestMessage {
    if (this.stopped) throw this.stopped;
    const message = this.#frames.receive() as GuestMessage | undefined;
    if (message === undefined) throw this.#explain(this.#sandbox.whyStopped());
    if (message.printed !== undefined) this.print(expectText(message.printed));
    if (message.ran !== undefined)
      for (const site of expectList(message.ran)) this.ranSites.add(expectNumber(site));
    if (this.ranSites.size > MAX_SITES) throw new ProtocolError('too many sites ran');
    if (message.usesFiles) this.usesFiles = true;
    if (message.wantsInput) this.wantsInput = true;
    return message;
  }
}
