import { ProtocolError, TooLargeError } from './messages.ts';

// Kept from the start, since suites and submissions may both replace globals.
const { parse, stringify } = JSON;
const PREFIX_BYTES = 4;
const BUFFER_BYTES = 64 * 1024;

export interface ByteStream {
  /** Blocks for at least one byte. Returns 0 at the end of the stream. */
  read(into: Uint8Array): number;
  write(bytes: Uint8Array): void;
}

export interface FrameStream {
  /** The next message, or undefined at the end of the stream. */
  receive(): unknown;
  send(message: object): void;
  /** A frame that is no JSON, where the last message has said that one follows. */
  receiveBytes(): Buffer | undefined;
  sendBytes(bytes: Uint8Array): void;
}

/** JSON messages, each after its length in bytes. */
export function openFrames(stream: ByteStream, limits: { receive: number; send: number }): FrameStream {
  const usualInbox = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  const outbox = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  let inbox = usualInbox;
  let start = 0;
  let end = 0;

  function receive(): unknown {
    const text = takeFrame((source, from, to) => source.toString('utf8', from, to));
    try {
      return text === undefined ? undefined : parse(text);
    } catch {
      throw new ProtocolError('a message is not JSON');
    }
  }

  function receiveBytes(): Buffer | undefined {
    return takeFrame((source, from, to) => Buffer.from(source.subarray(from, to)));
  }

  function takeFrame<T>(copy: (source: Buffer, from: number, to: number) => T): T | undefined {
    if (!fill(PREFIX_BYTES)) return undefined;
    const size = inbox.readUInt32LE(start);
    if (size > limits.receive) throw new TooLargeError();
    if (!fill(PREFIX_BYTES + size)) return undefined;
    const contents = copy(inbox, start + PREFIX_BYTES, start + PREFIX_BYTES + size);
    start += PREFIX_BYTES + size;
    if (start === end) {
      inbox = usualInbox;
      start = 0;
      end = 0;
    }
    return contents;
  }

  function fill(wanted: number): boolean {
    if (start + wanted > inbox.length) {
      const roomier = wanted > inbox.length ? Buffer.allocUnsafeSlow(wanted) : inbox;
      inbox.copy(roomier, 0, start, end);
      [inbox, start, end] = [roomier, 0, end - start];
    }
    while (end - start < wanted) {
      const count = stream.read(end === 0 ? inbox : inbox.subarray(end));
      if (count === 0) return false;
      end += count;
    }
    return true;
  }

  function send(message: object): void {
    const text = stringify(message);
    if (text.length > limits.send) throw new TooLargeError();
    const fits = text.length * 3 + PREFIX_BYTES <= outbox.length;
    const frame = fits ? outbox : Buffer.allocUnsafeSlow(PREFIX_BYTES + Buffer.byteLength(text));
    const size = frame.write(text, PREFIX_BYTES);
    if (size > limits.send) throw new TooLargeError();
    frame.writeUInt32LE(size, 0);
    stream.write(new Uint8Array(frame.buffer, 0, PREFIX_BYTES + size));
  }

  function sendBytes(bytes: Uint8Array): void {
    outbox.writeUInt32LE(bytes.length, 0);
    stream.write(outbox.subarray(0, PREFIX_BYTES));
    if (bytes.length > 0) stream.write(bytes);
  }

  return { receive, send, receiveBytes, sendBytes };
}
