import { isDeepStrictEqual } from 'node:util';
import { type RunnerTestCase, type RunnerTestFile, type RunnerTestSuite, TestRunner } from 'vitest';
import type { Channel } from '../../bridge/channel.ts';
import { Connection } from '../../bridge/connection.ts';
import { bindExports, requireExports } from '../../bridge/exports.ts';
import type { Trust } from '../../bridge/host-objects.ts';
import { Stopped } from '../../bridge/stop.ts';
import type { Limits } from '../../model/limits.ts';
import type { Program } from '../../model/program.ts';
import type { Verdict } from '../../model/run.ts';
import { seededRandom, seedFrom } from '../../protocol/random.ts';
import { realTimeout } from '../../protocol/timers.ts';
import type { Launcher } from '../../sandbox/types.ts';
import type { AuthoredFile } from '../authored-files.ts';
import { shareWith } from '../files/exchange.ts';
import type { SharedFiles } from '../files/shared-files.ts';
import type { FileOrder, FileResult, FoundTest } from '../messages.ts';
import { Programs } from '../programs/programs.ts';
import type { Servers } from '../servers/servers.ts';
import type { Journal } from '../worker/journal.ts';
import { PhaseClock } from '../worker/phase-clock.ts';
import { type Scene, TimedPhase } from '../worker/timed-phase.ts';
import { timeline } from '../worker/timeline.ts';
import { vitestMocks } from './mocks.ts';
import { identifyTests, isSubtestOf, subtestOf, tasksIn, testsIn, withParents } from './tasks.ts';
import { wasTimedOut } from './timeouts.ts';

export interface FileRunOptions {
  /** Absent when the suite runs in-process. */
  channel: Channel | undefined;
  program: Program;
  authored: AuthoredFile[];
  files: SharedFiles;
  limits: Limits;
  launcher: Launcher;
  journal: Journal;
  trust: Trust;
  runSkipped: boolean;
  usesChance(): boolean;
}

const TIMED_OUT = new Stopped('grader-fault', "Vitest's own timeout ended a test. Run `rubricon doctor`.");

type Hook = (...args: unknown[]) => unknown;

/** Follows Vitest through one run, and gives each wanted test its verdict. */
export class FileRun {
  readonly connection: Connection | undefined;
  readonly programs: Programs;
  servers: Servers | undefined;
  /** The modules that the suite has replaced through `require`, by `mockKey`. */
  readonly mocks = new Map<string, () => unknown>();
  readonly scenes: Scene[] = [];
  /** What an import means in this suite, if that is not what Node would load. */
  packageFor: (specifier: string) => object | undefined = () => undefined;
  /** What the suite gets for importing its runner. */
  runnerModule: object | undefined;
  file: RunnerTestFile | undefined;
  random: () => number = Math.random;

  readonly #clock: PhaseClock;
  readonly #verdicts = new Map<string, Verdict>();
  readonly #loadSites = new Set<number>();
  readonly #phaseSeconds = new Map<string, number>();
  #phaseStart: { name: string; seconds: number } | undefined;
  readonly #imported = new Set<string>();
  readonly #importing = new Set<string>();
  readonly #undoings: (() => void)[] = [];
  readonly #subtests: FoundTest[] = [];
  /** The wanted tests, the warm-up, and the tests that declare any of those. Undefined for all. */
  readonly #toRun: Set<string> | undefined;
  #running: FoundTest | undefined;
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
  #hasFailedEnough = false;
  /** Once the stop has been charged to some test, the others are left for the next sandbox. */
  #isStopCharged = false;

