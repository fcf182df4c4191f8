// The desk's way in: opens a `batch` folder, and serves it on loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { messageOf, UsageError } from '../support/errors.ts';
import { checkMarker } from './changes.ts';
import { openDesk } from './desk.ts';
import { LOOPBACK } from './guards.ts';
import { deskRoutes } from './routes.ts';

export interface DeskOptions {
  port: number;
  marker?: string;
  /** Hears of each error that is the desk's own fault. */
  onFault(error: Error): void;
}

export async function serveDesk(
  out: string,
  { port, marker, onFault }: DeskOptions,
): Promise<{ address: string; close(): void }> {
  const desk = await openDesk(out, marker === undefined ? undefined : checkMarker(marker));
  const token = randomBytes(24).toString('base64url');
  const { fetch } = deskRoutes(desk, token, onFault);
  const server = createServer(getRequestListener(fetch, { overrideGlobalObjects: false }));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    throw new UsageError(
      `Cannot listen on port ${port} (${messageOf(error)}). Give another --port, or leave it out to take a free one.`,
    );
  }
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    close: () => server.close().closeAllConnections(),
  };
}
