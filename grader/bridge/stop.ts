import type { Limits } from '../model/limits.ts';
import type { Notation } from '../model/notation.ts';
import type { Outcome } from '../model/run.ts';
import type { Stop } from '../sandbox/types.ts';
import { SUITE_NOTATION } from './trace/notation.ts';

/** Why a sandbox can run no more. Thrown into the suite by every later use of the submission. */
export class Stopped extends Error {
  override name = 'Stopped';

  constructor(
    readonly outcome: Exclude<Outcome, 'passed' | 'not-run'>,
    message: string,
  ) {
    super(message);
  }
}

export function explainStop(stop: Stop, limits: Limits, cpuSeconds: number): Stopped {
  switch (stop.reason) {
    case 'cpu-limit':
      return new Stopped(
        'timeout',
        `Your code was still running after ${cpuSeconds} s of computer time. Look for a loop that never ends.`,
      );
    case 'wall-limit':
      return new Stopped('timeout', 'Your code did not finish. Look for a loop or a wait that never ends.');
    case 'memory-limit':
      return outOfMemory(limits);
    case 'disk-limit':
      return new Stopped(
        'disk-limit',
        `Your code wrote more than ${limits.scratchMegabytes} MB of files, or too many.`,
      );
    case 'exited':
      return new Stopped('crash', 'Your code ended the whole program before the test was over.');
    case 'fault':
      return new Stopped('grader-fault', `The sandbox failed: ${stop.detail}`);
  }
}

export function outOfMemory(limits: Limits): Stopped {
  return new Stopped(
    'memory-limit',
    `Your code used more than ${limits.memoryMegabytes} MB of memory. Look for something that grows for ever.`,
  );
}

export function tooMuchOutput(limits: Limits): Stopped {
  return new Stopped(
    'output-limit',
    `Your code printed more than ${limits.outputMegabytes} MB. Look for a loop that prints and never ends.`,
  );
}

export function tooLargeReply(limits: Limits): Stopped {
  return new Stopped(
    'reply-limit',
    `Your code handed the test more data than it may (${limits.replyMegabytes} MB at a time).`,
  );
}

export function calledExit(code: string, { stops }: Notation): Stopped {
  return new Stopped('crash', stops.exited(code.slice(0, 20)));
}

export function neverSettled(wantsInput: boolean, { stops }: Notation = SUITE_NOTATION): Stopped {
  return new Stopped(
    'timeout',
    wantsInput
      ? 'Your code waited for keyboard input, but nobody types while it is being graded.'
      : stops.neverAnswered,
  );
}

export function brokeProtocol({ stops }: Notation = SUITE_NOTATION): Stopped {
  return new Stopped('crash', stops.brokeLink);
}

export function diskShort(limits: Limits): Stopped {
  return new Stopped(
    'grader-fault',
    `This machine's temporary disk has no room for the ${limits.scratchMegabytes} MB that a submission may write. Free some space, or set TMPDIR to another disk, and grade again.`,
  );
}
