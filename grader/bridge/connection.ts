/*
 * The host's end of the bridge, for one run of one suite file.
 *
 * A request blocks until the guest answers, so to the suite it is an ordinary call. The guest's event loop
 * runs only in a turn, and a turn is queued as a microtask of the host's: it happens when the test awaits,
 * just when the student's own microtasks would have run in-process.
 */

import type { ExportUse } from '../model/run.ts';
import type { Pinned } from '../protocol/changes.ts';
import { decode } from '../protocol/decode.ts';
import { encode } from '../protocol/encode.ts';
import type { Heap } from '../protocol/heap.ts';
import {
  type GuestMessage,
  type HostMessage,
  type HostRequest,
  mainExport,
  ProtocolError,
  packageName,
} from '../protocol/messages.ts';
import { isObject } from '../protocol/properties.ts';
import type { Rider } from '../protocol/side.ts';
import { realImmediate, realTimeout } from '../protocol/timers.ts';
import { Ambient } from './ambient.ts';
import type { Channel } from './channel.ts';
import { isSuitesOwn, type Trust } from './host-objects.ts';
import { createHostHeap } from './host-side.ts';
import { MethodList } from './methods.ts';
import { type Caller, nameMembers, workFor } from './names.ts';
import { Patches } from './patches.ts';
import { BuiltinWatch } from './steering.ts';
import { Stopped } from './stop.ts';
import { Trace } from './trace/trace.ts';

