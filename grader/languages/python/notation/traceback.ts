import { SUBMISSION_ROOT } from '../../../model/program.ts';
import type { Frame } from '../../../model/run.ts';

const FRAME = new RegExp(`^ +at (\\S{1,100}) \\(${SUBMISSION_ROOT}(.{1,300}?):(\\d{1,9}):\\d+\\)$`, 'gm');
const MOST_FRAMES = 6;

/** The innermost frames of a stack that guest/errors.py wrote, outermost first. Each place is there once. */
export function tracebackOf(stack: string): Frame[] {
  const frames = new Map<string, Frame>();
  for (const [text, name = '', file = '', line] of stack.slice(-4000).matchAll(FRAME)) {
    const known = frames.get(text);
    if (known) known.repeats = (known.repeats ?? 0) + 1;
    else frames.set(text, { name, file, line: Number(line) });
  }
  return [...frames.values()].slice(0, MOST_FRAMES).reverse();
}
