// Rubricon itself, as files to install on a platform.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { graderManifest } from '../languages/javascript/authoring/installed-packages.ts';
import { PACKAGE_ROOT, runtimeNames } from '../support/paths.ts';
import type { FileContents } from '../support/zip.ts';

export function graderFiles(): FileContents {
  const paths = [
    'LICENSE',
    'bin/rubricon.js',
    ...runtimeNames('cli').map((name) => `dist/${name}`),
    ...readdirSync(join(PACKAGE_ROOT, 'schema')).map((name) => `schema/${name}`),
  ];
  return new Map<string, string | Uint8Array>([
    ['package.json', graderManifest()],
    ...paths.map((path) => [path, readFileSync(join(PACKAGE_ROOT, path))] as const),
  ]);
}

export function under(folder: string, files: FileContents): [string, string | Uint8Array][] {
  return [...files].map(([path, contents]) => [`${folder}/${path}`, contents]);
}
