export type DecimalMark = '.' | ',';

/** A mark before exactly three digits may be a thousands separator, so it tells nothing. */
const DECIMAL_ENDING = /^-?[\d.,\s']*\d([.,])(?:\d{1,2}|\d{4,})$/;
/** As a spreadsheet's scientific format writes 15: `1.5E+01`. It has no thousands separator. */
export const SCIENTIFIC = /^-?\d+(?:([.,])\d+)?E[+-]?\d{1,2}$/i;
const GROUPED = /^-?\d[\d.,\s']*$/;
const PLAIN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]\d+|e\d\d?)?$/i;

export function decimalMarkOf(cells: string[]): DecimalMark | undefined {
  for (const cell of cells) {
    const mark = (DECIMAL_ENDING.exec(cell) ?? SCIENTIFIC.exec(cell))?.[1];
    if (mark) return mark as DecimalMark;
  }
  return undefined;
}

/**
 * Reads a decimal point or a decimal comma. Thousands separators are read only where `usualMark`,
 * the decimal mark of the cell's file, can say what `1,000` means.
 */
export function readNumber(cell: string, usualMark?: DecimalMark): number | undefined {
  let text = cell.normalize('NFKC').trim().replace('−', '-');
  if (usualMark && GROUPED.test(text)) {
    text = text.replace((decimalMarkOf([text]) ?? usualMark) === '.' ? /[,\s']/g : /[.\s']/g, '');
  }
  text = text.replace(',', '.');
  return PLAIN.test(text) ? Number(text) : undefined;
}

/** To the nearest hundredth, but never up to full marks. */
export function rescale(score: number, from: number, to: number): number {
  if (score === from) return to;
  const nearest = Math.round(Number(((score * to * 100) / from).toFixed(6)));
  return (score < from && nearest / 100 >= to ? nearest - 1 : nearest) / 100;
}
