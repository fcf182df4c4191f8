import type { Connection } from '../../bridge/connection.ts';
import { neverSettled } from '../../bridge/stop.ts';
import { realClear, realInterval } from '../../protocol/timers.ts';
import type { Launcher } from '../../sandbox/types.ts';
import { isFetching } from '../vitest/rpc.ts';
import { timeline } from './timeline.ts';

const POLL_MILLISECONDS = 50;
/** This many polls in a row with nothing to wait for mean that nothing ever will happen. */
const IDLE_POLLS = 8;
const DRAIN_POLL = 2;
/** Plain Vitest lets a test wait 5 s. */
const LEAST_WAIT_SECONDS = 7.5;

/**
 * Times each phase of a run: loading, one test, or the hooks between tests. The limit is on the
 * sandbox's CPU time and on the timeline's, which neither load nor a suspended run can change.
 */
export class PhaseClock {
  /** CPU time, and time spent waiting, over all phases so far. */
  seconds = 0;
  readonly #poll = realInterval(() => this.#check(), POLL_MILLISECONDS).unref();
  /** Milliseconds that this phase has waited, for timers or for Node. */
  #waited = 0;
  #waitSeconds = 0;
  #idlePolls = 0;
  #callsSeen = 0;
  #isRunning = false;

  constructor(
    private readonly connection: Connection | undefined,
    private readonly launcher: Launcher,
  ) {
    if (connection) connection.onSleep = (milliseconds) => timeline.pass(milliseconds);
    timeline.follow({
      isLoading: isFetching,
      isBusy: () => connection?.isBusy ?? false,
      cpuSeconds: () => connection?.channel.cpuSeconds() ?? 0,
      onWait: (milliseconds) => this.#wait(milliseconds),
    });
  }

  start(cpuSeconds: number): void {
    this.stop();
    this.#isRunning = true;
    this.#idlePolls = 0;
    this.#waited = 0;
    timeline.beginTest();
    this.#waitSeconds = mostWaitSeconds(cpuSeconds);
    const watchSuite = (): void => this.launcher.watchCaller(10 + cpuSeconds * 4);
    watchSuite();
    if (this.connection) this.connection.channel.onCredit = watchSuite;
    this.connection?.channel.startClock(cpuSeconds, this.#waitSeconds + 5 + cpuSeconds * 10);
  }

  stop(): void {
    if (!this.#isRunning) return;
    this.#isRunning = false;
    this.seconds += (this.connection?.channel.stopClock() ?? 0) + this.#waited / 1000;
  }

  close(): void {
    this.stop();
    realClear(this.#poll);
    this.launcher.watchCaller(null);
  }

  #wait(milliseconds: number): void {
    if (!this.#isRunning) return;
    this.#waited += milliseconds;
    if (this.#waited > this.#waitSeconds * 1000) this.#giveUp();
  }

  /** Counts its own turns and not the time between them, which a suspended run would phase. */
  #check(): void {
    const { connection } = this;
    if (!connection || !this.#isRunning) return;
    // Vitest may take any time to transform a suite on a busy machine, and that is not the student's.
    const isAccountedFor =
      isFetching() || connection.isBusy || timeline.hasTimers() || connection.callCount !== this.#callsSeen;
    this.#callsSeen = connection.callCount;
    if (!isAccountedFor) this.#wait(POLL_MILLISECONDS);
    this.#idlePolls = isAccountedFor || isWaitingForNode() ? 0 : this.#idlePolls + 1;
    if (this.#idlePolls === DRAIN_POLL) connection.drain();
    if (this.#idlePolls >= IDLE_POLLS) this.#giveUp();
  }

  #giveUp(): void {
    const channel = this.connection?.channel;
    channel?.checkDisk();
    channel?.stop(neverSettled(channel.wantsInput, channel.notation));
  }
}

/** How long a phase with this limit on CPU time may wait for timers. */
export function mostWaitSeconds(cpuSeconds: number): number {
  return Math.max(cpuSeconds * 1.5, LEAST_WAIT_SECONDS);
}

function isWaitingForNode(): boolean {
  return process.getActiveResourcesInfo().some((name) => /Req|Timeout|Immediate|TCP/.test(name));
}
