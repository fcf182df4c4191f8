import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { SourceLocation } from '../../../model/source.ts';
import { locationOn } from '../../location.ts';
import type { Mapped, Position } from './compiled.ts';

const traceMaps = new WeakMap<Mapped, TraceMap>();

/** The position may come from the sandbox, so it can be any number at all. */
export function sourcePosition(module: Mapped, { line, column }: Position): Position | undefined {
  if (![line, column].every((count) => Number.isSafeInteger(count) && count >= 1)) return undefined;
  const map = traceMaps.get(module) ?? new TraceMap(module.map);
  traceMaps.set(module, map);
  const needle = { line, column: column - 1 };
  let found = originalPositionFor(map, needle);
  if (found.line === null) found = originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND });
  return found.line === null ? undefined : { line: found.line, column: found.column + 1 };
}

export function locationIn(
  file: string,
  text: string,
  position: { line: number; column?: number },
): SourceLocation {
  return locationOn(file, lineAt(text, position.line), position);
}

export function positionAt(text: string, offset: number): Position {
  const lines = splitLines(text.slice(0, offset));
  return { line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
}

export function lineAt(text: string, line: number): string {
  return splitLines(text)[line - 1] ?? '';
}

/** Lines as esbuild and V8 count them. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n|[\n\r\u2028\u2029]/);
}
