const KEPT_AT_EACH_END = 1000;

/** What a test printed: all of it, or its start and its end. */
export class Output {
  #start = '';
  #end = '';
  #length = 0;

  add(text: string): void {
    const room = KEPT_AT_EACH_END - this.#start.length;
    this.#start += text.slice(0, room);
    this.#end = (this.#end + text.slice(room)).slice(-KEPT_AT_EACH_END);
    this.#length += text.length;
  }

  toString(): string {
    const leftOut = this.#length - this.#start.length - this.#end.length;
    return `${this.#start}${leftOut > 0 ? `\n… ${leftOut} more characters …\n` : ''}${this.#end}`;
  }
}
