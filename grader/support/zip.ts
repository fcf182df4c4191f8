import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** Files by their path, with `/`. */
export type FileContents = ReadonlyMap<string, string | Uint8Array>;

/** A file that begins with `#!` is marked executable. */
export function zipFiles(files: FileContents): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, contents] of files) {
    const bytes = Buffer.from(contents);
    zip.addBuffer(bytes, path, { mode: bytes.subarray(0, 2).toString() === '#!' ? 0o100755 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
