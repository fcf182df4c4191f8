import { fork } from 'node:child_process';
import { displayPath, runtimeFile } from '../../../support/paths.ts';
import type { LintReport, LintRequest } from './linter-process.ts';

const TIMEOUT_SECONDS = 120;
const HEAP_MEGABYTES = 1024;

/** Rejects if ESLint fails, crashes or runs out of time, since none of those says that the code is wrong. */
export function runEslint(request: LintRequest): Promise<LintReport> {
  const child = fork(runtimeFile('linter.js'), {
    cwd: request.root,
    stdio: 'ignore',
    env: {},
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
    timeout: TIMEOUT_SECONDS * 1000,
    killSignal: 'SIGKILL',
  });
  return new Promise<LintReport>((resolve, reject) => {
    const fail = (why: string): void =>
      reject(new Error(`ESLint failed with ${displayPath(request.config)}: ${why.trim().split('\n')[0]}`));
    child.on('message', (reply: LintReport | { fault: string }) =>
      'fault' in reply ? fail(reply.fault) : resolve(reply),
    );
    child.on('error', ({ message }) => fail(message));
    child.on('close', () => fail(`it crashed, or needed over ${TIMEOUT_SECONDS} s or ${HEAP_MEGABYTES} MB`));
    child.send(request);
  }).finally(() => child.kill('SIGKILL'));
}
