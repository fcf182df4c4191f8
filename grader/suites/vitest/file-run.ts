import { type RunnerTestCase, type RunnerTestFile, type RunnerTestSuite, TestRunner } from 'vitest';
import type { Channel } from '../../bridge/channel.ts';
import { Connection } from '../../bridge/connection.ts';
import { bindExports, requireExports } from '../../bridge/exports.ts';
import type { Trust } from '../../bridge/host-objects.ts';
import { Stopped } from '../../bridge/stop.ts';
import type { Limits } from '../../model/limits.ts';
import type { Verdict } from '../../model/run.ts';
import { seededRandom, seedFrom } from '../../protocol/random.ts';
import { realTimeout } from '../../protocol/timers.ts';
import type { Launcher } from '../../sandbox/types.ts';
import type { FileOrder, FileResult, FoundTest } from '../messages.ts';
import type { Journal } from '../worker/journal.ts';
import { PhaseClock } from '../worker/phase-clock.ts';
import { TimedPhase } from '../worker/timed-phase.ts';
import { timeline } from '../worker/timeline.ts';
import { identifyTests, tasksIn, testsIn } from './tasks.ts';
import { wasTimedOut } from './timeouts.ts';

export interface FileRunOptions {
  /** Absent when the suite runs in-process. */
  channel: Channel | undefined;
  limits: Limits;
  launcher: Launcher;
  journal: Journal;
  trust: Trust;
  usesChance(): boolean;
}

const TIMED_OUT = new Stopped('grader-fault', "Vitest's own timeout ended a test. Run `rubricon doctor`.");

type Hook = (...args: unknown[]) => unknown;

/** Follows Vitest through one run, and gives each wanted test its verdict. */
export class FileRun {
  readonly connection: Connection | undefined;
  random: () => number = Math.random;

  readonly #clock: PhaseClock;
  readonly #verdicts = new Map<string, Verdict>();
  readonly #loadSites = new Set<number>();
  readonly #imported = new Set<string>();
  readonly #required = new Set<string>();
  /** Names that the suite took from a required file which lacks them, with that file. */
  readonly #unexported = new Map<string, string>();
  #refusal: string | undefined;
  #found = new Map<RunnerTestCase, FoundTest>();
  #phase: TimedPhase;
  #test: RunnerTestCase | undefined;
  #suite: RunnerTestSuite | undefined;
  #collectFailure: Verdict | undefined;
  #isLoading = false;
  #hasLeftFile = false;
  #isOver = false;
  /** Once the stop has been charged to some test, the others are left for the next sandbox. */
  #isStopCharged = false;

  constructor(
    readonly order: FileOrder,
    private readonly options: FileRunOptions,
  ) {
    options.journal.clear();
    timeline.restart();
    this.connection = options.channel && new Connection(options.channel, options.trust, order.pinned ?? []);
    this.#clock = new PhaseClock(this.connection, options.launcher);
    this.#phase = this.#begin(order.suite, options.limits.testSeconds);
  }

