import zlib from 'node:zlib';

type Decoder = (bytes: Buffer, options: zlib.ZlibOptions) => Buffer;

const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
/** Clients differ in how they read an encoding's name, so the bytes decide. They also accept a body that is cut short. */
const DECODERS: [Decoder | undefined, finishFlush: number][] = [
  [zlib.unzipSync, Z_SYNC_FLUSH],
  [Reflect.get(zlib, 'zstdDecompressSync'), 1],
  [zlib.brotliDecompressSync, BROTLI_OPERATION_FLUSH],
  [zlib.inflateRawSync, Z_SYNC_FLUSH],
];
const MOST_LAYERS = 5;

/** A response's body without its `Content-Encoding`. Undefined if any reading of it is larger than `mostBytes`. */
export function decompress(body: Buffer, encoding: string, mostBytes: number): Buffer | undefined {
  const layers = encoding.split(',').length;
  if (layers > MOST_LAYERS) return undefined;
  let readings = [body];
  let plain = body;
  let left = mostBytes;
  for (let layer = 0; layer < layers; layer++) {
    const next: Buffer[] = [];
    for (const bytes of readings) {
      for (const [decode, finishFlush] of DECODERS) {
        try {
          const reading = decode?.(bytes, { finishFlush, maxOutputLength: Math.max(left, 1) });
          if (reading?.length) next.push(reading);
          left -= reading?.length ?? 0;
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
        }
      }
    }
    plain = next[0] ?? plain;
    // A client may pass over a layer, such as `identity`.
    readings = [...next, ...(next.length === 0 ? readings : [])];
  }
  return plain;
}