/** Calls between the two sides may nest this deep. Any deeper, and the host's own stack could overflow. */
const MAX_DEPTH = 400;
const UNDOINGS = new Set<HostRequest>(['defineProperty', 'deleteProperty']);
const SPIES_ON_MODULE = /spyOn\(\s*(?!console|Math|Date|process|global)/;
const RESOLVED = Promise.resolve();

export class Connection {
  readonly trace: Trace;
  readonly whenStopped: Promise<Stopped>;
  /** The exported functions that need not be asked for again, until the guest reassigns one. */
  readonly exportCache = new Map<string, unknown>();
  readonly exports: ExportUse = { offered: new Set(), used: new Set() };
  /** By the guest's object: what hears of each property that the suite reads from it. */
  readonly readWatchers = new Map<unknown, (key: unknown, value: unknown) => void>();
  /** Hears that the guest has slept, which takes time that no timer and no CPU clock shows. */
  onSleep: (milliseconds: number) => void = () => {};
  /** Whether the guest is waiting on Node for something, such as a file. */
  isBusy = false;
  /** The open pages, if there are any. */
  rider: Rider | undefined;
  /** How many calls the suite has made into the submission. */
  callCount = 0;
  /** The submission was loaded with mocks in place, from which it could take inputs with no call. */
  hasLoadedWithMocks = false;
  readonly patches: Patches = new Patches({
    mayShare: (value) => this.mayShare(value),
    send: (changes) => {
      if (this.#isClosed || this.channel.stopped) return;
      // A patch hands the submission an input, as a call does.
      this.callCount++;
      this.request('patch', changes);
    },
  });

  readonly #heap: Heap;
  readonly #ambient = new Ambient((milliseconds) => this.onSleep(milliseconds));
  readonly #builtins = new BuiltinWatch();
  readonly #methods = new MethodList();
  readonly #caller: Caller = {
    args: undefined,
    hasDeputy: false,
    packages: new Set(),
    request: (type, values) => this.request(type, values),
  };
  #mocks: ReadonlyMap<unknown, () => unknown> = new Map();
  #depth = 0;
  #mocked: number | undefined;
  #seed: number | undefined;
  #isTurnQueued = false;
  #isAnswering = false;
  #isClosed = false;
  #opaque: object | undefined;

  constructor(
    readonly channel: Channel,
    private readonly trust: Trust,
    pinned: Pinned,
  ) {
    this.#heap = createHostHeap({
      pinned,
      trust,
      builtins: this.#builtins,
      rider: () => this.rider,
      forward: (operation, values) => this.request(operation, values),
      unpatched: (run) => this.patches.lifted(run),
      onNodeObject: () => {
        this.#caller.hasDeputy = true;
      },
      // A callback may return anything by accident, as `(x) => expect(x).toBe(1)` does.
      onOpaque: (object) => {
        if (!this.#isAnswering) this.#opaque = object;
      },
      onSettled: () => this.#queueTurn(),
      onChange: (object) => this.#depth === 1 && this.trace.changed(object),
    });
    this.trace = new Trace((value) => this.#heap.isForeign(value), channel.notation);
    this.whenStopped = new Promise((resolve) => {
      channel.onStop = (reason) => {
        this.trace.failed(reason);
        for (const { reject } of this.#heap.pending.values()) reject(reason);
        resolve(reason);
      };
      if (channel.stopped) resolve(channel.stopped);
    });
    // The guest forgets its objects while it carries this out, so the reply must hold none.
    if (!channel.stopped) this.request('reset', pinned === 'all' ? [pinned] : [...pinned]);
  }

  request(type: HostRequest, values: unknown[]): unknown[] {
    if (type === 'import' || type === 'require')
      this.patches.lifted(() => this.patches.watchMentioned(this.trust.suiteTexts()));
    return this.patches.lifted(() => this.#request(type, values));
  }

  #request(type: HostRequest, values: unknown[]): unknown[] {
    // Restoring a spy on the submission must work even when the submission is gone.
    if ((this.#isClosed || this.channel.stopped) && UNDOINGS.has(type)) return [true];
    if (this.#isClosed)
      throw new Stopped('grader-fault', 'The suite used a submission after its tests were over.');
    if (this.#depth >= MAX_DEPTH) throw new RangeError('Maximum call stack size exceeded');
    const method = type === 'get' ? this.#methods.find(this.#heap, values) : undefined;
    if (method && !this.channel.stopped) {
      this.trace.read(values[2], values[1], method);
      return [method];
    }
    const isCall = type === 'apply' || type === 'construct' || type === 'set';
    if (isCall) this.callCount++;
    const step = isCall && this.#depth === 0 ? this.trace.prepare(type, values) : undefined;
    const { args } = this.#caller;
    this.#caller.args = undefined;
    this.#depth++;
    try {
      this.#send(type, values, []);
      if (step) this.trace.record(step);
      const results = this.#awaitReply(type);
      if (step) this.trace.returned(step, results[0]);
      else if (type === 'get') {
        this.readWatchers.get(values[0])?.(values[1], results[0]);
        this.trace.read(values[2], values[1], results[0]);
      }
      return results;
    } finally {
      this.#depth--;
      this.#caller.args = args;
      if (isCall || type === 'import' || type === 'require' || type === 'get') this.#queueTurn();
      // A new page must not finish loading before the suite has had the chance to listen for that.
      else if (type === 'page' && values[0] === 'open') realImmediate(() => this.#queueTurn());
      else if (type === 'page' && values[0] !== 'look-up') this.#queueTurn();
    }
  }

  /** Call it just before the suite loads. What the test runner itself has replaced is no mock of the suite's. */
  beginSuite(hasPage: boolean): void {
    this.#ambient.forgetMocks();
    workFor(this.#caller);
    Patches.prepare();
    // Testing Library tells React of itself through a global.
    if (hasPage) this.patches.watchGlobal('IS_REACT_ACT_ENVIRONMENT');
  }

  /** Takes the suite's copy of a package that the guest has too, before the suite has touched it. */
  sharePackage(specifier: string, exports: object): void {
    const [name, main] = [packageName(specifier), mainExport(exports)];
    this.#caller.packages.add(name);
    nameMembers(main, name, true);
    this.patches.watch(name, main);
  }

  /** Has a spy on the suite's view of a module reach the submission's other files, which import the guest's. */
  watchExports(namespace: object, view: object): void {
    if (this.trust.suiteTexts().some((text) => SPIES_ON_MODULE.test(text)))
      this.patches.watch(namespace, view);
  }

  /** Has the submission's own imports of these modules, by `mockKey`, give what the functions return. */
  mockModules(mocks: ReadonlyMap<string, () => unknown>): void {
    if (mocks.size + this.#mocks.size > 0) this.request('mock-modules', [...mocks.keys()]);
    this.#mocks = mocks;
    this.hasLoadedWithMocks ||= mocks.size > 0 || this.#ambient.mocked() !== 0;
  }

  /** Has every file but the `kept` ones run again when it is next loaded. */
  resetModules(kept: string[]): void {
    this.exportCache.clear();
    this.request('reset-modules', kept);
  }

  /** Whether the submission has changed a global or a built-in, which another suite must not find so. */
  hasChangedRealm(): boolean {
    return !this.channel.stopped && this.request('check-realm', [])[0] !== false;
  }

  /** Waits for work that Node does not list as pending, such as hashing or compressing. */
  drain(): void {
    try {
      this.request('drain', []);
    } catch {
      // The sandbox has stopped, and the channel holds the reason.
    }
  }

  /** Settles as the promise does, or rejects as soon as the sandbox stops. */
  untilStopped<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      promise.then(resolve, reject);
      this.whenStopped.then(reject);
    });
  }

  /** Starts the guest's `Math.random` afresh, so that a test's result does not depend on earlier ones. */
  reseed(seed: number): void {
    this.#seed = seed;
    this.#heap.changes.beginTest();
  }

  /** Makes one of the host's objects cross as one of the guest's own. */
  alias(object: object, guestObject: object): void {
    const id = this.#heap.ids.get(guestObject);
    if (id !== undefined) this.#heap.ids.set(object, id);
  }

  isSubmissions(value: unknown): boolean {
    return this.#heap.isForeign(value);
  }

  /** Stops the sandbox if the suite has let the submission's functions onto a built-in class. */
  checkBuiltins(): void {
    if (this.#builtins.repair((value) => isObject(value) && this.isSubmissions(value))) {
      this.channel.stop(
        new Stopped('crash', 'Your code handed the test a built-in class in place of its own data.'),
      );
    }
  }

  /** The ids of shared data that changed, on either side, without the other side hearing in time. */
  missedChanges(): number[] {
    const guests = this.channel.stopped ? [] : this.request('audit', []).slice(0, 1000);
    return [...this.#heap.changes.missedChanges(), ...guests.filter((id) => typeof id === 'number')];
  }

  close(): void {
    this.#isClosed = true;
    workFor(undefined);
    this.patches.undo();
    this.#ambient.cancelTimers();
    this.channel.onStop = () => {};
  }

  /** The guest has a patch without being handed it, so it may not replace a function of the suite's in one. */
  mayShare(value: unknown): boolean {
    if (isObject(value) && this.rider?.holds(value)) return true;
    const isGuests = (one: unknown): boolean => this.isSubmissions(one);
    return (
      !isGuests(value) &&
      isSuitesOwn(value, this.trust, isGuests, (holder) => this.#heap.readOnly.add(holder))
    );
  }

  #awaitReply(type: HostRequest): unknown[] {
    for (;;) {
      const message = this.channel.receive();
      const expecting = type === 'getPrototypeOf' && message.type === 'return' ? 'prototype' : 'values';
      if (this.#depth === 1 && (message.type === 'return' || message.type === 'throw'))
        this.#heap.changes.endCall();
      const values = this.channel.guard(() => this.#decode(message, expecting));
      if (message.rebound) this.exportCache.clear();
      this.#methods.hold(message.methods);
      if (message.type === 'return') return values;
      if (message.type === 'throw') throw this.trace.thrown(values[0]);
      this.#answer(message.type, values);
    }
  }

  #decode(message: GuestMessage, expecting: 'values' | 'prototype'): unknown[] {
    const changePages = message.page === undefined ? undefined : this.rider?.receive(message.page);
    const values = decode(this.#heap, message, expecting);
    changePages?.();
    return values;
  }

  #answer(type: GuestMessage['type'], values: unknown[]): void {
    const run = this.channel.guard(() => this.#prepareCall(type, values));
    let reply: 'return' | 'throw' = 'return';
    let result: unknown;
    if (type !== 'module') this.#caller.args = values.slice(type === 'ambient' ? 1 : 2);
    try {
      // Timers and the clock are the bridge's own code.
      result = type === 'ambient' ? run() : this.patches.lowered(run);
      if (type === 'apply') this.trace.answered(values[0], result);
    } catch (error) {
      [reply, result] = ['throw', error];
    }
    this.#caller.args = undefined;
    this.#isAnswering = true;
    try {
      this.#send(reply, [result], values);
    } finally {
      this.#isAnswering = false;
    }
  }

  #prepareCall(type: GuestMessage['type'], [callee, ...rest]: unknown[]): () => unknown {
    if (type === 'module') return this.#mocks.get(callee) ?? refuseUnknownMock();
    if (type === 'ambient') return () => this.#ambient.call(callee, rest);
    if (!this.#heap.callbacks.has(callee))
      throw new ProtocolError('the guest called what it was never given');
    const callback = callee as () => unknown;
    const args = rest.slice(1);
    if (type === 'construct') return () => Reflect.construct(callback, args, rest[0] as typeof callback);
    if (type === 'apply') return () => Reflect.apply(callback, rest[0], args);
    throw new ProtocolError('a message is of an unknown type');
  }

  #send(type: HostMessage['type'], values: unknown[], inPlay: unknown[]): void {
    if (this.channel.stopped) throw this.channel.stopped;
    const pageChanges = this.rider?.collect();
    const message = encode(this.#heap, values, inPlay, Number.POSITIVE_INFINITY) as HostMessage;
    if (this.#opaque) throw this.channel.stop(unsupported(this.#opaque));
    message.type = type;
    if (pageChanges) message.page = pageChanges();
    // A change to the page hands the submission an input, as a call does.
    if (message.page) this.callCount++;
    this.#methods.hold(undefined);
    const mocked = this.#ambient.mocked();
    if (mocked !== this.#mocked) message.mocked = mocked;
    if (this.#seed !== undefined) message.seed = this.#seed;
    this.#mocked = mocked;
    this.#seed = undefined;
    this.channel.send(message);
  }

  #queueTurn(): void {
    if (this.#isTurnQueued) return;
    this.#isTurnQueued = true;
    RESOLVED.then(() => {
      try {
        this.isBusy = this.request('turn', [])[0] === true;
      } catch {
        // The sandbox has stopped, and the channel holds the reason.
        this.isBusy = false;
      }
      this.#isTurnQueued = false;
      if (this.isBusy) realTimeout(() => this.#queueTurn(), 1);
    });
  }
}

function refuseUnknownMock(): never {
  throw new ProtocolError('the guest asked for a module that is not mocked');
}

function unsupported(object: object): Stopped {
  const kind = Object.prototype.toString.call(object).slice(8, -1);
  const name = kind === 'Object' ? (object.constructor?.name ?? kind) : kind;
  return new Stopped(
    'grader-fault',
    `The suite passed the submission an object that cannot enter the sandbox (${name}). ` +
      'Pass plain data, functions, or instances of classes written in the suite. See docs/reference/suites.md.',
  );
}
