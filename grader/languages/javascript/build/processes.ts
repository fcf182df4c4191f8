// A hostile file can hang or crash a compiler, so compilers run in two long-lived processes under one
// supervisor: esbuild's own, and `parser-process.ts`. Each starts on first use and ends when this one does.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { stop } from 'esbuild';
import { runtimeFile } from '../../../support/paths.ts';
import { supervisor } from '../../supervisor.ts';
import type { ParserRequest } from './parser-process.ts';

const DEADLINE_MS = 10_000;

let parser: ChildProcess | undefined;

export const supervised = supervisor(async () => {
  parser?.kill('SIGKILL');
  parser = undefined;
  await stop();
}, DEADLINE_MS);

/** Call it only within `supervised`. It rejects if the process ends before it answers. */
export async function askParser<Reply>(request: ParserRequest): Promise<Reply> {
  parser ??= startParser();
  const answered = new AbortController();
  const { signal } = answered;
  try {
    const ended = once(parser, 'exit', { signal }).then(([code, cause]) => {
      throw new Error(`The parser ended with ${cause ?? `exit code ${code}`}`);
    });
    const reply = once(parser, 'message', { signal });
    parser.send(request);
    const [json] = await Promise.race([reply, ended]);
    return JSON.parse(json);
  } finally {
    answered.abort();
  }
}

/** Uses `fork`, because loading execa takes longer than starting the process. */
function startParser(): ChildProcess {
  const child = fork(runtimeFile('parser.js'), { stdio: 'ignore', env: {}, execArgv: [] });
  // An error between requests shows itself in the next one.
  child.on('error', () => {});
  // An idle parser must not keep this process alive. The deadline does that while a reply is awaited.
  child.unref();
  child.channel?.unref();
  return child;
}
