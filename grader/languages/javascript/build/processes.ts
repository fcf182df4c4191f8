// A hostile file can hang or crash a compiler, so compilers run in two long-lived processes under one
// supervisor: esbuild's own, and `parser-process.ts`. Each starts on first use and ends when this one does.
import { stop } from 'esbuild';
import type { ResultPromise } from 'execa';
import { runtimeFile } from '../../../support/paths.ts';
import type { ParserRequest } from './parser-process.ts';
import { supervisor } from './supervisor.ts';

const DEADLINE_MS = 10_000;
const OPTIONS = {
  stdio: 'ignore',
  ipc: true,
  buffer: false,
  reject: false,
  extendEnv: false,
  nodeOptions: [],
} as const;

let parser: ResultPromise<typeof OPTIONS> | undefined;

export const supervised = supervisor(async () => {
  parser?.kill('SIGKILL');
  parser = undefined;
  await stop();
}, DEADLINE_MS);

/** Call it only within `supervised`. It rejects if the process ends before it answers. */
export async function askParser<Reply>(request: ParserRequest): Promise<Reply> {
  const { execaNode } = await import('execa');
  parser ??= execaNode(runtimeFile('parser.js'), OPTIONS);
  // An idle parser must not keep this process alive. The deadline does that while a reply is awaited.
  parser.unref();
  parser.channel?.unref();
  const [reply] = await Promise.all([parser.getOneMessage(), parser.sendMessage(request)]);
  return JSON.parse(String(reply));
}
