/*
 * The wire format between the host, which runs the suites, and the guest, which runs a submission.
 *
 * The two run in lockstep. One side sends a request and blocks until it is answered, serving any
 * request that comes back meanwhile, so the conversation nests exactly as a call stack does.
 *
 * Every object that crosses gets an id, odd if the guest made it and even if the host did. Data
 * (arrays, plain objects, maps...) exists on both sides, and each message carries the changes made
 * since the last one. Anything else stays where it is and is known to the other side by its id.
 */

/** Strings, booleans, null and ordinary numbers stand for themselves. All else is tagged. */
export type WireValue =
  | string
  | number
  | boolean
  | null
  | [tag: 'undefined' | 'hole']
  | [tag: 'number' | 'bigint' | 'builtin' | 'registered-symbol', text: string]
  | [tag: 'ref', id: number];

/** Introduces an object. The details are what it takes to make an empty one of its kind. */
export type WireHeader = [id: number, kind: string, ...details: WireValue[]];

/** The whole contents of a piece of data. See `DataState`. */
export type WireState = [id: number, items: WireValue[], properties: WireValue[], lock: number];

/** Values, with all that the receiver needs to make sense of them. Flat, however deep the data. */
export interface Payload {
  values: WireValue[];
  headers?: WireHeader[];
  states?: WireState[];
  /** Promises that have settled: the id, whether it was fulfilled, and the value. */
  settled?: [id: number, fulfilled: boolean, value: WireValue][];
  /** What has changed in the open pages. See `page/page.ts`. */
  page?: string;
}

/** The operations of `Reflect`, which the host may apply to any object of the guest's. */
export type Reflection =
  | 'apply'
  | 'construct'
  | 'get'
  | 'set'
  | 'has'
  | 'deleteProperty'
  | 'ownKeys'
  | 'defineProperty'
  | 'getOwnPropertyDescriptor'
  | 'getPrototypeOf'
  | 'setPrototypeOf'
  | 'isExtensible'
  | 'preventExtensions';

export type HostRequest =
  | Reflection
  /** Takes the program. Sent once. */
  | 'install'
  /** Takes other code for some of the program's files. Only for mutants, which are the author's own code. */
  | 'replace-modules'
  /** Forgets all objects and modules, ready for another suite. */
  | 'reset'
  /** Forgets all modules but those that it names. */
  | 'reset-modules'
  /** Names the modules that the suite has replaced, by `mockKey`. */
  | 'mock-modules'
  /** Makes changes that the suite has made to globals, built-ins and modules. */
  | 'patch'
  /** Opens a page, or acts on one. See `page/operations.ts`. */
  | 'page'
  | 'import'
  | 'require'
  /** Asks whether globals and built-ins are still as a new sandbox has them. */
  | 'check-realm'
  /** Runs the bundles, and asks for V8's code cache of each. See bridge/bundles.ts. */
  | 'cache-code'
  /** Lets the guest's event loop run. */
  | 'turn'
  /** Lets it run until Node has nothing left to do. */
  | 'drain'
  /** Sends the shared files that have changed, and asks for the guest's. See `FilesMessage`. */
  | 'files'
  /** Makes the guest a program, and lets that run until it waits. See `programs.ts`. */
  | 'run'
  | 'step'
  /** Asks for the functions that reach the submission's servers. */
  | 'servers'
  /** Asks whether a change to data went unsent. See `ChangeTracker`. */
  | 'audit';

/** The guest may call a function that it was given or a global that the host stands in for, or ask for a mocked module. */
export type GuestRequest = 'apply' | 'construct' | 'ambient' | 'module';

/** Names a module that may be mocked: a file of the submission by its path, and any other by its specifier. */
export function mockKey(path: string | undefined, specifier: string): string {
  return path === undefined ? specifier.replace(/^node:/, '') : `./${path}`;
}

/** Names a package's exports. A dot would begin the name of a member. */
export function packageName(specifier: string): string {
  return `package:${specifier.replaceAll('.', '%2E')}`;
}

/** What stands for a package in both of its formats: the default export, if it has one. */
export function mainExport(exports: { __esModule?: unknown; default?: unknown }): object {
  return (exports.__esModule && exports.default) || exports;
}

export type Reply = 'return' | 'throw';

export interface HostMessage extends Payload {
  type: HostRequest | Reply;
  /** Which globals the suite has replaced, as bits in the order of `AMBIENT`. Sent when it changes. */
  mocked?: number;
  /** A new test has begun: the seed for `Math.random`. */
  seed?: number;
}

export interface GuestMessage extends Payload {
  /** `ready`, `print`, `output`, `traffic` and `exit` get no answer. */
  type: GuestRequest | Reply | 'ready' | 'print' | 'output' | 'traffic' | 'exit' | 'too-large';
  /** Text printed since the last message. */
  printed?: string;
  /** Instrumented sites that ran for the first time in this test. */
  ran?: number[];
  /** An instance's id, then pairs of a key and the id of the method that it holds until the next message. */
  methods?: (number | string)[];
  /** An exported function was reassigned. */
  rebound?: true;
  /** The program has touched its standard input. */
  wantsInput?: true;
  /** It has begun to use the file system. */
  usesFiles?: true;
}

/** The other side sent something that the protocol does not allow. */
export class ProtocolError extends Error {
  override name = 'ProtocolError';
}

/** A message, or all the data that has crossed, is larger than the limit. */
export class TooLargeError extends Error {
  override name = 'TooLargeError';
}

/** The guest's end of the channel: one descriptor, open both ways, for blocking reads and writes. */
export const GUEST_READ_FD = 3;
export const GUEST_WRITE_FD = 3;
