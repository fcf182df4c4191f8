export type DecimalMark = '.' | ',';

/** A mark before exactly three digits may be a thousands separator, so it tells nothing. */
const DECIMAL_ENDING = /^-?[\d.,\s']*\d([.,])(?:\d{1,2}|\d{4,})$/;
/** As a spreadsheet's scientific format writes 15: `1.5E+01`. It has no thousands separator. */
export const SCIENTIFIC = /^-?\d+(?:([.,])\d+)?E[+-]?\d{1,2}$/i;

export function decimalMarkOf(cells: string[]): DecimalMark | undefined {
  for (const cell of cells) {
    const mark = (DECIMAL_ENDING.exec(cell) ?? SCIENTIFIC.exec(cell))?.[1];
    if (mark) return mark as DecimalMark;
  }
  return undefined;
}

/** With a decimal point or a decimal comma. */
export function readNumber(text: string): number | undefined {
  const plain = text.normalize('NFKC').trim().replace('−', '-').replace(',', '.');
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]\d+)?$/i.test(plain) ? Number(plain) : undefined;
}

export function parseNumber(cell: string, usualMark: DecimalMark): number | undefined {
  if (SCIENTIFIC.test(cell)) return Number(cell.replace(',', '.'));
  if (!/^-?\d[\d.,\s']*$/.test(cell)) return undefined;
  const separators = (decimalMarkOf([cell]) ?? usualMark) === '.' ? /[,\s']/g : /[.\s']/g;
  const value = Number(cell.replace(separators, '').replace(',', '.'));
  return Number.isNaN(value) ? undefined : value;
}

/** To the nearest hundredth, but never up to full marks. */
export function rescale(score: number, from: number, to: number): number {
  if (score === from) return to;
  const nearest = Math.round(Number(((score * to * 100) / from).toFixed(6)));
  return (score < from && nearest / 100 >= to ? nearest - 1 : nearest) / 100;
}
