// The program that runs a student's tests: the JavaScript guest, with a test runner in it. Nothing here is trusted.
import { installFileSystem } from '../../languages/javascript/guest/files.ts';
import { realBuiltin } from '../../languages/javascript/guest/guards/builtins.ts';
import { installGuards } from '../../languages/javascript/guest/guards.ts';
import { serve, tellHost } from '../../languages/javascript/guest/link.ts';
import { installMachine } from '../../languages/javascript/guest/machine.ts';
import {
  awaitsAtTop,
  importEntry,
  ownModules,
  requireEntry,
  resetModules,
} from '../../languages/javascript/guest/modules.ts';
import { installOutput } from '../../languages/javascript/guest/output.ts';
import { perform } from '../../languages/javascript/guest/requests.ts';
import { seededRandom, seedFrom } from '../../protocol/random.ts';
import { STYLES } from '../../suites/styles/styles.ts';
import { runFile, type TestEvent, unavailable, vitestModule } from '../../suites/vitest/in-sandbox.ts';
import type { CommonJsLoader } from '../../suites/worker/require.ts';
import type { Plan } from '../messages.ts';
import { elapsed, fakeTimers, installClock, wake } from './clock.ts';
import { lendGlobal, type UseGlobal } from './globals.ts';

/** What the implementation's side calls. */
export type Driver = [
  start: (plan: string, forgetImplementation: () => void) => void,
  advance: (isLastChance: boolean) => 'done' | 'moved' | 'waiting',
  useGlobal: UseGlobal,
];

/** A test that has waited this long is kept going only by some interval. */
const LONGEST_WAIT_MILLISECONDS = 120_000;

let random = seededRandom(0);
let waited = 0;
let isDone = false;
let hasClock = false;

installGuards();
installMachine();
installFileSystem();
installOutput();
Math.random = () => random();
const driver: Driver = [
  (plan, forget) => void runFiles(JSON.parse(plan), forget).finally(() => (isDone = true)),
  advance,
  // An implementation that is loaded beforehand has no clock to ask.
  (name, ...args) => (hasClock ? lendGlobal(name, ...args) : 0),
];
serve(
  (message, values) => (message.type === 'require' ? driver : perform(message, values)),
  () => {},
);

async function runFiles(plan: Plan, forgetImplementation: () => void): Promise<void> {
  installClock(plan.epoch);
  hasClock = true;
  const forgetModules = (): void => {
    resetModules([]);
    forgetImplementation();
  };
  const vitest = vitestModule({ ...fakeTimers, resetModules: forgetModules });
  const mock = unavailable('Mocking a module');
  const loader = { require: mock, requireActual: mock, locate: mock, mock, unmock() {}, forgetModules };
  const makeStyle = await STYLES[plan.runner]();
  for (const [index, path] of plan.tests.entries()) {
    if (plan.skipped.includes(`${index}.`)) continue;
    const load = (): unknown => {
      forgetModules();
      fakeTimers.useRealTimers();
      const { globals, modules } = withNodesModules(() => makeStyle(loader as unknown as CommonJsLoader));
      Object.assign(globalThis, plan.runner === 'vitest' && vitest, globals);
      for (const [name, exports] of Object.entries({ vitest, chai: vitest.chai, ...modules }))
        ownModules.set(name, exports as object);
      // The other runners leave a script in sloppy mode.
      return plan.runner === 'vitest' || awaitsAtTop() ? importEntry(path) : requireEntry(path);
    };
    await runFile({
      id: `${index}.`,
      path,
      load,
      skipped: plan.skipped,
      runSkipped: plan.runSkipped,
      report,
    });
  }
}

/** The style for `node:test` builds on the real module, which the guards keep from students' code. */
function withNodesModules<T>(make: () => T): T {
  const guarded = process.getBuiltinModule;
  process.getBuiltinModule = realBuiltin;
  try {
    return make();
  } finally {
    process.getBuiltinModule = guarded;
  }
}

function report(...event: TestEvent): void {
  if (event[0] === 'enter') [random, waited] = [seededRandom(seedFrom(event[1])), 0];
  tellHost('output', event);
}

function advance(isLastChance: boolean): ReturnType<Driver[1]> {
  if (isDone) return 'done';
  const before = elapsed();
  try {
    if (waited < LONGEST_WAIT_MILLISECONDS && wake()) return 'moved';
  } catch (error) {
    process.emit('uncaughtException', error as Error);
    return 'moved';
  } finally {
    waited += elapsed() - before;
  }
  if (isLastChance) tellHost('output', ['stuck']);
  return 'waiting';
}
