// Servers that open no port, and sockets that are only streams. Both sides use them.
import type { Server } from 'node:net';
import type { Duplex } from 'node:stream';

/** Takes what a socket writes, and then null when it has closed. */
export type Send = (bytes: Buffer | null) => void;

/** What the guest says about one connection: bytes in base64, their end, or the stack of an error that nothing caught. */
export type ConnectionEvent = 'data' | 'end' | 'error';

/** Takes a `ConnectionEvent` and its text, which the submission may have replaced with anything. */
export type Hear = (event: unknown, text: unknown) => void;

const LOOPBACK = { address: '127.0.0.1', family: 'IPv4' };
const CLIENT_PORT = 32768;
const { nextTick, getBuiltinModule } = process;

/**
 * Makes `listen` record a server under its port or path, and open nothing. A port that is taken goes to the
 * later server. Returns the record.
 */
export function listenInMemory(prototype: Server, firstFreePort: number): Map<number | string, Server> {
  const servers = new Map<number | string, Server>();
  let count = 0;
  prototype.listen = function listen(this: Server, ...args: unknown[]): Server {
    const [first] = args as [{ port?: unknown; path?: unknown } | undefined];
    const given = typeof first === 'object' ? (first?.port ?? first?.path) : first;
    const isPath = typeof given === 'string' && Number.isNaN(Number(given));
    const place = isPath ? given : Number(given) || firstFreePort + (count++ % 10_000);
    servers.set(place, this);
    // Node's own `address`, `listening` and `close` ask the handle.
    const _handle = {
      getsockname: (into: object) => Object.assign(into, LOOPBACK, { port: place }) && 0,
      close: () => servers.get(place) === this && servers.delete(place),
      ref() {},
      unref() {},
    };
    Object.assign(this, { _handle });
    const callback = args.at(-1);
    if (typeof callback === 'function') this.once('listening', callback as () => void);
    nextTick(() => this.listening && this.emit('listening'));
    return this;
  };
  return servers;
}

/** A stream with as much of a socket as HTTP uses. What it receives is pushed into it. */
export function memorySocket(port: number, send: Send): Duplex {
  let isOpen = true;
  const close = (): void => {
    if (isOpen) send(null);
    isOpen = false;
  };
  const socket = new (getBuiltinModule('node:stream').Duplex)({
    allowHalfOpen: false,
    read() {},
    write(bytes: Buffer, _, done) {
      send(bytes);
      done();
    },
    final(done) {
      close();
      done();
    },
    destroy(error, done) {
      close();
      done(error);
    },
  });
  const ignored = ['setTimeout', 'setNoDelay', 'setKeepAlive', 'ref', 'unref'];
  return Object.assign(socket, Object.fromEntries(ignored.map((name) => [name, () => socket])), {
    address: () => ({ ...LOOPBACK, port }),
    localAddress: LOOPBACK.address,
    localPort: port,
    remoteAddress: LOOPBACK.address,
    remoteFamily: LOOPBACK.family,
    remotePort: CLIENT_PORT,
  });
}

/** Pushes what the other end sent, unless this end has closed. */
export function deliver(socket: Duplex, bytes: Buffer | null): void {
  if (!socket.destroyed) socket.push(bytes);
}
