/*
 * The worker's network, in an assignment about servers. There is none: a student chooses ports and redirects, and
 * must not steer this process to anything real. A connection to this machine leads, in memory, to a server of the
 * suite's or else to one of the submission's. Every other is refused.
 */

import http from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import type { Limits } from '../../model/limits.ts';
import { deliver, listenInMemory, memorySocket } from '../../protocol/servers.ts';
import { realImmediate } from '../../protocol/timers.ts';
import type { FileRun } from '../vitest/file-run.ts';
import { Servers } from './servers.ts';

interface Target {
  host?: string | null;
  port?: number | string;
  path?: string | null;
}

const FIRST_FREE_PORT = 40_000;
const THIS_MACHINE = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[?::1?\]?)$/i;
const DISPATCHER = Symbol.for('undici.globalDispatcher.1');
const { nextTick } = process;

/** Call it once, before any suite loads. Returns the function that begins a run. */
export async function takeOverNetwork(limits: Limits): Promise<(run: FileRun) => Servers> {
  const own = listenInMemory(net.Server.prototype, FIRST_FREE_PORT);
  const agents = new Set<http.Agent>();
  const { createServer } = http;
  let servers: Servers | undefined;

  function connect(...args: unknown[]): Duplex {
    const { host, port, path } = targetOf(args);
    const isLocal = !path && THIS_MACHINE.test(host || 'localhost');
    const server = path
      ? own.get(path)
      : isLocal && (own.get(Number(port)) ?? servers?.relayFor(Number(port)));
    const current = servers;
    // A request that a test has left waiting must not call back into the next run.
    const [client, far] = socketPair(Number(port), () => servers === current);
    if (!server) return refuse(client, args);
    const callback = args.at(-1);
    if (typeof callback === 'function') client.once('connect', callback as () => void);
    server.emit('connection', far);
    nextTick(() => client.emit('connect'));
    return client;
  }

  function refuse<Socket extends Duplex>(socket: Socket, args: unknown[]): Socket {
    const { host, port, path } = targetOf(args);
    const place = path || `${host || 'localhost'}:${port}`;
    servers?.noteRefused(place);
    const error = Object.assign(new Error(`connect ECONNREFUSED ${place}`), { code: 'ECONNREFUSED' });
    realImmediate(() => socket.destroy(error));
    // A socket that is connecting keeps what is written to it.
    return Object.assign(socket, { connecting: true });
  }

  Object.assign(net, { connect, createConnection: connect });
  Object.assign(http.Agent.prototype, {
    createConnection(this: http.Agent, target: Target) {
      if (Reflect.get(this, 'keepAlive')) agents.add(this);
      return connect(target);
    },
  });
  // TLS, HTTP/2 and every other client end here, before any name is looked up.
  net.Socket.prototype.connect = function (this: net.Socket, ...args: unknown[]) {
    return refuse(this, args.flat());
  };
  Object.assign(http, { createServer: (...args: []) => servers?.create(args) ?? createServer(...args) });
  syncBuiltinESMExports();
  await prepareFetch();

  return (run) => {
    servers = new Servers(run.connection, run.programs, limits);
    run.onEnd(() => {
      servers?.close();
      servers = undefined;
      for (const { freeSockets } of agents)
        for (const socket of Object.values(freeSockets).flat()) socket?.destroy();
      agents.clear();
      for (const server of own.values()) server.close();
    });
    return servers;
  };
}

function targetOf([first, second]: unknown[]): Target {
  if (typeof first === 'object' && first !== null) return first;
  if (Number.isNaN(Number(first))) return { path: String(first) };
  return { port: Number(first), host: typeof second === 'string' ? second : undefined };
}

function socketPair(port: number, isLive: () => boolean): [Duplex, Duplex] {
  const near: Duplex = memorySocket(port, (bytes) => realImmediate(() => isLive() && deliver(far, bytes)));
  const far: Duplex = memorySocket(port, (bytes) => realImmediate(() => isLive() && deliver(near, bytes)));
  return [near, far];
}

/**
 * `fetch` compiles its parser on first use, which would look like a test that waits for nothing. And its timers
 * would hide a test that does, so they are turned off.
 */
async function prepareFetch(): Promise<void> {
  const server = http.createServer((_, response) => response.end()).listen(0);
  const request = new Request(`http://localhost:${(server.address() as net.AddressInfo).port}`);
  const Agent = Reflect.get(globalThis, DISPATCHER).constructor;
  const options = { headersTimeout: 0, bodyTimeout: 0, pipelining: 0, connect: { timeout: 0 } };
  Reflect.set(globalThis, DISPATCHER, new Agent(options));
  await (await fetch(request)).text();
  server.close();
}
