import { performance } from 'node:perf_hooks';
import type { Connection } from '../../bridge/connection.ts';
import { neverSettled } from '../../bridge/stop.ts';
import type { Launcher } from '../../sandbox/types.ts';
import { isFetching } from './rpc.ts';
import { realClear, realInterval } from './timers.ts';

const POLL_MILLISECONDS = 50;
/** This many polls in a row with nothing to wait for mean that nothing ever will happen. */
const IDLE_POLLS = 8;
const DRAIN_POLL = 2;
/** Plain Vitest lets a test wait 5 s. */
const LEAST_WAIT_SECONDS = 7.5;
const { eventLoopUtilization } = performance;

/**
 * Times each stretch of a pass: loading, one test, or the hooks between tests. The limit is on the
 * sandbox's CPU time, which a busy machine does not change. The rest are generous backstops.
 */
export class Clock {
  /** CPU time, and time spent waiting, over all stretches so far. */
  seconds = 0;
  readonly #poll = realInterval(() => this.#check(), POLL_MILLISECONDS).unref();
  #idleAtStart = 0;
  #waitSeconds = 0;
  #idlePolls = 0;
  #callsSeen = 0;
  #isRunning = false;

  constructor(
    private readonly connection: Connection | undefined,
    private readonly launcher: Launcher,
  ) {}

  start(cpuSeconds: number): void {
    this.stop();
    this.#isRunning = true;
    this.#idlePolls = 0;
    this.#idleAtStart = eventLoopUtilization().idle;
    this.#waitSeconds = Math.max(cpuSeconds * 1.5, LEAST_WAIT_SECONDS);
    const watchSuite = (): void => this.launcher.watchCaller(10 + cpuSeconds * 4);
    watchSuite();
    if (this.connection) this.connection.channel.onCredit = watchSuite;
    this.connection?.channel.startClock(cpuSeconds, this.#waitSeconds + 5 + cpuSeconds * 10);
  }

  stop(): void {
    if (!this.#isRunning) return;
    this.#isRunning = false;
    this.seconds += (this.connection?.channel.stopClock() ?? 0) + this.#waited();
  }

  close(): void {
    this.stop();
    realClear(this.#poll);
    this.launcher.watchCaller(null);
  }

  #waited(): number {
    return (eventLoopUtilization().idle - this.#idleAtStart) / 1000;
  }

  #check(): void {
    const { connection } = this;
    if (!connection || !this.#isRunning) return;
    // Vitest may take any time to transform a suite on a busy machine, and that is not the student's.
    if (isFetching()) this.#idleAtStart += POLL_MILLISECONDS;
    const hasWork =
      isFetching() || connection.isBusy || isWaitingForNode() || connection.callCount !== this.#callsSeen;
    this.#callsSeen = connection.callCount;
    this.#idlePolls = hasWork ? 0 : this.#idlePolls + 1;
    if (this.#idlePolls === DRAIN_POLL) connection.drain();
    if (this.#idlePolls >= IDLE_POLLS || this.#waited() > this.#waitSeconds) {
      connection.channel.stop(neverSettled(connection.channel.wantsInput));
    }
  }
}

function isWaitingForNode(): boolean {
  return process.getActiveResourcesInfo().some((name) => /Req|Timeout|Immediate|TCP|Process/.test(name));
}
