/*
 * What belongs to the language or to Node crosses by name, and becomes the guest's own copy. In the guest's
 * hands the host's copy would be a tool: `fs.readFileSync` here reads the instructor's disk.
 *
 * A spy hides the function that it passes its calls on to, so the name alone is not enough. Each function that
 * reaches outside the process is therefore wrapped, and a call that is really the guest's is sent back to it.
 */
import { syncBuiltinESMExports } from 'node:module';
import { nameTable } from '../protocol/builtins.ts';
import { callerFiles } from '../protocol/callers.ts';
import { isObject } from '../protocol/properties.ts';

type Callable = (...args: unknown[]) => unknown;

/** The guest that a wrapped function may be working for. */
export interface Caller {
  /** The arguments of the guest's call, while the host's code for it is running. */
  args: unknown[] | undefined;
  /** Whether it has been given an object, such as an emitter, that will call functions for it. */
  hasDeputy: boolean;
  /** The packages that it has a copy of, by `packageName`. */
  packages: Set<string>;
  request(type: 'apply' | 'construct', values: unknown[]): unknown[];
}

const POWERFUL_MODULES =
  'fs/promises fs child_process os net tls http https http2 dgram dns/promises dns vm v8 worker_threads inspector';
const OTHER_MODULES = `assert assert/strict buffer crypto events path querystring readline readline/promises stream
  stream/consumers stream/promises string_decoder url util zlib`;
/** Their functions are named, but not wrapped: Node's loader and its event loop run through them. */
const UNWRAPPED =
  /^node:module|^process\.(?:nextTick|cwd|hrtime|uptime|exit|emit|getActive|getBuiltin|_tick)/;
const SPY_LIBRARY =
  /^node:internal\/test_runner|node_modules[\\/](?:@vitest[\\/]spy|sinon|chai-spies|jest-mock)[\\/]/;
const DEPUTY = /^node:(?:events|internal\/(?:streams|webstreams|event_target|readline|util))/;
const OWN_FOLDER = new URL('.', import.meta.url).href;

const names = nameTable(listLanguage());
const powerful = new Set<unknown>(['globalThis', 'process', 'process.env', 'eval', 'Function'].map(globalAt));
let caller: Caller | undefined;

/** Such as `Math.max` or `node:fs.readFileSync`. */
export function nameOf(object: object): string | undefined {
  // Each module has a `require` of its own, which the guest has no copy of.
  const isRequire =
    typeof object === 'function' && Object.hasOwn(object, 'resolve') && Object.hasOwn(object, 'cache');
  const name = isRequire ? 'require' : names.nameOf(object);
  // A package may have been named for another submission.
  const isLacking = name?.startsWith('package:') && !caller?.packages.has(name.split('.')[0] as string);
  return isLacking ? undefined : name;
}

/** Whether the guest could do harm by handing this back for the host to use. */
export function isPowerful(object: object): boolean {
  return powerful.has(object) || nameOf(object) === 'require';
}

export function workFor(guest: Caller | undefined): void {
  caller = guest;
}

/** Call it once, before any suite can take a function from one of Node's modules. */
export function nameNodeModules(): void {
  const load = (name: string): object => process.getBuiltinModule(name) as object;
  for (const name of OTHER_MODULES.split(/\s+/)) nameMembers(load(name), `node:${name}`, false);
  for (const name of [...POWERFUL_MODULES.split(' '), 'module'])
    nameMembers(load(name), `node:${name}`, true);
  nameMembers(process, 'process', true);
  nameMember(globalThis, 'fetch', 'fetch', true);
  syncBuiltinESMExports();
}

/** Names an object, its functions, and those of its classes. */
export function nameMembers(owner: object, path: string, hasPower: boolean): void {
  if (names.nameOf(owner) === undefined) names.add(path, owner);
  if (hasPower) powerful.add(owner);
  for (const key of Reflect.ownKeys(owner)) {
    if (key !== 'constructor') nameMember(owner, key, `${path}.${String(key)}`, hasPower);
  }
}

