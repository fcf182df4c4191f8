// Reads the cells of a marks sheet. A cell that could mean two things is a problem for staff.

import { sumPoints } from '../score/points.ts';
import { readNumber } from '../support/tables/numbers.ts';
import type { Reading } from '../support/tables/table.ts';
import { clip } from '../support/words.ts';
import type { Cell } from './model.ts';

const MAX_QUOTED = 60;
const YES = /^(y|yes|true|x|1|ex|excused|✓|✔|ja|oui|s[ií]|wahr|vrai|verdadero)$/i;
const NO = /^(n|no|false|0|nein|non|falsch|faux|falso)$/i;
const DATE = /^\d+[-/.]\d+[-/.]|^\d+[-/. ]+\p{L}{3}\.?(?:$|[-/. ]+\d)|^\p{L}{3,}[-/. ]+\d+$|^\d+[-/]\d+$/u;

/** The one value that all the cells agree on, if there are any. `what` names it in a problem. */
export function agree<T extends number | boolean>(
  what: string,
  cells: Cell[],
  read: (text: string) => Reading<T>,
): { value?: T; problem?: string } {
  const readings = cells.map((cell) => ({ cell, ...read(cell.text) }));
  const faults = readings.flatMap(({ cell, problem }) => (problem ? [`${quoteCell(cell)} ${problem}`] : []));
  if (faults.length > 0) return { problem: `${what} cannot be used: ${faults.join('; ')}.` };
  const value = readings[0]?.value;
  if (readings.every((reading) => reading.value === value)) return { value };
  return { problem: `${what} is in conflict: ${cells.map(quoteCell).join(' but ')}. Keep one value.` };
}

export function quoteCell({ text, where }: Cell): string {
  return `"${clip(text, MAX_QUOTED)}" in ${where}`;
}

export function readPoints(text: string, most: number): Reading<number> {
  const value = readNumber(text);
  if (value === undefined) {
    const looksLikeDate = DATE.test(text) && !/\d ?(pts|points?)/i.test(text);
    return { problem: looksLikeDate ? 'looks like a date or a fraction, not a number' : 'is not a number' };
  }
  if (value < 0) return { problem: 'is negative' };
  if (value > most) return { problem: `is over the maximum of ${most}` };
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text) && value * 1000 <= most) {
    return { problem: 'could have a decimal mark or a thousands separator' };
  }
  return { value: sumPoints([value]) };
}

export function readYesOrNo(text: string): Reading<boolean> {
  return YES.test(text) || NO.test(text) ? { value: YES.test(text) } : { problem: 'is neither yes nor no' };
}
