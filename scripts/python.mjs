// Packs a Python package as one file that the interpreter runs as it is.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { globSync } from 'tinyglobby';
import { ZipFile } from 'yazl';

/** The zip starts the package's `main.main`. Its bytes depend only on the sources. */
export function zipPackage(folder, name) {
  const zip = new ZipFile();
  // Uncompressed, since an interpreter may lack zlib.
  const options = { compress: false, mtime: new Date(2000, 0), forceDosTimestamp: true };
  zip.addBuffer(Buffer.from(`from ${name}.main import main\n\nmain()\n`), '__main__.py', options);
  for (const path of globSync('**/*.py', { cwd: folder }).sort())
    zip.addBuffer(readFileSync(join(folder, path)), `${name}/${path}`, options);
  zip.end();
  return buffer(zip.outputStream);
}
