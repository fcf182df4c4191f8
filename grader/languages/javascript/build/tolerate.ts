import type { Message } from 'esbuild';
import { splitLines } from './positions.ts';

/**
 * Rewrites two slips that stop esbuild but not Vitest, so that code which ran for the student runs
 * here: a number with a leading zero, and the export of a name that was never declared. Nothing in the
 * text moves.
 */
export function tolerate(source: string, errors: Message[]): string {
  const lines = splitLines(source);
  const edited = new Map<number, Buffer>();
  const undeclared: string[] = [];
  for (const { text, location } of errors) {
    const name = /^"([^"]+)" is not declared in this file$/.exec(text)?.[1];
    if (name) undeclared.push(`var ${name};`);
    if (location && text.startsWith('Legacy octal literals')) {
      const index = location.line - 1;
      const bytes = edited.get(index) ?? Buffer.from(lines[index] ?? '');
      const digits = bytes.toString('latin1', location.column, location.column + location.length);
      const value = /^[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
      bytes.write(String(value).padEnd(location.length), location.column, location.length);
      edited.set(index, bytes);
    }
  }
  if (edited.size === 0 && undeclared.length === 0) return source;
  return [...lines.map((line, index) => edited.get(index)?.toString() ?? line), ...undeclared].join('\n');
}
