// Reads a command that starts Python on a file.
import { basename } from 'node:path';
import type { Script } from '../../model/language.ts';

const PYTHON = /^(?:python(?:3(?:\.\d+)?)?|py)(?:\.exe)?$/;
/** Options that change nothing which a graded program could show. */
const HARMLESS = /^-(?:[uBEIsSq]+|3|Xutf8)$/;

export function scriptIn([command = '', ...rest]: string[]): Script | undefined {
  if (!PYTHON.test(basename(command))) return undefined;
  const at = rest.findIndex((word) => !HARMLESS.test(word));
  const [file, ...args] = at < 0 ? [] : rest.slice(at);
  return file?.endsWith('.py') && !file.startsWith('-') ? { file, args } : undefined;
}

export function commandFor(path: string): string[] {
  return ['python3', path];
}
