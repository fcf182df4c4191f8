// The thread that runs a game in the sandbox. It blocks on the bridge, so the terminal is the main thread's.

import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { Channel } from '../bridge/channel.ts';
import { Connection } from '../bridge/connection.ts';
import { bindExports } from '../bridge/exports.ts';
import { NO_MATCHERS } from '../bridge/steering.ts';
import { Stopped } from '../bridge/stop.ts';
import { notationOf } from '../languages/notation.ts';
import { createLauncher } from '../sandbox/caller/launcher.ts';
import type { PlayerData, PlayerRequest } from './requests.ts';

const { program, runner, seed, args, isolation, script, limits, scratchRoot, answers, flag } =
  workerData as PlayerData;
const launcher = createLauncher({
  isolation,
  limits,
  scratchRoot,
  script,
});
const channel = new Channel(launcher.launch(), limits, program);
const nothing = (await notationOf(program)).source(null, { budget: 20 });
let endsOfInput = 0;
let complaint: string | undefined;
let problem: Extract<PlayerRequest, { type: 'end' }>['problem'];
try {
  await runGame();
} catch (error) {
  problem = describe(channel.stopped ?? error);
}
launcher.close();
parentPort?.postMessage({ type: 'end', problem, complaint });

async function runGame(): Promise<void> {
  channel.onPrint = (text) => request({ type: 'write', text });
  const connection = new Connection(
    channel,
    { isSuiteCode: () => false, suiteTexts: () => [], secrets: new Set(), matchers: NO_MATCHERS },
    [],
  );
  connection.reseed(Number(BigInt.asIntN(32, BigInt(seed))));
  startClock();
  try {
    const game: { run?: (terminal: object) => unknown } = {};
    await bindExports(connection, { path: runner }, game, () => {});
    if (typeof game.run !== 'function') throw new Error(`${runner} does not export a function named run.`);
    const returned = await game.run({
      seed,
      args,
      ask: (prompt: unknown) => waitForPerson({ type: 'ask', text: textOf(prompt) }),
      key: () => waitForPerson({ type: 'key' }),
      write: (text: unknown) => channel.print(textOf(text)),
      load: () => request({ type: 'load' }),
      save: (text: unknown) => void request({ type: 'save', text: textOf(text) }),
    });
    if (typeof returned === 'string') complaint = returned;
  } finally {
    connection.close();
  }
}

/** Each move has the time that one test has. */
function startClock(): void {
  channel.startClock(limits.testSeconds, 60 + limits.testSeconds * 10);
}

function waitForPerson(message: PlayerRequest): string | null {
  channel.stopClock();
  const answer = request(message);
  if (answer === null && ++endsOfInput > 20) {
    throw channel.stop(
      new Stopped('timeout', `The game kept asking after the input had ended. Stop when you get ${nothing}.`),
    );
  }
  startClock();
  return answer;
}

function request(message: PlayerRequest): string | null {
  Atomics.store(flag, 0, 0);
  parentPort?.postMessage(message);
  Atomics.wait(flag, 0, 0);
  return receiveMessageOnPort(answers)?.message ?? null;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function describe(error: unknown): NonNullable<typeof problem> {
  if (!(error instanceof Error))
    return { message: 'The game threw something that is not an Error.', stack: '' };
  const own = (key: string): string => textOf(Object.getOwnPropertyDescriptor(error, key)?.value);
  return { message: own('message'), stack: textOf(error.stack), uncompiledFile: own('uncompiledFile') };
}
