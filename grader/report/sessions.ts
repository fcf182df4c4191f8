import type { Session } from '../model/run.ts';
import { clip, clipLines, linesLeftOut } from '../support/words.ts';
import { fence, oneLine, showControls } from './escape.ts';

const MAX_COMMAND = 300;
const MAX_SCREEN = 1200;

/** Markdown blocks that show the programs which a test ran, as a terminal would. */
export function showSessions(sessions: Session[]): string[] {
  if (sessions.length === 0) return [];
  return ['The test ran your program like this:', fence(sessions.flatMap(linesOf).join('\n'))];
}

function linesOf({ command, screen, exitCode, signal }: Session): string[] {
  const lines =
    screen === '' ? [] : showControls(screen.replaceAll('\r\n', '\n')).replace(/\n$/, '').split('\n');
  const ending = signal ? `[ended by ${signal}]` : exitCode ? `[exit code ${exitCode}]` : '[had not ended]';
  return [
    `$ ${clip(oneLine(command), MAX_COMMAND)}`,
    ...clipLines(lines, MAX_SCREEN, linesLeftOut),
    ...(exitCode === 0 ? [] : [ending]),
  ];
}
