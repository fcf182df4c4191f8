// Reads a command that starts Node on a file.
import { basename } from 'node:path';
import type { Script } from '../../model/language.ts';

/** Options that change nothing which a graded program could show. Any other might run code. */
const HARMLESS =
  /^--(?:no-warnings|no-deprecation|trace-[\w-]+|enable-source-maps|(?:disable-warning|max-old-space-size)=.*|experimental-(?:strip-types|transform-types|modules|vm-modules|json-modules))$/;

export function scriptIn([command = '', ...rest]: string[]): Script | undefined {
  const isNode = command === process.execPath || /^node(?:js|\.exe)?$/.test(basename(command));
  // A file with a `#!` line is a command by itself.
  if (!isNode) return /[\\/]/.test(command) ? { file: command, args: rest } : undefined;
  // `fork` passes on the options of the process that calls it.
  const at = rest.findIndex((word) => !HARMLESS.test(word) && !process.execArgv.includes(word));
  const [file, ...args] = at < 0 ? [] : rest.slice(at);
  return file === undefined || file.startsWith('-') ? undefined : { file, args };
}

export function commandFor(path: string): string[] {
  return ['node', path];
}
