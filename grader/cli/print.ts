import picocolors from 'picocolors';
import { terminalText } from '../report/escape.ts';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Colour goes only to a terminal, unless NO_COLOR or FORCE_COLOR says otherwise. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb';
  return picocolors.createColors(!NO_COLOR && isWanted);
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printWarning(text: string): void {
  process.stderr.write(`${colorsFor(process.stderr).yellow('warning:')} ${plainLines(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${colorsFor(process.stderr).red('error:')} ${plainLines(text)}\n`);
}

/** A message may quote a student's file name or error. */
function plainLines(text: string): string {
  return text
    .split('\n')
    .map((line) => /^ */.exec(line)?.[0] + terminalText(line.trimStart()))
    .join('\n');
}

export function printProgress(message: string): void {
  process.stderr.write(`${message}\n`);
}
