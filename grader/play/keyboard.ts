import { createInterface, type Interface } from 'node:readline';

const CTRL_C = '\x03';
const CTRL_D = '\x04';
/** What an arrow or a function key sends. Its last letter must not count as a key of its own. */
const KEY = new RegExp(`${'\x1b'}(?:\\[[0-9;]*[A-Za-z~]|O[A-Z])|[^]`, 'gu');

export interface Keyboard {
  /** Null is the end of input. */
  line(prompt: string): Promise<string | null>;
  key(): Promise<string | null>;
  close(): void;
}

/** Reads lines or single keys, whichever a game asks for first, from a terminal or a pipe. */
export function openKeyboard(input: NodeJS.ReadStream, output: NodeJS.WriteStream): Keyboard {
  let reader: Interface | undefined;
  let lines: AsyncIterator<string> | undefined;
  let keys: AsyncIterator<string> | undefined;
  let isReaderClosed = false;
  return {
    async line(prompt) {
      if (!reader) {
        reader = createInterface({ input, output: input.isTTY ? output : undefined, crlfDelay: Infinity });
        reader.on('SIGINT', interrupt).on('close', () => (isReaderClosed = true));
      }
      lines ??= reader[Symbol.asyncIterator]();
      if (input.isTTY && !isReaderClosed) {
        reader.setPrompt(prompt);
        reader.prompt();
      } else {
        output.write(prompt);
      }
      const { done, value } = await lines.next();
      if (done) output.write('\n');
      return done ? null : value.replace(/^\uFEFF/, '');
    },
    async key() {
      keys ??= readKeys(input);
      const { done, value } = await keys.next();
      return done ? null : value;
    },
    close() {
      reader?.close();
      if (keys && input.isTTY && !input.destroyed) input.setRawMode(false);
      if (reader || keys) input.destroy();
    },
  };
}

async function* readKeys(input: NodeJS.ReadStream): AsyncGenerator<string> {
  if (input.isTTY) input.setRawMode(true);
  for await (const chunk of input.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
    for (const [key] of (chunk as string).matchAll(KEY)) {
      if (key === CTRL_D) return;
      if (key === CTRL_C) interrupt();
      else yield key;
    }
  }
}

/** In raw mode Ctrl-C is only a key, so the signal is raised here. */
function interrupt(): void {
  if (!process.emit('SIGINT')) process.exit(130);
}
