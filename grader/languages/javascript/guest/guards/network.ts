import type { NetConnectOpts } from 'node:net';
import { realBuiltin } from './builtins.ts';
import { refuse, replace } from './refuse.ts';

const ACTION = 'use the network';
/** libuv's number for EACCES. Native socket methods report failure by returning such a number. */
const ACCESS_DENIED = process.platform === 'win32' ? -4092 : -13;
/** `open` only adopts a descriptor that the process has already, and Node needs it for standard streams. */
const HARMLESS = ['constructor', 'open', 'getServers', 'setServers', 'cancel'];

interface Handle {
  close(): void;
}

export function refuseWebGlobals(): void {
  refuse(globalThis, ['fetch', 'WebSocket', 'EventSource'], ACTION);
}

/** Every way to the network, from `fetch` to `node:http2`, ends in one of these native classes or lookups. */
export function guardNetwork(): void {
  for (const handle of [streamHandle({ port: 1 }), streamHandle({ path: 'unused' }), datagramHandle()]) {
    const prototype = Object.getPrototypeOf(handle);
    for (const name of methodsOf(prototype)) replace(prototype, name, () => ACCESS_DENIED);
    handle.close();
  }
  const dns = realBuiltin('node:dns');
  const resolver = Object.getPrototypeOf(Reflect.get(new dns.Resolver(), '_handle'));
  refuse(resolver, methodsOf(resolver), ACTION);
  for (const api of [dns, dns.promises]) refuse(api, ['lookup', 'lookupService'], ACTION);
}

/** Catches the handle that a socket makes for itself, and stops the socket before it connects. */
function streamHandle(options: NetConnectOpts): Handle {
  const socket = new (realBuiltin('node:net').Socket)();
  Object.defineProperty(socket, '_handle', {
    get: () => null,
    set(handle: Handle) {
      throw handle;
    },
  });
  try {
    socket.connect(options);
  } catch (thrown) {
    if (!(thrown instanceof Error)) return thrown as Handle;
  }
  throw new Error('This version of Node makes its sockets in an unknown way.');
}

function datagramHandle(): Handle {
  const socket = realBuiltin('node:dgram').createSocket('udp4');
  const states = Object.getOwnPropertySymbols(socket).map((symbol) => Reflect.get(socket, symbol));
  return states.find((state) => state?.handle).handle;
}

function methodsOf(prototype: object): string[] {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { value }]) => typeof value === 'function' && !HARMLESS.includes(name))
    .map(([name]) => name);
}
