// The submission's servers, in one run of a suite. Each request is passed on to the sandbox, and noted for the report.

import http from 'node:http';
import type { Duplex } from 'node:stream';
import type { Connection } from '../../bridge/connection.ts';
import { Stopped, tooLargeReply } from '../../bridge/stop.ts';
import type { Limits } from '../../model/limits.ts';
import type { Verdict } from '../../model/run.ts';
import { deliver, type Hear, memorySocket } from '../../protocol/servers.ts';
import { realImmediate } from '../../protocol/timers.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import type { Programs } from '../programs/programs.ts';
import { decompress } from './decompress.ts';
import { explainExchanges, KEPT_BYTES, type Recording } from './explain.ts';

const EXCHANGES_SHOWN = 3;
/** The order of the guest's functions, in its reply to `servers`. */
const [CREATE, IS_LISTENING, CONNECT] = [0, 1, 2];

export class Servers {
  #functions: unknown[] | undefined;
  /** This phase's, the latest last. */
  #recent: Recording[] = [];
  #refused: string | undefined;
  #isOver = false;
  readonly #mostBytes: number;

  constructor(
    /** Absent when the suite runs in-process, where only programs have sandboxes. */
    private readonly connection: Connection | undefined,
    private readonly programs: Programs,
    private readonly limits: Limits,
  ) {
    this.#mostBytes = limits.replyMegabytes * MEGABYTE;
  }

  /** A server whose handler is the submission's is made in the sandbox. Undefined for any other. */
  create(args: unknown[]): unknown {
    if (!this.connection?.isSubmissions(args.at(-1))) return undefined;
    return this.#call(this.#guestFunction(CREATE), ...args);
  }

  /** A server of this process that speaks for the submission's on this port, if it has one there. */
  relayFor(port: number): http.Server | undefined {
    const isListening =
      this.programs.listeningOn(port) ||
      this.#attempt(() => this.#call(this.#guestFunction(IS_LISTENING), port)) === true;
    if (!isListening) return undefined;
    const options = { keepAliveTimeout: 0, requireHostHeader: false };
    return new http.Server(options, (request, response) => this.#relay(port, request, response));
  }

  noteRefused(place: string): void {
    this.#refused = place;
  }

  beginPhase(): void {
    this.#recent = [];
    this.#refused = undefined;
  }

  explain(verdict: Verdict): Verdict {
    return explainExchanges(verdict, this.#recent, this.#refused);
  }

  close(): void {
    this.#isOver = true;
  }

  #relay(port: number, request: http.IncomingMessage, response: http.ServerResponse): void {
    const { method = '', url: path = '' } = request;
    const recording: Recording = { method, path, sent: '', received: '' };
    this.#recent = [...this.#recent, recording].slice(-EXCHANGES_SHOWN);
    this.#refused = undefined;
    const socket = this.#connect(port, recording);
    const headers = request.rawHeaders as unknown as http.OutgoingHttpHeaders;
    const passed = http.request({ method, path, headers, createConnection: () => socket });
    const hangUp = (): void => void response.socket?.end();
    request.on('data', (bytes: Buffer) => {
      recording.sent = kept(recording.sent, bytes);
    });
    request.pipe(passed);
    response.on('close', () => socket.destroy());
    passed.on('error', hangUp).on('upgrade', hangUp);
    passed.on('response', (answer) => {
      answer.on('error', hangUp);
      try {
        this.#answer(answer, response, recording);
      } catch {
        // Node reads some responses that it will not write, such as one with the status 1.
        hangUp();
      }
    });
  }

  #answer(answer: http.IncomingMessage, response: http.ServerResponse, recording: Recording): void {
    const { statusCode = 0, statusMessage, rawHeaders, headers } = answer;
    Object.assign(recording, { status: statusCode, location: headers.location });
    response.sendDate = false;
    response.writeHead(statusCode, statusMessage, rawHeaders).flushHeaders();
    const encoding = headers['content-encoding'];
    const held: Buffer[] = [];
    answer.on('data', (bytes: Buffer) => {
      if (encoding) return void held.push(bytes);
      recording.received = kept(recording.received, bytes);
      response.write(bytes);
    });
    answer.on('end', () => {
      recording.isEnded = true;
      if (!encoding) return void response.end();
      // A few compressed bytes can fill the client's memory, so it gets them only once they are measured.
      const body = Buffer.concat(held);
      const plain = decompress(body, encoding, this.#mostBytes);
      if (!plain) return this.#stopAsTooLarge();
      recording.received = kept('', plain);
      response.end(body);
    });
  }

  #connect(port: number, recording: Recording): Duplex {
    let size = 0;
    let hasEnded = false;
    // The work waits until the submission's call is over.
    const hear: Hear = (event, text) => {
      if (hasEnded || this.#isOver) return;
      if (event === 'error' && typeof text === 'string') recording.uncaught ??= text.slice(0, KEPT_BYTES);
      if (event === 'error') return;
      const bytes = event === 'data' && typeof text === 'string' ? Buffer.from(text, 'base64') : null;
      hasEnded = bytes === null;
      size += bytes?.length ?? 0;
      if (size > this.#mostBytes) this.#stopAsTooLarge();
      else realImmediate(() => deliver(socket, bytes));
    };
    const send = this.programs.listeningOn(port)?.connect(port, hear) ?? this.#connectToGuest(port, hear);
    const socket = memorySocket(port, (bytes) => send(bytes?.toString('base64') ?? null));
    return socket;
  }

  #connectToGuest(port: number, hear: Hear): (text: string | null) => void {
    const send = this.#attempt(() => this.#call(this.#guestFunction(CONNECT), port, hear));
    if (send === undefined) hear('end', null);
    return (text) => this.#attempt(() => this.#call(send, text));
  }

  #stopAsTooLarge(): void {
    if (!this.#isOver) this.connection?.channel.stop(tooLargeReply(this.limits));
  }

  #guestFunction(index: number): unknown {
    this.#functions ??= this.connection?.request('servers', []);
    return this.#functions?.[index];
  }

  #call(callee: unknown, ...args: unknown[]): unknown {
    return this.connection?.request('apply', [callee, undefined, ...args])[0];
  }

  /** No test is on the stack to hear of an error here, so the sandbox stops and the test fails with that. */
  #attempt(work: () => unknown): unknown {
    try {
      return this.#isOver ? undefined : work();
    } catch {
      this.connection?.channel.stop(new Stopped('crash', 'Your server failed as the test connected to it.'));
      return undefined;
    }
  }
}

function kept(text: string, bytes: Buffer): string {
  return text.length < KEPT_BYTES ? text + bytes.toString('utf8', 0, KEPT_BYTES) : text;
}