  /** Waits for Vitest to end the run, or gives up on it soon after the sandbox has stopped. */
  async finish(vitestRun: Promise<void>): Promise<FileResult> {
    const abandoned = this.connection?.whenStopped.then(
      () => new Promise((done) => realTimeout(done, 2000).unref()),
    );
    try {
      await (abandoned ? Promise.race([vitestRun, abandoned]) : vitestRun).catch((error: unknown) => {
        // After the last test Vitest restores its spies, which a submission's object may refuse.
        if (!this.#hasLeftFile) throw error;
      });
      this.#endPhase();
      if (this.#found.size === 0) this.#failCollection(undefined);
      return {
        missedChanges: this.#audit(),
        refusal: this.#refusal,
        loadedWork: this.#imported.size + this.#required.size > 0,
        usesChance: this.options.usesChance(),
        verdicts: [...this.#verdicts],
        found: this.order.wanted ? [] : [...this.#found.values()],
        collectFailure: this.#collectFailure,
        loadSites: [...this.#loadSites],
        exports: this.connection?.exports,
        stopped: this.connection?.channel.stopped !== undefined,
        madeCalls: (this.connection?.callCount ?? 0) > 0,
        seconds: this.#clock.seconds,
      };
    } finally {
      this.#isOver = true;
      this.#clock.close();
      this.connection?.close();
    }
  }

  async standIn(path: string, query: string, exports: object): Promise<void> {
    const connection = this.connection as Connection;
    // Vitest evaluates a module twice only after `vi.resetModules()`.
    if (this.#imported.has(path + query)) {
      this.#imported.clear();
      connection.resetModules([]);
    }
    this.#imported.add(path + query);
    this.#isLoading = true;
    await bindExports(connection, { path, query }, exports, (name) => this.#phase.noteMissing(path, name));
    this.#isLoading = false;
  }

  require(path: string, stillCached: string[]): unknown {
    const connection = this.connection as Connection;
    // Node loads a file twice only after the suite has taken it out of `require.cache`.
    if (this.#required.has(path)) connection.resetModules(stillCached);
    this.#required.add(path);
    this.#isLoading = true;
    const exports = requireExports(connection, path, (name) => this.#unexported.set(name, path));
    this.#isLoading = false;
    return exports;
  }

  /** The suite cannot catch this and go on: the sandbox stops, and the result says why. */
  refuse(what: string, place: string = this.order.suite): never {
    this.#refusal ??= `${place} ${what}`;
    const stopped = new Stopped('grader-fault', this.#refusal);
    this.connection?.channel.stop(stopped);
    throw stopped;
  }

  print(text: string): void {
    if (!this.#isOver) this.connection?.channel.print(text);
  }

  guard(work: () => unknown): Promise<unknown> {
    return this.#phase.guard(work);
  }

  collected(file: RunnerTestFile): void {
    const [error] = file.result?.errors ?? [];
    this.#clock.stop();
    if (error || this.#isStopped()) {
      this.#failCollection(error);
      file.mode = 'skip';
      return;
    }
    this.#found = identifyTests(file, this.order.suite);
    const toRun = this.order.wanted && new Set([...this.order.wanted, ...(this.order.warmUp ?? [])]);
    for (const [test, { id }] of this.#found) if (toRun && !toRun.has(id)) test.mode = 'skip';
    for (const task of [file, ...tasksIn(file)]) {
      // One sandbox and one clock serve one test at a time, in the same order for everyone.
      Object.assign(task, { concurrent: false, shuffle: false });
      if (task.type === 'suite') this.#prepareSuite(task);
    }
    this.#between();
  }

  enterSuite(suite: RunnerTestSuite): void {
    if (this.#mustHalt()) suite.mode = 'skip';
    this.#suite = suite;
  }

  leaveSuite(suite: RunnerTestSuite): void {
    // Vitest skips the tests of a suite whose `beforeAll` failed, and they fail with it.
    const isCut = this.#isStopped() && !this.#isStopCharged;
    if (!this.#isOver && suite.mode !== 'skip' && (isCut || this.#phase.hasFailed())) {
      const verdict = this.#phase.failedVerdict(suite.result?.errors?.[0]);
      if (!this.#isStopCharged) for (const id of this.#unfinishedIn(suite)) this.#give(id, verdict);
      this.#isStopCharged = this.#isStopped();
      this.#between();
    }
    this.#suite = suite.suite ?? suite.file;
    this.#hasLeftFile = suite === suite.file;
  }

  beginTest(test: RunnerTestCase): void {
    if (this.#isOver) test.mode = 'skip';
    if (test.mode !== 'run' && test.mode !== 'queued') return;
    this.#endPhase();
    if (this.#mustHalt()) {
      test.mode = 'skip';
      return;
    }
    const { id, timeoutSeconds } = this.#found.get(test) as FoundTest;
    this.#test = test;
    this.options.journal.add({ running: [id] });
    this.connection?.trace.beginTest();
    // A suite's own timeout may raise the limit, but not lower it: it was meant for the wall clock.
    this.#phase = this.#begin(id, Math.max(this.options.limits.testSeconds, timeoutSeconds));
  }

  endTest(test: RunnerTestCase): void {
    if (this.#test !== test || this.#isOver) return;
    this.connection?.checkBuiltins();
    this.#clock.stop();
    if (test.result?.state === 'fail' && wasTimedOut(test)) this.connection?.channel.stop(TIMED_OUT);
    const hasPassed = test.result?.state === 'pass' && !this.#isStopped();
    const verdict = hasPassed
      ? this.#phase.passedVerdict()
      : this.#phase.failedVerdict(test.result?.errors?.[0]);
    this.#give((this.#found.get(test) as FoundTest).id, verdict);
    this.#isStopCharged = this.#isStopped();
    this.#between();
  }

  #begin(name: string, cpuSeconds: number): TimedPhase {
    const seed = seedFrom(name);
    this.random = seededRandom(~seed);
    this.connection?.reseed(seed);
    this.#clock.start(cpuSeconds);
    return new TimedPhase(this.connection, this.#unexported);
  }

  #between(): void {
    this.#endPhase();
    this.#phase = this.#begin(this.#suite?.name ?? '', this.options.limits.testSeconds);
  }

  #endPhase(): void {
    this.#clock.stop();
    if (!this.#test) for (const site of this.connection?.channel.ranSites ?? []) this.#loadSites.add(site);
    this.#test = undefined;
    this.connection?.trace.endTest();
  }

  #prepareSuite(suite: RunnerTestSuite): void {
    if (testsIn(suite).every(({ mode }) => mode !== 'run' && mode !== 'queued')) suite.mode = 'skip';
    const hooks = TestRunner.getSuiteHooks(suite);
    for (const name of ['beforeAll', 'afterAll', 'beforeEach', 'afterEach'] as const) {
      const list = hooks[name] as Hook[];
      list.forEach((hook, index) => {
        const guarded: Hook = (...args) => {
          if (name === 'beforeAll') this.options.journal.add({ running: this.#unfinishedIn(suite) });
          return this.guard(() => hook(...args));
        };
        list[index] = Object.assign(guarded, hook);
      });
    }
  }

  #failCollection(processedError: unknown): void {
    if (this.#collectFailure || !(processedError || this.#isStopped())) return;
    const verdict = this.#phase.failedVerdict(processedError);
    if (verdict.failure && this.#isLoading) verdict.failure.whileLoading = true;
    this.#collectFailure = verdict;
    this.#isStopCharged = true;
    for (const id of this.order.wanted ?? []) this.#verdicts.set(id, verdict);
  }

  #unfinishedIn(suite: RunnerTestSuite): string[] {
    const ids = testsIn(suite).flatMap((test) => this.#found.get(test)?.id ?? []);
    return ids.filter((id) => !this.#verdicts.has(id) && (this.order.wanted?.includes(id) ?? true));
  }

  #give(id: string, verdict: Verdict): void {
    this.#verdicts.set(id, verdict);
    this.options.journal.add({ id, verdict });
  }

  /** Lists the missed changes, and ends a sandbox that the next suite would not find as good as new. */
  #audit(): number[] {
    const { connection } = this;
    this.#clock.start(this.options.limits.testSeconds);
    try {
      const missed = connection?.missedChanges() ?? [];
      if (connection?.hasChangedRealm())
        connection.channel.stop(new Stopped('crash', 'The suite has ended.'));
      return missed;
    } catch {
      // The audit itself stopped the sandbox, which the result reports.
      return [];
    }
  }

  #isStopped(): boolean {
    return this.connection?.channel.stopped !== undefined;
  }

  #mustHalt(): boolean {
    return this.#isOver || this.#isStopped() || this.#clock.seconds >= this.order.secondsLeft;
  }
}
