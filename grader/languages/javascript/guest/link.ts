import { readSync, writeSync } from 'node:fs';
import type { Pinned } from '../../../protocol/changes.ts';
import { decode } from '../../../protocol/decode.ts';
import { encode } from '../../../protocol/encode.ts';
import { openFrames } from '../../../protocol/frames.ts';
import { Heap } from '../../../protocol/heap.ts';
import {
  GUEST_READ_FD,
  GUEST_WRITE_FD,
  type GuestMessage,
  type GuestRequest,
  type HostMessage,
  TooLargeError,
} from '../../../protocol/messages.ts';
import { exchangeFiles } from './files.ts';
import { attachMethods, forgetMethods } from './methods.ts';
import { attachOutbox } from './outbox.ts';
import { riding } from './rider.ts';
import { guestSide } from './side.ts';

/** Carries out one request of the host's, and returns the values of the reply. */
export type Perform = (message: HostMessage, values: unknown[]) => unknown[];

const { exit } = process;
const nextTurn = setImmediate;
const side = guestSide(callHost);
const limits = { receive: Number.POSITIVE_INFINITY, send: Number.POSITIVE_INFINITY };
export const frames = openFrames({ read, write }, limits);
/** Passing this many arguments takes 64 KB of stack, which is more than a round trip needs. */
const probeStack = Reflect.apply(Function.prototype.bind, Number.isNaN, new Array(8192).fill(0));
/** Applied to a list that is no literal, the probe cannot be optimised away. */
const NO_ARGUMENTS: never[] = [];

let heap = new Heap(side, []);
let perform: Perform;
let runProgram: (message: HostMessage) => void;
let ownAmbient: ((values: unknown[]) => unknown) | undefined;
let onMessage: (message: HostMessage) => void = () => {};

export function serve(handler: Perform, onRun: typeof runProgram): void {
  perform = handler;
  runProgram = onRun;
  notifyHost('ready');
  serveUntilTurn();
}

export function watchMessages(listener: (message: HostMessage) => void): void {
  onMessage = listener;
}

/** A program keeps its own clock. */
export function answerAmbient(answerer: typeof ownAmbient): void {
  ownAmbient = answerer;
}

export function setReplyLimit(bytes: number): void {
  limits.send = bytes;
}

export function resetHeap(pinned: Pinned): void {
  heap = new Heap(side, pinned);
  forgetMethods();
}

export function missedChanges(): number[] {
  return heap.changes.missedChanges();
}

/** Sends a request, and serves the host's own until the answer comes. */
export function callHost(type: GuestRequest, values: unknown[]): unknown {
  if (ownAmbient) return ownAmbient(values);
  // Endless recursion must overflow here, and not halfway through a message.
  Reflect.apply(probeStack, undefined, NO_ARGUMENTS);
  send(type, values, []);
  for (;;) {
    const message = receive();
    const received = take(message);
    if (message.type === 'return') return received[0];
    if (message.type === 'throw') throw received[0];
    answer(message, received);
  }
}

/** Sends a message that gets no answer. */
export function notifyHost(type: 'ready' | 'print' | 'exit' | 'too-large', text = ''): void {
  tellHost(type, [text]);
}

/** Sends values that are no objects, and so need no heap. */
export function tellHost(type: GuestMessage['type'], values: (string | number | boolean | null)[]): void {
  const message: GuestMessage = { type, values };
  attachOutbox(message);
  frames.send(message);
}

export function quit(): never {
  return Reflect.apply(exit, process, [0]) as never;
}

function serveUntilTurn(): void {
  let message = receive();
  for (; message.type !== 'turn' && message.type !== 'drain'; message = receive()) {
    if (message.type === 'run') {
      runProgram(message);
      return;
    }
    answer(message, take(message), true);
  }
  take(message);
  // Returning lets Node run what is queued.
  if (message.type === 'turn') nextTurn(endTurn);
  else process.once('beforeExit', () => nextTurn(endTurn));
}

/** The reply says whether Node has more to wait for. */
function endTurn(): void {
  heap.changes.endCall();
  send('return', [process.getActiveResourcesInfo().some((name) => /Req|Timeout|Immediate/.test(name))], []);
  serveUntilTurn();
}

function answer(message: HostMessage, values: unknown[], isOutermost = false): void {
  let type: 'return' | 'throw' = 'return';
  let results: unknown[];
  try {
    results = perform(message, values);
  } catch (error) {
    type = 'throw';
    results = [error];
  }
  if (isOutermost) heap.changes.endCall();
  send(type, results, values);
}

export function receive(): HostMessage {
  let message = frames.receive() as HostMessage | undefined;
  for (; message?.type === 'files'; message = frames.receive() as HostMessage | undefined) {
    const reply = { type: 'return', values: [exchangeFiles(message.values[0] as string)] };
    if (Buffer.byteLength(JSON.stringify(reply)) > limits.send) notifyHost('too-large');
    else frames.send(reply);
  }
  if (!message) return quit();
  onMessage(message);
  if (message.seed !== undefined) heap.changes.beginTest();
  return message;
}

export function receiveBytes(): Buffer {
  return frames.receiveBytes() ?? quit();
}

function take(message: HostMessage): unknown[] {
  const changePages = message.page === undefined ? undefined : riding.pages?.receive(message.page);
  const values = decode(heap, message);
  changePages?.();
  return values;
}

function send(type: GuestMessage['type'], values: unknown[], inPlay: unknown[]): void {
  try {
    const pageChanges = riding.pages?.collect();
    // No value takes fewer than two bytes.
    const message = encode(heap, values, inPlay, limits.send / 2) as GuestMessage;
    message.type = type;
    if (pageChanges) message.page = pageChanges();
    attachOutbox(message);
    if (type === 'return') attachMethods(heap, message, values[0], inPlay[1]);
    frames.send(message);
  } catch (error) {
    // The two heaps no longer agree, so the student's code must not catch this and go on.
    const isTooLarge = error instanceof TooLargeError || /Invalid string length/.test(`${error}`);
    if (isTooLarge) notifyHost('too-large');
    else writeSync(2, `${error}\n`);
    quit();
  }
}

function read(into: Uint8Array): number {
  for (;;) {
    try {
      return readSync(GUEST_READ_FD, into, 0, into.length, null);
    } catch (error) {
      quitUnlessPassing(error);
    }
  }
}

function write(bytes: Uint8Array): void {
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(GUEST_WRITE_FD, bytes, sent, bytes.length - sent, null);
    } catch (error) {
      quitUnlessPassing(error);
    }
  }
}

function quitUnlessPassing(error: unknown): void {
  const { code } = error as NodeJS.ErrnoException;
  if (code !== 'EAGAIN' && code !== 'EINTR') quit();
}
