/*
 * Tries a student's own tests on correct and faulty implementations.
 *
 *   tests' sandbox  <->  relay (a trusted thread)  <->  implementation's sandbox
 *
 * The bridge is turned round: the implementation takes the host's end, where a suite would be, so the tests can
 * call it and cannot read it. It is confined too, since the student chooses its inputs.
 */
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { firstStudentFrame } from '../bridge/stack.ts';
import type { Assignment } from '../model/assignment.ts';
import type { TestBench } from '../model/student-tests.ts';
import type { Isolation } from '../sandbox/types.ts';
import { atExit } from '../support/exit.ts';
import { runtimeFile } from '../support/paths.ts';
import type { BenchSetup, RawTrial, TrialOrder } from './messages.ts';
import { prepareOrder } from './order.ts';

export function openTestBench(
  assignment: Assignment,
  { isolation, jobs = 1 }: { isolation: Isolation; jobs?: number },
): TestBench {
  const scratchRoot = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-'));
  const removeScratch = (): void => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
  const cancelRemoval = atExit(removeScratch);
  const workerData: BenchSetup = { isolation, limits: assignment.limits, scratchRoot };
  const limit = pLimit(jobs);
  const idle: Worker[] = [];

  async function askThread(order: TrialOrder): Promise<RawTrial> {
    const thread = idle.pop() ?? new Worker(runtimeFile('trial.js'), { workerData, execArgv: [] });
    thread.postMessage(order);
    // A thread that throws has ended, and is not put back.
    const [trial] = await once(thread, 'message');
    idle.push(thread);
    return trial;
  }

  return {
    async run(request) {
      const { order, build } = await prepareOrder(assignment, request);
      const trial = await limit(askThread, order);
      const dropped = trial.dropped.map(({ stack = '', ...test }) => {
        const module = order.program.modules[test.file];
        if (module && 'syntaxError' in module) return { ...test, ...module.syntaxError };
        const frame = firstStudentFrame(stack);
        const location = frame && build.locate(frame.file, frame.line, frame.column);
        return { ...test, ...(location && { location }) };
      });
      return { ...trial, dropped };
    },
    async close() {
      const ended = idle.splice(0).map((thread) => {
        thread.postMessage(null);
        return once(thread, 'exit');
      });
      await Promise.allSettled(ended);
      cancelRemoval();
      removeScratch();
    },
  };
}
