// The programs that one run of a suite starts. Each has a sandbox of its own, and they share their test's limits.
import { resolve } from 'node:path';
import { Channel } from '../../bridge/channel.ts';
import type { Connection } from '../../bridge/connection.ts';
import { explainStop, Stopped, tooMuchOutput } from '../../bridge/stop.ts';
import type { Limits } from '../../model/limits.ts';
import { type Program, SUBMISSION_ROOT } from '../../model/program.ts';
import type { Verdict } from '../../model/run.ts';
import type { ProgramStart } from '../../protocol/programs.ts';
import type { Launcher } from '../../sandbox/types.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { type AuthoredFile, authoredFinder } from '../authored-files.ts';
import { shareWith } from '../files/exchange.ts';
import { unredirected } from '../files/redirect.ts';
import type { SharedFiles } from '../files/shared-files.ts';
import { mostWaitSeconds } from '../worker/phase-clock.ts';
import { timeline } from '../worker/timeline.ts';
import { type Command, readCommand, type SpawnRequest } from './command.ts';
import { type ProgramHost, RunningProgram } from './running.ts';

const MOST_AT_ONCE = 16;
const SESSIONS_SHOWN = 3;
const WANTED_INPUT = 'Your program was still waiting for input when the test had no more to type.';

export interface ProgramsOptions {
  program: Program;
  authored: AuthoredFile[];
  limits: Limits;
  launcher: Launcher;
  files: SharedFiles;
  /** Absent when the suite runs in-process. */
  connection: Connection | undefined;
}

export class Programs {
  /** The CPU time of all programs so far, and the time that the suite has blocked while they waited. */
  seconds = 0;
  isUsed = false;
  /** Those that have run in this phase, the latest last. */
  readonly #recent = new Set<RunningProgram>();
  readonly #launched = new Set<RunningProgram>();
  #phase = { cpuSeconds: 0, seed: 0, used: 0, waited: 0, printed: 0 };
  #isOver = false;

  constructor(private readonly options: ProgramsOptions) {}

  beginPhase(cpuSeconds: number, seed: number): void {
    this.#phase = { cpuSeconds, seed, used: 0, waited: 0, printed: 0 };
    this.#recent.clear();
  }

  /** The command that a request amounts to, or else the words for why it is refused. */
  read(request: SpawnRequest): Command | string {
    return unredirected(() => readCommand(request, this.options.authored, this.options.files));
  }

  /** The sandbox starts at the program's first step. */
  prepare(command: Command): RunningProgram {
    this.isUsed = true;
    const program: RunningProgram = new RunningProgram(this.#withoutRoots(command.shown), {
      launch: () => this.#launch(command, program),
      timed: (...args) => this.#timed(...args),
      countOutput: (bytes) => {
        this.#phase.printed += bytes;
        if (this.#phase.printed > this.options.limits.outputMegabytes * MEGABYTE)
          throw tooMuchOutput(this.options.limits);
      },
      fail: (reason) => this.options.connection?.channel.stop(reason),
    });
    return program;
  }

