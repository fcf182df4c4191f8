import { oneLine } from '../../report/escape.ts';
import { UsageError } from '../../support/errors.ts';
import { type DecimalMark, decimalMarkOf, readNumber } from '../../support/tables/numbers.ts';
import { columnKey, DELIMITERS, MOST_TITLE_ROWS, readTableBytes } from '../../support/tables/table.ts';
import { LMSS } from '../lms.ts';
import { type ColumnOptions, chooseColumn } from './column.ts';
import type { GradebookLayout, GradeColumn } from './layout.ts';
import { decodeSource, type Line, readLines, type Sheet } from './sheet.ts';

const SAMPLED_ROWS = 100;

export interface Gradebook extends GradebookLayout {
  sheet: Sheet;
  /** The header and every line below it. */
  lines: Line[];
  /** The one to fill. */
  column: GradeColumn;
  decimalMark: DecimalMark;
  /** The column's, or 0 if it has none. */
  maximum: number;
}

export function openGradebook(path: string, options: ColumnOptions): Gradebook {
  const source = decodeSource(readTableBytes(path, 'gradebook'), path);
  for (const delimiter of DELIMITERS) {
    const sheet = { ...source, delimiter };
    const sample = readLines(sheet, SAMPLED_ROWS);
    const at = sample.slice(0, MOST_TITLE_ROWS).findIndex((_, index) => recognise(sample, index));
    const lines = at < 0 ? [] : readLines(sheet);
    const layout = recognise(lines, at);
    if (!layout) continue;
    checkLines(path, lines, at);
    const rows = layout.rows.filter(({ ids, name }) => name !== '' || ids.some(Boolean));
    if (rows.length === 0) {
      throw new UsageError(`The gradebook ${path} lists no students. Export it again with the whole class.`);
    }
    const column = chooseColumn(path, layout.columns, options);
    const decimalMark = findDecimalMark(layout, delimiter);
    const maximum = readMaximum(path, column, decimalMark);
    return { ...layout, rows, sheet, lines: lines.slice(at), column, decimalMark, maximum };
  }
  const known = LMSS.filter((lms) => lms.readGradebook).map(({ name }) => name);
  throw new UsageError(
    `The gradebook ${path} does not have the headings of an export from ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(known)}. Give the file as your LMS exported it.`,
  );
}

function recognise(lines: Line[], at: number): GradebookLayout | undefined {
  const header = lines[at]?.cells ?? [];
  if (header.length < 2) return undefined;
  const keys = header.map(columnKey);
  const below = lines.slice(at + 1).filter(({ cells }) => cells.some(Boolean));
  for (const lms of LMSS) {
    const layout = lms.readGradebook?.(header, keys, below);
    if (layout) return layout;
  }
  return undefined;
}

/** In a damaged row, the grade would go under another heading. */
function checkLines(path: string, lines: Line[], headerAt: number): void {
  const width = lines[headerAt]?.cells.length;
  for (const [index, { cells, isBroken }] of lines.entries()) {
    if (index < headerAt || !(isBroken || cells.slice(width).some(Boolean))) continue;
    const damage = isBroken ? 'an unclosed quotation mark' : 'more cells than headings';
    throw new UsageError(
      `The gradebook ${path} has ${damage} in row ${index + 1}. Export it from your LMS again.`,
    );
  }
}

function findDecimalMark({ columns, rows }: GradebookLayout, delimiter: string): DecimalMark {
  const grades = columns.filter(({ isDoubtful }) => !isDoubtful);
  return (
    decimalMarkOf(rows.flatMap(({ line }) => grades.map(({ index }) => line.cells[index] ?? ''))) ??
    decimalMarkOf(columns.map(({ maximum }) => maximum ?? '')) ??
    (delimiter === ';' ? ',' : '.')
  );
}

/** Passing over an unreadable maximum would put unscaled grades in the column. */
function readMaximum(path: string, { title, maximum }: GradeColumn, mark: DecimalMark): number {
  const value = maximum ? readNumber(maximum, mark) : 0;
  if (value !== undefined && value >= 0) return value;
  throw new UsageError(
    oneLine(
      `The gradebook ${path} gives "${maximum}" as the maximum of "${title}". Make it a plain number, or export the file again.`,
    ),
  );
}
