// How to know an output folder of `batch`, wherever an instructor has left one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const RECORD_FILE = 'run.json';

/** A student's or an author's own `run.json` does not begin so. */
export function isRecord(text: string): boolean {
  return /^\{\s*"version":\s*\d+,\s*"assignment":/.test(text);
}

export function isBatchOutput(folder: string): boolean {
  try {
    return isRecord(readFileSync(join(folder, RECORD_FILE), 'utf8'));
  } catch {
    return false;
  }
}
