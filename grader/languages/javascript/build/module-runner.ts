import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Mapped } from './compiled.ts';

// Vite's parser is native code, and deep nesting overflows its stack and ends the process. So Vite
// runs in a child, started on first use, which ends when this process does.
const CHILD = `
  const vite = import(process.argv[1]);
  process.on('message', async ({ code, map }) => {
    const { moduleRunnerTransform } = await vite;
    const result = await moduleRunnerTransform(code, { ...JSON.parse(map), sources: ['module'] }, 'module', '');
    const { mappings, names } = result.map;
    process.send({ code: result.code, map: JSON.stringify({ version: 3, sources: ['module'], names, mappings }) });
  });
`;

let child: ChildProcess | undefined;

/** Rewrites an ES module for Vite's module runner. One call at a time; throws if the child fails. */
export async function toModuleRunner(module: Mapped): Promise<Mapped> {
  child ??= start();
  const finished = new AbortController();
  const { signal } = finished;
  try {
    const failure = once(child, 'exit', { signal }).then(([code, cause]) => {
      throw new Error(`Vite ended with ${cause ?? `exit code ${code}`}`);
    });
    const reply = once(child, 'message', { signal });
    child.send(module);
    const [result] = await Promise.race([reply, failure]);
    return result as Mapped;
  } finally {
    finished.abort();
  }
}

export function stopModuleRunner(): void {
  child?.kill('SIGKILL');
  child = undefined;
}

function start(): ChildProcess {
  const vite = pathToFileURL(createRequire(import.meta.url).resolve('vite')).href;
  const started = spawn(process.execPath, ['-e', CHILD, vite], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    env: {},
  });
  // An error between calls shows itself in the next one.
  started.on('error', () => {});
  started.unref();
  started.channel?.unref();
  return started;
}