  listeningOn(port: number): RunningProgram | undefined {
    return [...this.#launched].findLast(({ ports }) => ports.includes(port));
  }

  /** Lets time pass while the suite blocks on a program. False once the test has waited too long. */
  wait(milliseconds: number): boolean {
    timeline.pass(milliseconds);
    this.#phase.waited += milliseconds / 1000;
    const most = mostWaitSeconds(this.#phase.cpuSeconds);
    this.seconds += Math.min(milliseconds / 1000, most);
    if (this.#phase.waited <= most) return true;
    this.options.connection?.channel.stop(
      explainStop({ reason: 'wall-limit', detail: '' }, this.options.limits, 0),
    );
    return false;
  }

  /** Adds the phase's sessions to its failure. */
  explain(verdict: Verdict): Verdict {
    const recent = [...this.#recent];
    const last = recent.at(-1);
    if (!verdict.failure || !last) return verdict;
    const sessions = recent.slice(-SESSIONS_SHOWN).map((program) => program.session());
    const failure = { ...verdict.failure, message: this.#withoutRoots(verdict.failure.message), sessions };
    if (verdict.outcome === 'timeout' && last.wantsInput && !last.ending)
      return { ...verdict, failure: { ...failure, message: WANTED_INPUT } };
    if (verdict.outcome !== 'wrong-answer' || !last.crash) return { ...verdict, failure };
    const { isUncompiled, ...crash } = last.crash;
    const { errorName: _, ...rest } = failure;
    return { ...verdict, outcome: isUncompiled ? 'build-error' : 'crash', failure: { ...rest, ...crash } };
  }

  close(): void {
    this.#isOver = true;
    for (const program of this.#launched) program.abandon();
  }

  #launch(
    { path, args, cwd, environment }: Command,
    running: RunningProgram,
  ): ReturnType<ProgramHost['launch']> {
    const { launcher, limits, program, files, authored, connection } = this.options;
    if (connection?.channel.stopped) throw connection.channel.stopped;
    if (this.#isOver)
      throw new Stopped('grader-fault', 'The suite started a program after its tests were over.');
    for (const one of this.#launched) if (one.ending) this.#launched.delete(one);
    if (this.#launched.size >= MOST_AT_ONCE)
      throw new Stopped(
        'timeout',
        `${MOST_AT_ONCE} copies of your program were running at once, and none had ended.`,
      );
    this.#launched.add(running);

    const find = authoredFinder(authored);
    const named = args
      .map((word) => word.replace(/^--?[\w-]+=/, ''))
      .filter((word) => /^[^\0]{1,255}$/.test(word));
    unredirected(() => {
      for (const word of named) files.offer(resolve(cwd, word), (one) => find(one) !== undefined);
    });
    const seen = files.inSandbox(cwd);
    const start: ProgramStart = { path, args, cwd: seen, environment, epoch: timeline.dateNow() };
    const channel = new Channel(launcher.launch(), limits, program);
    const message = { type: 'run' as const, values: [JSON.stringify(start)], seed: this.#phase.seed++ };
    return { channel, start: message, release: shareWith(channel, files) };
  }

  #timed(program: RunningProgram, channel: Channel, work: () => void): void {
    const { connection, limits } = this.options;
    const phase = this.#phase;
    this.#recent.delete(program);
    this.#recent.add(program);
    // A program's step counts as a call: it is progress, and it may have carried a hidden input.
    if (connection) connection.callCount++;
    const overTime = explainStop({ reason: 'cpu-limit', detail: '' }, limits, phase.cpuSeconds);
    const left = phase.cpuSeconds - phase.used;
    if (left <= 0) throw overTime;
    channel.startClock(left, mostWaitSeconds(phase.cpuSeconds) + 5 + phase.cpuSeconds * 10);
    // The channel knows only what was left of the limit.
    const isOverTime = explainStop({ reason: 'cpu-limit', detail: '' }, limits, left).message;
    try {
      work();
    } catch (error) {
      throw error instanceof Stopped && error.message === isOverTime ? overTime : error;
    } finally {
      const seconds = channel.stopClock();
      phase.used += seconds;
      this.seconds += seconds;
      for (const site of channel.ranSites) connection?.channel.ranSites.add(site);
      // Fetching its files comes later, and must not be able to hang.
      channel.startClock(limits.testSeconds, mostWaitSeconds(limits.testSeconds));
    }
  }

  /** A student's report names files from the project's folder, and not by where they are on this machine. */
  #withoutRoots(text: string): string {
    const roots = [...this.options.files.folders.roots.map((root) => `${root}/`), SUBMISSION_ROOT];
    return roots.reduce((rest, root) => rest.replaceAll(root, ''), text.replaceAll(process.execPath, 'node'));
  }
}
