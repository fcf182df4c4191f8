import { showControls } from '../report/escape.ts';

const ESCAPE = '\x1b';
/** The only sequences that a game may send: colours, moving the cursor, and clearing. */
const ALLOWED = new RegExp(`(${ESCAPE}\\[[0-9;]{0,30}[mHJK])`);
const ENTER_FULL_SCREEN = `${ESCAPE}[?1049h${ESCAPE}[?25l`;
const LEAVE_FULL_SCREEN = `${ESCAPE}[?25h${ESCAPE}[?1049l`;

export interface Screen {
  write(text: string): void;
  /** Puts the terminal back as it was, and shows the game's last picture there. */
  restore(): void;
}

/** A game that moves the cursor gets the terminal's other screen to itself. A pipe gets plain text. */
export function openScreen(stream: NodeJS.WriteStream): Screen {
  const useColour = stream.isTTY && !process.env.NO_COLOR;
  let isFullScreen = false;
  let picture = '';
  return {
    write(text) {
      let output = '';
      text.split(ALLOWED).forEach((part, index) => {
        const isSequence = index % 2 === 1;
        if (!isSequence || (part.endsWith('m') && useColour)) {
          const shown = isSequence ? part : harmless(part, stream.isTTY);
          output += shown;
          if (isFullScreen) picture = (picture + shown).slice(-100_000);
        } else if (!part.endsWith('m') && stream.isTTY) {
          output += isFullScreen ? part : ENTER_FULL_SCREEN + part;
          isFullScreen = true;
          if (part.endsWith('H')) picture = '';
        }
      });
      stream.write(output);
    },
    restore() {
      if (useColour) stream.write(`${ESCAPE}[0m`);
      if (isFullScreen) stream.write(LEAVE_FULL_SCREEN + picture + (useColour ? `${ESCAPE}[0m` : ''));
      isFullScreen = false;
    },
  };
}

/** A pipe may be a CI log, which takes `::` and `##[` for commands. */
export function harmless(text: string, isTerminal: boolean): string {
  const shown = showControls(text.replaceAll('\r\n', '\n'));
  return isTerminal ? shown : shown.replace(/::/g, ':\\x3a').replace(/#\[/g, '#\\x5b');
}
