import type { SourceLocation } from '../model/source.ts';

const LONGEST_LINE_SHOWN = 200;

/** A long line of `code` is cut around the column, which is then left out because it would not fit the cut. */
export function locationOn(
  file: string,
  code: string,
  { line, column }: { line: number; column?: number },
): SourceLocation {
  if (code.length <= LONGEST_LINE_SHOWN) return { file, line, ...(column && { column }), code };
  const start = Math.max(0, (column ?? 0) - LONGEST_LINE_SHOWN / 2);
  const end = start + LONGEST_LINE_SHOWN;
  const excerpt = `${start > 0 ? '…' : ''}${code.slice(start, end)}${end < code.length ? '…' : ''}`;
  return { file, line, ...(start === 0 && column && { column }), code: excerpt };
}
