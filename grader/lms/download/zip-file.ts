import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Readable } from 'node:stream';
import { fromRandomAccessReaderPromise, RandomAccessReader, type ZipFile } from 'yauzl';

const CHUNK_BYTES = 64 * 1024;

/** Opens a zip of any size where it lies. Closing the zip closes the file. */
export async function openZipFile(path: string | Buffer): Promise<ZipFile> {
  const reader = new FileReader(openSync(path, 'r'));
  try {
    const options = { decodeStrings: false, autoClose: false };
    return await fromRandomAccessReaderPromise(reader, fstatSync(reader.descriptor).size, options);
  } catch (error) {
    closeSync(reader.descriptor);
    throw error;
  }
}

/** yauzl's own reader goes through the thread pool twice for each entry: 0.4 s for 3,000 entries, against 0.03 s. */
class FileReader extends RandomAccessReader {
  readonly descriptor: number;

  constructor(descriptor: number) {
    super();
    this.descriptor = descriptor;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    let bytesRead: number;
    try {
      bytesRead = readSync(this.descriptor, buffer, offset, length, position);
    } catch (error) {
      done(error as Error);
      return;
    }
    done(null, bytesRead);
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.chunks(start, end), { objectMode: false });
  }

  override close(done: (error: Error | null) => void): void {
    closeSync(this.descriptor);
    done(null);
  }

  private *chunks(start: number, end: number): Generator<Buffer> {
    for (let at = start; at < end; at += CHUNK_BYTES) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - at));
      const bytesRead = readSync(this.descriptor, chunk, 0, chunk.length, at);
      if (bytesRead === 0) return;
      yield chunk.subarray(0, bytesRead);
    }
  }
}