function nameMember(owner: object, key: string | symbol, path: string, hasPower: boolean): void {
  const descriptor = Reflect.getOwnPropertyDescriptor(owner, key) as PropertyDescriptor;
  // Some of the file system is loaded on first use. Other getters have effects, such as a warning.
  const value: unknown = /^node:fs\.(?!promises|._OK)\w+$/.test(path)
    ? Reflect.get(owner, key)
    : descriptor.value;
  if (typeof value !== 'function' || names.nameOf(value) !== undefined) return;
  nameMembers(value, path, hasPower);
  if (!hasPower) return;
  if (/\.[A-Z]\w+$/.test(path) && isObject(value.prototype))
    nameMembers(value.prototype, `${path}.prototype`, true);
  if (UNWRAPPED.test(path)) return;
  const wrapped = sendingBack(value as Callable, path);
  names.add(path, wrapped);
  powerful.add(wrapped);
  Reflect.set(owner, key, wrapped);
}

function sendingBack(real: Callable, path: string): Callable {
  const isPackages = path.startsWith('package:');
  // A server calls back with no arguments, and the suite may then end a request, which names nothing of the guest's.
  const isHttpMethod = /^node:(?:http|net)\.\w+\.prototype\./.test(path);
  // A suite may work out its expected answers with a package, so only what a spy passes on goes back.
  const goesBack = (args: unknown[], trap: (...args: never[]) => unknown): boolean =>
    isPackages || (isHttpMethod && args[0] === undefined)
      ? isSpiedCall(trap) && nameOf(wrapped) !== undefined
      : isGuestsCall(args, trap);
  const wrapped: Callable = new Proxy(real, {
    apply: function apply(_, self, args) {
      if (!goesBack(args, apply)) return Reflect.apply(real, self, args);
      return (caller as Caller).request('apply', [wrapped, self, ...args])[0];
    },
    construct: function construct(_, args, target): object {
      if (!goesBack(args, construct))
        return Reflect.construct(real, args, target === wrapped ? real : target);
      return (caller as Caller).request('construct', [wrapped, wrapped, ...args])[0] as object;
    },
  });
  return wrapped;
}

/** It is if it acts on what the guest named, whoever passes it on. */
function isGuestsCall(args: unknown[], trap: (...args: never[]) => unknown): boolean {
  return (caller?.args !== undefined && args[0] === caller.args[0]) || isSpiedCall(trap);
}

/** Whether the call comes through a spy that no code of the suite's has called. */
function isSpiedCall(trap: (...args: never[]) => unknown): boolean {
  if (!caller || (!caller.args && !caller.hasDeputy)) return false;
  const files = callerFiles(trap, 30).filter(Boolean);
  const beyond = files.find((file) => !SPY_LIBRARY.test(file));
  return (
    beyond !== undefined && beyond !== files[0] && (DEPUTY.test(beyond) || beyond.startsWith(OWN_FOLDER))
  );
}

export function globalAt(path: string): unknown {
  return path.split('.').reduce<unknown>((owner, key) => Reflect.get(owner as object, key), globalThis);
}

function listLanguage(): Map<string, unknown> {
  const found = new Map<string, unknown>();
  const owners = 'Object Function Reflect Array String Number Math JSON Promise Symbol Map Set Date RegExp';
  const others =
    'globalThis console process process.env process.stdout process.stderr eval Proxy WeakMap WeakSet Intl';
  const functions =
    'parseInt parseFloat isNaN isFinite structuredClone encodeURIComponent decodeURIComponent';
  for (const path of `${others} ${functions}`.split(' ')) found.set(path, globalAt(path));
  for (const name of owners.split(' ')) {
    found.set(name, globalAt(name));
    for (const path of [name, `${name}.prototype`]) {
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(globalAt(path) ?? {}))) {
        if (typeof value === 'function' && key !== 'constructor') found.set(`${path}.${key}`, value);
      }
    }
  }
  return found;
}
