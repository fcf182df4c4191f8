export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A student as staff see them listed. Either part may be unknown. */
export function nameAndId(name: string | undefined, id: string | undefined): string {
  return name && id && name !== id ? `${name} (${id})` : name || id || '';
}

/** The first few items, then one that says how many are left out. */
export function firstFew(items: string[], limit: number): string[] {
  return items.length <= limit + 1 ? items : [...items.slice(0, limit), `and ${items.length - limit} more`];
}

export function bullets(items: string[], limit: number): string {
  return firstFew(items, limit)
    .map((item) => `- ${item}`)
    .join('\n');
}

/** Keeps the start and the end of a text that is too long. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${slice(text, 0, limit / 2)} … ${slice(text, text.length - limit / 2, text.length)}`;
}

/** Like `String.slice`, but never through the middle of a character. */
export function slice(text: string, start: number, end: number): string {
  const whole = (index: number): number => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index);
  return text.slice(whole(Math.floor(start)), whole(Math.floor(end)));
}

/** Keeps the first and last lines of a long list, within `limit` characters. */
export function clipLines(lines: string[], limit: number, gap: (leftOut: string) => string): string[] {
  const fitting = (from: string[], room: number): number => {
    let used = 0;
    const first = from.findIndex((line) => {
      used += line.length + 1;
      return used > room;
    });
    return first < 0 ? from.length : first;
  };
  if (fitting(lines, limit) === lines.length) return lines;
  const short = lines.map((line) => clip(line, Math.floor(limit / 3)));
  const head = fitting(short, limit / 2);
  const tail = short.length - fitting(short.slice(head).reverse(), limit / 2);
  if (tail === head) return short;
  const leftOut = lines.slice(head, tail).reduce((sum, line) => sum + linesStoodFor(line), 0);
  const amount = Number.isNaN(leftOut) ? 'many lines' : count(leftOut, 'line');
  return [...short.slice(0, head), gap(amount), ...short.slice(tail)];
}

/** The line that takes the place of those that a cut leaves out. */
export function linesLeftOut(amount: string): string {
  return `… ${amount} left out …`;
}

/** One, unless the line marks an earlier cut. NaN where that mark has no count of lines. */
export function linesStoodFor(line: string): number {
  if (!line.endsWith(' …')) return 1;
  const mark = /^(?:\/\/ )?… (?:(\d{1,15}) lines? left out|\d+ more characters|many more calls) …$/.exec(
    line,
  );
  return mark ? Number(mark[1]) : 1;
}

/** The index of the first item that differs, or -1. */
export function firstDifference(left: ArrayLike<string>, right: ArrayLike<string>): number {
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    if (left[index] !== right[index]) return index;
  }
  return -1;
}

/** Whether a text is made of the parts, in order, with anything between them. */
export function fitsPattern(text: string, [first = '', ...rest]: string[]): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = first.length;
  for (const part of rest) {
    position = text.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && position + last.length <= text.length;
}
