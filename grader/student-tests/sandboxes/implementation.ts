// The program that holds an implementation at the host's end of the bridge, and drives the tests at the other.
import type { Channel } from '../../bridge/channel.ts';
import { Connection } from '../../bridge/connection.ts';
import type { Trust } from '../../bridge/host-objects.ts';
import { NO_MATCHERS } from '../../bridge/steering.ts';
import { installFileSystem, provideFiles } from '../../languages/javascript/guest/files.ts';
import { installGuards } from '../../languages/javascript/guest/guards.ts';
import { frames, quit, receive, receiveBytes, tellHost } from '../../languages/javascript/guest/link.ts';
import { installMachine } from '../../languages/javascript/guest/machine.ts';
import {
  awaitsAtTop,
  importEntry,
  installProgram,
  requireEntry,
  resetModules,
} from '../../languages/javascript/guest/modules.ts';
import { keepBundle, resetPackages } from '../../languages/javascript/guest/packages.ts';
import { hasRealmChanged, rememberRealm } from '../../languages/javascript/guest/realm.ts';
import type { Program } from '../../model/program.ts';
import { mockKey } from '../../protocol/messages.ts';
import { isObject } from '../../protocol/properties.ts';
import { realImmediate } from '../../protocol/timers.ts';
import type { BuiltImplementation, RunOrder } from '../messages.ts';
import { borrowGlobals } from './globals.ts';
import type { Driver } from './tests.ts';

/** The relay enforces the limits. Whatever goes wrong here ends the process, which it takes for a stopped test. */
const channel = {
  send: frames.send,
  receive,
  stop: quit,
  guard<T>(read: () => T): T {
    try {
      return read();
    } catch {
      return quit();
    }
  },
} as unknown as Channel;

let driver: Driver;

installGuards();
installMachine();
installFileSystem();
borrowGlobals((name, ...args) => driver[2](name, ...args));
provideFiles({});
process.on('unhandledRejection', () => {});
serveRuns().catch(quit);

async function serveRuns(): Promise<void> {
  tellHost('ready', []);
  const [installed, , ...bundles] = receive().values as string[];
  for (const name of bundles) keepBundle(name, receiveBytes(), receiveBytes());
  const { packages } = JSON.parse(installed as string).program as Program;
  tellHost('return', []);
  rememberRealm();
  for (;;) {
    const order = JSON.parse(receive().values[0] as string) as RunOrder;
    installProgram({ ...order.implementation.program, packages });
    provideFiles(order.implementation.program.files ?? {});
    const missedChanges = await run(order);
    tellHost('ready', [missedChanges, hasRealmChanged()]);
  }
}

/** Returns whether a change to shared data went unseen. */
async function run({ implementation, plan, isPinned }: RunOrder): Promise<boolean> {
  const connection = new Connection(channel, trustIn(implementation), isPinned ? 'all' : []);
  const forgetModules = (): void => {
    resetModules([]);
    resetPackages();
  };
  driver = connection.request('require', []) as Driver;
  forgetModules();
  const loaders = await loadersOf(plan.modules);
  connection.mockModules(loaders);
  const [start, advance] = driver;
  start(JSON.stringify(plan), forgetModules);
  for (let hasDrained = false; ; ) {
    await new Promise(realImmediate);
    if (connection.isBusy || process.getActiveResourcesInfo().some((name) => name.includes('Req'))) continue;
    const progress = advance(hasDrained);
    if (progress === 'done') break;
    hasDrained = progress === 'waiting';
    if (hasDrained) connection.drain();
  }
  // The call above has queued a turn.
  await new Promise(realImmediate);
  const missed = connection.missedChanges();
  connection.close();
  return missed.length > 0;
}

async function loadersOf(paths: string[]): Promise<Map<string, () => unknown>> {
  const loaders = new Map<string, () => unknown>();
  // The tests' imports cannot wait, so files that await at their top level are loaded beforehand.
  const awaits = awaitsAtTop();
  for (const path of paths) {
    const loaded: unknown =
      awaits &&
      (await Promise.resolve()
        .then(() => importEntry(path))
        .catch(() => ({})));
    loaders.set(mockKey(path, path), () => withoutGetters(loaded || requireEntry(path)));
  }
  return loaders;
}

/** Each use of an export would otherwise be a call across the bridge, before the call itself. */
function withoutGetters(exports: unknown): unknown {
  if (!isObject(exports) || !Object.hasOwn(exports, '__esModule')) return exports;
  for (const [name, value] of Object.entries(exports))
    if (typeof value === 'function') Reflect.defineProperty(exports, name, { value, writable: true });
  return exports;
}

function trustIn({ program, privateMembers }: BuiltImplementation): Trust {
  const texts = Object.values(program.modules).flatMap((module) => ('code' in module ? [module.code] : []));
  const members = new Map(Object.entries(privateMembers));
  const privateKeys = (owner: unknown): string[] => {
    const keys = [...(members.get('') ?? [])];
    const first: unknown = typeof owner === 'function' ? owner.prototype : owner;
    for (let one = first; isObject(one); one = Object.getPrototypeOf(one))
      keys.push(...(members.get(Object.getOwnPropertyDescriptor(one, 'constructor')?.value?.name) ?? []));
    return keys;
  };
  return {
    isSuiteCode: (source) => texts.some((text) => text.includes(source)),
    suiteTexts: () => [],
    secrets: new Set(),
    matchers: NO_MATCHERS,
    ...(members.size > 0 && { privateKeys }),
  };
}
