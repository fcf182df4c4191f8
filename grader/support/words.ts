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
  return tail === head
    ? short
    : [...short.slice(0, head), gap(count(tail - head, 'line')), ...short.slice(tail)];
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
