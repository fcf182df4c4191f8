// One run of a student's tests on one implementation: passes the bridge's messages between their two sandboxes.
import { createHash } from 'node:crypto';
import { Channel } from '../bridge/channel.ts';
import { brokeProtocol, Stopped } from '../bridge/stop.ts';
import type { Program } from '../model/program.ts';
import { expectList, expectText } from '../protocol/data-kinds.ts';
import type { GuestMessage, HostMessage } from '../protocol/messages.ts';
import { createLauncher } from '../sandbox/caller/launcher.ts';
import type { Launcher } from '../sandbox/types.ts';
import { WALL_SECONDS_PER_CPU_SECOND } from '../sandbox/watchdog.ts';
import { runtimeFile } from '../support/paths.ts';
import type { BenchSetup, RunOrder } from './messages.ts';

const MOST_TESTS = 2000;
const LONGEST = { title: 300, message: 1000, stack: 4000 };
const ID = /^(?:\d{1,5}\.){1,50}$/;

/** CPU time for one test, in each sandbox. */
export interface Seconds {
  tests: number;
  implementation: number;
}

export interface Run {
  titles: Map<string, string>;
  passes: Set<string>;
  failures: Map<string, Failure>;
  /** A hash of all that the implementation said, and the same after each of its messages. */
  answers: string;
  answersSoFar: Set<string>;
  /** The plan's skipped ids, as one text. */
  skipped: string;
  isStopped: boolean;
  missedChanges: boolean;
  slowest: Seconds;
  seconds: number;
}

interface Failure {
  message: string;
  stack?: string;
  /** The hash of what the implementation had said by then. */
  answers: string;
  isStop?: boolean;
  /** It was the implementation that passed a limit. */
  isImplementations?: boolean;
}

export type RunTests = (tests: Program, order: RunOrder, allowed: Seconds, secondsLeft: number) => Run;

export function openRelay(setup: BenchSetup): { run: RunTests; endTrial(): void; close(): void } {
  const launcherOf = (name: string, spare: boolean): Launcher =>
    createLauncher({ ...setup, script: runtimeFile(name), spare });
  const launchers = {
    tests: launcherOf('student-tests.cjs', true),
    held: launcherOf('implementation.cjs', false),
  };
  /** One sandbox holds a student's implementations in turn, for as long as none leaves a trace in it. */
  let held: { channel: Channel; packages: string | undefined } | undefined;
  const release = (): void => void held?.channel.stop(new Stopped('crash', 'It is no longer needed.'));

  return {
    run(program, order, allowed, secondsLeft) {
      const { packages } = order.implementation.program;
      if (!held || held.channel.stopped || held.packages !== packages?.code) {
        release();
        const channel = new Channel(launchers.held.launch(), setup.limits, { modules: {}, packages });
        held = { channel, packages: packages?.code };
      }
      const tests = new Channel(launchers.tests.launch(), setup.limits, program);
      try {
        return converse({ tests, implementation: held.channel }, order, allowed, secondsLeft);
      } finally {
        tests.stop(new Stopped('crash', 'The run is over.'));
      }
    },
    endTrial: release,
    close() {
      launchers.tests.close();
      launchers.held.close();
    },
  };
}

function converse(
  channels: Record<keyof Seconds, Channel>,
  order: RunOrder,
  allowed: Seconds,
  secondsLeft: number,
): Run {
  const { tests, implementation } = channels;
  const run: Run = {
    ...{ titles: new Map(), passes: new Set(), failures: new Map(), answers: '', answersSoFar: new Set() },
    ...{ skipped: order.plan.skipped.join(), isStopped: false, missedChanges: false },
    ...{ slowest: { tests: 0, implementation: 0 }, seconds: 0 },
  };
  let running = '0.';
  try {
    restartClocks();
    const { packages: _, ...program } = order.implementation.program;
    const sent = { ...order, implementation: { ...order.implementation, program } };
    implementation.send({ type: 'run', values: [JSON.stringify(sent)] });
    let message = implementation.receive();
    for (; message.type !== 'ready'; message = implementation.receive()) {
      noteAnswer(message as HostMessage);
      tests.send(message as HostMessage);
      implementation.send(nextFromTests() as HostMessage);
    }
    restartClocks();
    const [missedChanges, isSpoiled] = message.values;
    run.missedChanges = missedChanges === true;
    if (isSpoiled) implementation.stop(new Stopped('crash', 'It has left a trace.'));
  } catch (error) {
    if (!(error instanceof Stopped) || error.outcome === 'grader-fault') throw error;
    const isImplementations = error === implementation.stopped && error.outcome !== 'crash';
    // A stop that could not be placed must not let the tests run again as they were.
    const id = order.plan.skipped.some((one) => running.startsWith(one))
      ? running.replace(/\..*/, '.')
      : running;
    run.failures.set(id, { message: error.message, answers: run.answers, isStop: true, isImplementations });
    run.isStopped = true;
    run.seconds += error.outcome === 'timeout' ? allowed.tests : 0;
    implementation.stop(error);
  }
  return run;

  function noteAnswer({ type, values, headers, states, settled }: HostMessage): void {
    // How many turns a wait takes depends on the machine.
    if (type === 'reset' || (type === 'turn' && !settled && !states)) return;
    const said = JSON.stringify([run.answers, type, values, headers, states, settled]);
    run.answers = createHash('sha1').update(said).digest('base64');
    run.answersSoFar.add(run.answers);
  }

  function nextFromTests(): GuestMessage {
    for (;;) {
      const message = tests.receive();
      if (message.type !== 'output') return message;
      tests.guard(() => takeEvent(expectList(message.values).map((value) => expectText(value))));
      if (run.seconds > secondsLeft)
        throw new Error("The student's tests used up limits.submissionSeconds. Look at them, or raise it.");
    }
  }

  function takeEvent([type, id = '', text = '', stack = '']: string[]): void {
    if (type === 'stuck') throw new Stopped('crash', 'It waited for something that never happened.');
    if (!ID.test(id) || run.failures.size + run.passes.size > 4 * MOST_TESTS) throw brokeProtocol();
    if (type === 'found' && run.titles.size < MOST_TESTS) run.titles.set(id, text.slice(0, LONGEST.title));
    if (type === 'pass') run.passes.add(id);
    if (type === 'fail') {
      const failure = { message: text.slice(0, LONGEST.message), stack: stack.slice(-LONGEST.stack) };
      run.failures.set(id, { ...failure, answers: run.answers });
    }
    if (type !== 'enter' && type !== 'leave') return;
    restartClocks();
    running = (type === 'leave' && id.replace(/\d+\.$/, '')) || id;
  }

  function restartClocks(): void {
    // Each side sleeps while the other works.
    const wallSeconds = 10 + (allowed.tests + allowed.implementation) * WALL_SECONDS_PER_CPU_SECOND * 5;
    for (const side of ['tests', 'implementation'] as const) {
      const seconds = channels[side].stopClock();
      if (channels[side].stopped) throw channels[side].stopped;
      run.seconds += seconds;
      run.slowest[side] = Math.max(run.slowest[side], seconds);
      channels[side].startClock(allowed[side], wallSeconds);
    }
  }
}
