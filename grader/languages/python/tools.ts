// One long-lived CPython parses and compiles for the whole class. It runs tools/main.py, and never a student's code.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { runtimeFile } from '../../support/paths.ts';
import { type Stopwatch, supervisor } from '../supervisor.ts';
import { pythonRuntime } from './runtime.ts';

/** Of CPU time. The compiler needs a hundredth of a second for an honest file. */
const SECONDS = { compile: 2, instrument: 10, signatures: 10, structure: 10, outline: 3, version: 2 };
/** Only a busy or suspended machine gets this far. */
const DEADLINE_MS = 60_000;
/** The ends that a request can bring upon the process: its CPU limit, its stack and its memory. */
const OVERLOADS = new Set(['SIGPROF', 'SIGSEGV', 'SIGBUS', 'SIGABRT']);
const LAST_WORDS = 1000;

/** It has neither if the request was too much for the tool. */
interface Reply {
  answer?: unknown;
  fault?: string;
}

interface Tools {
  child: ChildProcessByStdio<Writable, Readable, Readable>;
  ask(request: string): Promise<Reply>;
}

let running: Tools | undefined;

const supervised = supervisor(async () => {
  running?.child.kill('SIGKILL');
  running = undefined;
}, DEADLINE_MS);

/** Undefined if the input is too much for the tool. Any other failure rejects, and so costs no points. */
export async function askTool<Answer>(
  tool: keyof typeof SECONDS,
  input: object,
  stopwatch: Stopwatch = { milliseconds: 0 },
): Promise<Answer | undefined> {
  const { program } = pythonRuntime();
  const send = (request: string): Promise<Reply> => {
    running ??= startTools(program);
    return running.ask(
      request || JSON.stringify({ tool: 'compile', seconds: 0, input: { path: '', text: '' } }),
    );
  };
  const reply = await supervised(send, JSON.stringify({ tool, seconds: SECONDS[tool], input }), stopwatch);
  if (reply?.fault) throw new Error(`The grader's Python tools failed: ${reply.fault}`);
  return (reply?.answer ?? undefined) as Answer | undefined;
}

function startTools(program: string): Tools {
  const args = ['-I', '-S', '-B', runtimeFile('python-tools.zip')];
  const child = spawn(program, args, { env: {}, cwd: '/', windowsHide: true });
  let waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  let said = '';
  const tools: Tools = {
    child,
    ask: (request) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        child.stdin.write(`${request}\n`);
      }),
  };
  const end = (cause: string): void => {
    if (running === tools) running = undefined;
    // The supervisor tries a rejected request again, and blames the input only if an empty one does no harm.
    if (OVERLOADS.has(cause)) waiting?.reject(new Error(`Python ended with ${cause}.`));
    else waiting?.resolve({ fault: `Python ended with ${cause}. ${said}`.trim() });
  };
  createInterface({ input: child.stdout }).on('line', (line) => waiting?.resolve(readReply(line)));
  child.stderr.setEncoding('utf8').on('data', (text) => {
    said = (said + text).slice(-LAST_WORDS);
  });
  child.on('error', ({ message }) => end(message));
  child.on('close', (code, signal) => end(signal ?? `exit code ${code}`));
  // A broken pipe shows itself as the process's end.
  child.stdin.on('error', () => {});
  // Idle tools must not keep this process alive. The deadline does that while a reply is awaited.
  child.unref();
  for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
  return tools;
}

function readReply(line: string): Reply {
  try {
    return JSON.parse(line);
  } catch {
    return { fault: `Python wrote ${JSON.stringify(line.slice(0, LAST_WORDS))} in place of an answer.` };
  }
}
