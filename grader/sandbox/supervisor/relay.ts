import type { Socket } from 'node:net';
import type { Mailbox } from '../mailbox.ts';

export interface Relay {
  send(bytes: Uint8Array): void;
  /** Passes on what has arrived from the guest, as far as the mailbox has room. */
  deliver(): void;
}

/** The supervisor's half of the relayed channel. */
export function startRelay(socket: Socket, mailbox: Mailbox): Relay {
  let held: Uint8Array = new Uint8Array();
  let hasEnded = false;

  function deliver(): void {
    for (;;) {
      if (held.length === 0) held = socket.read() ?? held;
      if (held.length === 0) break;
      held = mailbox.offer(held);
      if (held.length > 0) return;
    }
    if (hasEnded) mailbox.finish();
  }

  socket.on('readable', deliver);
  socket.on('close', () => {
    hasEnded = true;
    deliver();
  });
  return {
    send: (bytes) => socket.write(bytes, () => mailbox.release(bytes.length)),
    deliver,
  };
}

/** The fast path: takes the socket away from the event loop, and returns its descriptor in blocking mode. */
export function surrenderSocket(socket: Socket): number {
  // The stream still believes that it is reading, so nothing that Node does later starts it again.
  const { _handle: handle } = socket as unknown as {
    _handle: { fd: number; readStop(): void; setBlocking(blocking: boolean): void };
  };
  handle.readStop();
  handle.setBlocking(true);
  return handle.fd;
}
