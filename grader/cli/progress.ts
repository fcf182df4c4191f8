const BAR_WIDTH = 30;
const REDRAW_MILLISECONDS = 100;
/** A log cannot be redrawn, so it gets a line now and then. */
const LOG_MILLISECONDS = 10_000;

export interface Progress {
  show(done: number, total: number): void;
  clear(): void;
}

export function startProgress(stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>): Progress {
  const canRedraw = stream.isTTY && process.env.TERM !== 'dumb';
  let shownAt = canRedraw ? -Infinity : performance.now();
  return {
    show(done, total) {
      if (performance.now() - shownAt < (canRedraw ? REDRAW_MILLISECONDS : LOG_MILLISECONDS)) return;
      shownAt = performance.now();
      const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
      stream.write(canRedraw ? `\r${bar} ${done} / ${total}` : `Graded ${done} of ${total}\n`);
    },
    clear() {
      if (canRedraw) stream.write('\r\x1b[K');
    },
  };
}
