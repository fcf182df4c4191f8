import { count, linesLeftOut, linesStoodFor, slice } from '../../support/words.ts';

const KEPT_AT_EACH_END = 1000;

/** What a test printed: all of it, or its start and its end with a count of the lines between. */
export class Output {
  #start = '';
  #end = '';
  #length = 0;
  #breaks = 0;

  add(text: string): this {
    const room = KEPT_AT_EACH_END - this.#start.length;
    this.#start += text.slice(0, room);
    this.#end = (this.#end + text.slice(room)).slice(-KEPT_AT_EACH_END);
    this.#length += text.length;
    this.#breaks += breaksIn(text);
    return this;
  }

  toString(): string {
    const [start, end] = [this.#start, this.#end];
    if (this.#length === start.length + end.length) return start + end;
    // A part of a line is kept only where no whole line fits.
    const head = start.slice(0, start.lastIndexOf('\n') + 1) || `${slice(start, 0, start.length - 1)}…\n`;
    const tail = (end.includes('\n') && end.slice(end.indexOf('\n') + 1)) || `…${end}`;
    const leftOut = this.#breaks - breaksIn(head) - breaksIn(tail);
    if (leftOut < 0) return head.slice(0, -2) + tail;
    return `${head}${leftOut > 0 ? `${linesLeftOut(count(leftOut, 'line'))}\n` : ''}${tail}`;
  }
}

/** Counts the lines that an earlier cut left out, too. */
function breaksIn(text: string): number {
  return text.split('\n').reduce((sum, line) => sum + (linesStoodFor(line) || 1), -1);
}
