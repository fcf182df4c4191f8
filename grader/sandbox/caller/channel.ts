import { readSync, writeSync } from 'node:fs';
import type { Control } from '../control.ts';
import { MAILBOX_BYTES, type Mailbox } from '../mailbox.ts';
import type { Post } from '../orders.ts';
import type { Sandbox } from '../types.ts';

/** The caller's end. Both calls return once the process is dead, so the watchdog bounds them. */
export type ByteChannel = Pick<Sandbox, 'read' | 'write'>;

const PAUSE = new Int32Array(new SharedArrayBuffer(4));
const HUNG_UP = ['EPIPE', 'ECONNRESET', 'ENOTCONN', 'EOF'];

/** Blocking calls straight on the socket that the supervisor holds open. */
export function directChannel(control: Control): ByteChannel {
  function transfer(call: (fd: number) => number): number {
    const fd = control.descriptor('channelFd');
    while (fd !== undefined) {
      try {
        return call(fd);
      } catch (error) {
        const { code = '' } = error as NodeJS.ErrnoException;
        if (HUNG_UP.includes(code)) break;
        if (code === 'EAGAIN') Atomics.wait(PAUSE, 0, 0, 1);
        else if (code !== 'EINTR') throw error;
      }
    }
    return 0;
  }

  return {
    read: (into) => transfer((fd) => readSync(fd, into, 0, into.length, null)),
    write(bytes) {
      for (let sent = 0; sent < bytes.length; ) {
        const count = transfer((fd) => writeSync(fd, bytes, sent, bytes.length - sent));
        if (count === 0) return;
        sent += count;
      }
    },
  };
}

/** For Windows, where a child's pipe has no descriptor to block on. */
export function relayedChannel(mailbox: Mailbox, id: number, post: Post): ByteChannel {
  return {
    read: (into) => mailbox.take(into, () => post({ type: 'deliver', id })),
    write(bytes) {
      for (let sent = 0; sent < bytes.length; sent += MAILBOX_BYTES) {
        // A copy, because posting a view would clone all of the buffer behind it.
        const piece = new Uint8Array(bytes.subarray(sent, sent + MAILBOX_BYTES));
        if (!mailbox.reserve(piece.length)) return;
        post({ type: 'send', id, bytes: piece });
      }
    },
  };
}
