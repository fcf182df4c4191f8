// The submission's `node:http`. Its servers open no port: the host hands them each connection's bytes.
import type { Server } from 'node:net';
import { type ConnectionEvent, deliver, listenInMemory, memorySocket } from '../../../protocol/servers.ts';
import { loadBuiltin, realBuiltin, standIns } from './guards/builtins.ts';
import { refuse } from './guards/refuse.ts';

type Tell = (event: ConnectionEvent, text?: string) => void;
export type Take = (text: string | null) => void;

const FIRST_FREE_PORT = 50_000;
const PIECE_BYTES = 48 * 1024;
const UNCAUGHT = ['uncaughtException', 'unhandledRejection'];
const { nextTick } = process;
const open = new Set<Tell>();
let servers: Map<number | string, Server> | undefined;

export function installServers(): void {
  standIns.set('http', () => {
    const http = realBuiltin('node:http');
    servers = listenInMemory(http.Server.prototype, FIRST_FREE_PORT);
    refuse(http, ['request', 'get'], 'use the network');
    return http;
  });
}

export function resetServers(): void {
  servers?.clear();
  for (const tell of open) forget(tell);
}

/** What the host calls. See docs/internals/protocol.md. */
export const SERVER_FUNCTIONS: unknown[] = [
  (...args: []) => (loadBuiltin('http') as typeof import('node:http')).createServer(...args),
  (port: number) => servers?.has(port) === true,
  connectWatched,
];

/** The ports that the submission listens on. */
export function openPorts(): number[] {
  return [...(servers?.keys() ?? [])].filter((place) => typeof place === 'number');
}

/** Returns the function that takes the client's bytes, in base64, and then null. */
export function connect(port: number, tell: Tell): Take {
  const socket = memorySocket(port, (bytes) => {
    if (!bytes) tell('end');
    for (let at = 0; bytes && at < bytes.length; at += PIECE_BYTES)
      tell('data', bytes.toString('base64', at, at + PIECE_BYTES));
  });
  if (!servers?.get(port)?.emit('connection', socket)) socket.destroy();
  // A handler runs from the event loop, as it would with a real socket.
  return (text) => nextTick(deliver, socket, text === null ? null : Buffer.from(text, 'base64'));
}

/** Also tells of errors that nothing catches. In a program, those end it instead. */
function connectWatched(port: number, tell: Tell): Take {
  if (open.size === 0) for (const name of UNCAUGHT) process.on(name, tellOfError);
  open.add(tell);
  return connect(port, (event, text) => {
    if (open.has(tell)) tell(event, text);
    if (event === 'end') forget(tell);
  });
}

function forget(tell: Tell): void {
  open.delete(tell);
  if (open.size === 0) for (const name of UNCAUGHT) process.off(name, tellOfError);
}

/** A handler that throws leaves its request unanswered, and the report should say why. */
function tellOfError(error: unknown): void {
  const stack = (error as Error | undefined)?.stack;
  if (typeof stack === 'string') for (const tell of open) tell('error', stack.slice(0, 4000));
}
