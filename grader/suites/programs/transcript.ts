import { Output } from '../worker/output.ts';

const PROMPT = /[:?>#$] ?$/;
/** Past this many writes, typed lines are no longer matched with their prompts. */
const MOST_EVENTS = 500;
const KEPT_OF_INPUT = 4000;

/** What a terminal would show of a program: its output, and its input where it would have been typed. */
export class Transcript {
  readonly #events: { isTyped: boolean; text: string }[] = [];
  #rest: Output | undefined;

  add(text: string, isTyped = false): void {
    if (text === '') return;
    if (this.#events.length >= MOST_EVENTS) this.#rest ??= new Output();
    if (this.#rest) this.#rest.add(text);
    else this.#events.push({ isTyped, text });
  }

  toString(): string {
    const screen = new Output();
    let untyped: string[] = [];
    for (const [index, { isTyped, text }] of this.#events.entries()) {
      const later = this.#events.slice(index + 1);
      const nextTyped = later.findIndex((event) => event.isTyped);
      const asksAgain = later
        .slice(0, nextTyped < 0 ? undefined : nextTyped)
        .some((event) => PROMPT.test(event.text));
      if (isTyped) untyped = text.length > KEPT_OF_INPUT ? [text] : text.split(/(?<=\n)/);
      else screen.add(text);
      // Input that was piped in all at once is shown a line at each prompt.
      const previous = isTyped ? this.#events[index - 1] : { isTyped, text };
      const isAsked = previous !== undefined && !previous.isTyped && PROMPT.test(previous.text);
      const typed = untyped.splice(0, asksAgain ? Number(isAsked) : untyped.length).join('');
      screen.add(typed === '' || typed.endsWith('\n') ? typed : `${typed}\n`);
    }
    screen.add(this.#rest?.toString() ?? '');
    return screen.toString();
  }
}