  constructor(
    readonly order: FileOrder,
    private readonly options: FileRunOptions,
  ) {
    options.journal.clear();
    this.#toRun = order.wanted && new Set([...order.wanted, ...(order.warmUp ?? [])].flatMap(withParents));
    timeline.restart();
    if (options.channel) shareWith(options.channel, options.files);
    this.connection = options.channel && new Connection(options.channel, options.trust, order.pinned ?? []);
    this.programs = new Programs({ ...options, connection: this.connection });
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
      this.#timePhase('');
      if (this.#found.size === 0) this.#failCollection(undefined);
      return {
        missedChanges: this.#audit(),
        refusal: this.#refusal,
        loadedWork:
          this.#imported.size + this.#required.size > 0 ||
          this.programs.isUsed ||
          this.options.files.texts?.isUsed === true,
        usesChance: this.options.usesChance(),
        verdicts: [...this.#verdicts],
        found: this.order.wanted ? [] : this.#listTests(),
        collectFailure: this.#collectFailure,
        loadSites: [...this.#loadSites],
        exports: this.connection?.exports,
        stopped: this.connection?.channel.stopped !== undefined,
        gaveInputs: Boolean(
          this.connection?.callCount || this.connection?.hasLoadedWithMocks || this.options.files.isUsed,
        ),
        seconds: this.#seconds(),
        phaseSeconds: this.#phaseSeconds,
      };
    } finally {
      this.#isOver = true;
      for (const undo of this.#undoings) undo();
      this.programs.close();
      this.options.files.close();
      this.#clock.close();
      this.connection?.close();
    }
  }

  async standIn(
    { path, query, isOriginal }: { path: string; query: string; isOriginal: boolean },
    exports: object,
  ): Promise<void> {
    const connection = this.connection as Connection;
    const key = `${path}${query} ${isOriginal}`;
    // Vitest evaluates a module twice only after `vi.resetModules()`.
    if (this.#imported.has(key)) {
      this.#imported.clear();
      connection.resetModules([]);
    }
    this.#imported.add(key);
    this.#importing.add(path);
    const mocks = await vitestMocks(this.#importing).finally(() => this.#importing.delete(path));
    connection.mockModules(
      new Map([...this.mocks, ...[...mocks].map(([name, made]) => [name, () => made] as const)]),
    );
    this.#isLoading = true;
    await bindExports(connection, { path, query }, exports, (name) => this.#phase.noteMissing(path, name));
    this.#isLoading = false;
  }

  require(path: string, stillCached: string[]): unknown {
    const connection = this.connection as Connection;
    // Node loads a file twice only after the suite has taken it out of `require.cache`.
    if (this.#required.has(path)) connection.resetModules(stillCached);
    this.#required.add(path);
    connection.mockModules(new Map(this.mocks));
    const wasLoading = this.#isLoading;
    this.#isLoading = true;
    const exports = requireExports(connection, path, (name) => this.#unexported.set(name, path));
    this.#isLoading = wasLoading;
    return exports;
  }

  /** Whether the body of the group with these titles must not run, since all of its tests are hidden. */
  isWithheld(titles: string[], isTagged = false): boolean {
    const { publicOnly, withheld = [] } = this.order;
    return (publicOnly && isTagged) || withheld.some((group) => isDeepStrictEqual(group, titles));
  }

  /** Undoes something of the suite's once the run is over, however it ends. */
  onEnd(undo: () => void): void {
    this.#undoings.push(undo);
  }

  /** Runs a test that another test declares as it runs, and gives it a verdict of its own. False if it failed. */
  async subtest(title: string, body: () => unknown): Promise<boolean> {
    const parent = this.#running as FoundTest;
    const found = subtestOf(parent, title, this.#subtests);
    this.#subtests.push(found);
    if (!this.#isToRun(found.id) || this.#mustHalt()) return true;
    const parentPhase = this.#phase;
    this.#beginTimed(found);
    const hasPassed = await this.guard(body).then(
      () => true,
      () => false,
    );
    this.#giveVerdict(found.id, hasPassed, undefined);
    this.#beginTimed(parent);
    this.#phase = parentPhase.resume();
    return this.#verdicts.get(found.id)?.outcome === 'passed';
  }

  /** The suite cannot catch this and go on: the sandbox stops, and the result says why. */
  refuse(what: string, place: string = this.order.suite): never {
    this.#refusal ??= `${place} ${what}`;
    const stopped = new Stopped('grader-fault', this.#refusal);
    this.connection?.channel.stop(stopped);
    throw stopped;
  }

  /** The student's text for one of the files that a page is made of. */
  readText(path: string): string | undefined {
    return this.options.files.texts?.read(path);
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
    this.file = file;
    for (const task of this.options.runSkipped ? [file, ...tasksIn(file)] : [])
      if (task.mode === 'skip') task.mode = 'run';
    this.#found = identifyTests(file, this.order.suite);
    for (const [test, { id }] of this.#found) if (!this.#isToRun(id)) test.mode = 'skip';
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
      const verdict = this.#failedVerdict(suite.result?.errors?.[0]);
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
    this.#test = test;
    this.connection?.trace.beginTest();
    this.options.files.beginTest();
    for (const scene of this.scenes) scene.beginTest();
    this.#beginTimed(this.#found.get(test) as FoundTest);
  }

  endTest(test: RunnerTestCase): void {
    if (this.#test !== test || this.#isOver) return;
    if (test.result?.state === 'fail' && wasTimedOut(test)) this.connection?.channel.stop(TIMED_OUT);
    const { id } = this.#found.get(test) as FoundTest;
    this.options.files.endTest();
    const wasStopCharged = this.#isStopCharged;
    const verdict = this.#giveVerdict(id, test.result?.state === 'pass', test.result?.errors?.[0]);
    // Subtests that were never reached fail with their parent, unless a new sandbox will reach them.
    const unreached = (this.order.wanted ?? []).filter(
      (one) => isSubtestOf(id, one) && !this.#verdicts.has(one),
    );
    if (verdict.outcome !== 'passed' && !wasStopCharged)
      for (const one of unreached) this.#give(one, verdict);
    this.#between();
  }

  #listTests(): FoundTest[] {
    return [...this.#found].flatMap(([test, found]) => [
      // Vitest calls a test pending once it has skipped itself.
      test.result && 'pending' in test.result ? { ...found, mode: 'skip' } : found,
      ...this.#subtests.filter(({ id }) => isSubtestOf(found.id, id)),
    ]);
  }

  #isToRun(id: string): boolean {
    return this.#toRun === undefined || this.#toRun.has(id);
  }

  #beginTimed(test: FoundTest): void {
    this.#running = test;
    this.options.journal.add({ running: [test.id] });
    // A suite's own timeout may raise the limit, but not lower it: it was meant for the wall clock.
    this.#phase = this.#begin(test.id, Math.max(this.options.limits.testSeconds, test.timeoutSeconds));
  }

  #giveVerdict(id: string, hasPassed: boolean, processedError: unknown): Verdict {
    this.connection?.checkBuiltins();
    this.#clock.stop();
    const verdict =
      hasPassed && !this.#isStopped() ? this.#phase.passedVerdict() : this.#failedVerdict(processedError);
    this.#give(id, verdict);
    this.#isStopCharged = this.#isStopped();
    return verdict;
  }

  #failedVerdict(processedError: unknown): Verdict {
    const verdict = this.programs.explain(this.#phase.failedVerdict(processedError));
    return this.servers?.explain(verdict) ?? verdict;
  }

  #begin(name: string, usualSeconds: number): TimedPhase {
    const cpuSeconds = Math.min(usualSeconds, this.order.shortcuts?.limits.get(name) ?? usualSeconds);
    const seed = seedFrom(name);
    this.random = seededRandom(~seed);
    this.connection?.reseed(seed);
    this.#clock.start(cpuSeconds);
    this.programs.beginPhase(cpuSeconds, seed);
    this.servers?.beginPhase();
    this.#timePhase(name);
    return new TimedPhase(this.connection, this.#unexported, this.scenes);
  }

  /** Notes how long the last phase took, as the one with this name begins. */
  #timePhase(name: string): void {
    const [last, seconds] = [this.#phaseStart, this.#seconds()];
    if (last)
      this.#phaseSeconds.set(
        last.name,
        Math.max(seconds - last.seconds, this.#phaseSeconds.get(last.name) ?? 0),
      );
    this.#phaseStart = { name, seconds };
  }

  #seconds(): number {
    return this.#clock.seconds + this.programs.seconds;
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
    const own = new Set(ids);
    const wanted = this.order.wanted?.filter((id) => own.has(withParents(id)[0] as string)) ?? ids;
    return wanted.filter((id) => !this.#verdicts.has(id));
  }

  #give(id: string, verdict: Verdict): void {
    this.#verdicts.set(id, verdict);
    this.options.journal.add({ id, verdict });
    if (verdict.outcome !== 'passed' && this.order.shortcuts?.stopAt.has(id)) this.#hasFailedEnough = true;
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
    return (
      this.#isOver || this.#isStopped() || this.#hasFailedEnough || this.#seconds() >= this.order.secondsLeft
    );
  }
}
