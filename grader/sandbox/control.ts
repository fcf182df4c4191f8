import type { Stop, StopReason } from './types.ts';

const REASONS: StopReason[] = ['cpu-limit', 'wall-limit', 'memory-limit', 'disk-limit', 'exited', 'fault'];
const PHASES = ['starting', 'running', 'ended'] as const;
type Phase = (typeof PHASES)[number];

const WORDS = { phase: 0, clock: 1, detailBytes: 2, channelFd: 3, statFd: 4, statusFd: 5 };
const FIGURES = {
  cpuDeadline: 0,
  wallDeadline: 1,
  cpuSeen: 2,
  wallSeen: 3,
  peakSeen: 4,
  peakAtStart: 5,
  sleepSeen: 6,
};
const FIGURES_OFFSET = 32;
const DETAIL_OFFSET = 128;
const DETAIL_BYTES = 4096;

export type Descriptor = 'channelFd' | 'statFd' | 'statusFd';

/**
 * One sandbox's state, in memory that the caller's thread and the supervisor share.
 *
 * The clock word is odd while an allowance runs and even between allowances, and it only counts up.
 * Once the sandbox is condemned it is negative, and names the reason. Both threads change it by
 * compare-and-swap, so the first reason stands and a late watchdog cannot blame the next test.
 */
export class Control {
  private readonly words: Int32Array;
  private readonly figures: Float64Array;
  private readonly detail: Buffer;

  constructor(readonly memory: SharedArrayBuffer = new SharedArrayBuffer(DETAIL_OFFSET + DETAIL_BYTES)) {
    this.words = new Int32Array(memory, 0, Object.keys(WORDS).length);
    this.figures = new Float64Array(memory, FIGURES_OFFSET, Object.keys(FIGURES).length);
    this.detail = Buffer.from(memory, DETAIL_OFFSET);
  }

  get phase(): Phase {
    return PHASES[Atomics.load(this.words, WORDS.phase)] ?? 'ended';
  }

  enter(phase: Phase): void {
    Atomics.store(this.words, WORDS.phase, PHASES.indexOf(phase));
    Atomics.notify(this.words, WORDS.phase);
  }

  /** Blocks until the sandbox is in this phase or past it. False if the time ran out first. */
  waitFor(phase: Phase, milliseconds: number): boolean {
    for (let now = Atomics.load(this.words, WORDS.phase); now < PHASES.indexOf(phase); ) {
      if (Atomics.wait(this.words, WORDS.phase, now, milliseconds) === 'timed-out') return false;
      now = Atomics.load(this.words, WORDS.phase);
    }
    return true;
  }

  /** The supervisor keeps a descriptor open until the caller closes the sandbox, so it is never reused. */
  descriptor(name: Descriptor): number | undefined {
    const stored = Atomics.load(this.words, WORDS[name]);
    return stored === 0 ? undefined : stored - 1;
  }

  shareDescriptor(name: Descriptor, fd: number): void {
    Atomics.store(this.words, WORDS[name], fd + 1);
  }

  figure(name: keyof typeof FIGURES): number {
    return this.figures[FIGURES[name]] ?? 0;
  }

  setFigure(name: keyof typeof FIGURES, value: number): void {
    this.figures[FIGURES[name]] = value;
  }

  /** The number of the allowance that is running, if one is. */
  get allowance(): number | undefined {
    const clock = Atomics.load(this.words, WORDS.clock);
    return clock % 2 === 1 ? clock : undefined;
  }

  openAllowance(cpuDeadline: number, wallDeadline: number): void {
    this.closeAllowance();
    this.setFigure('cpuDeadline', cpuDeadline);
    this.setFigure('wallDeadline', wallDeadline);
    this.setFigure('peakAtStart', this.figure('peakSeen'));
    const clock = Atomics.load(this.words, WORDS.clock);
    if (clock >= 0) Atomics.compareExchange(this.words, WORDS.clock, clock, clock + 1);
  }

  closeAllowance(): void {
    const { allowance } = this;
    if (allowance !== undefined) Atomics.compareExchange(this.words, WORDS.clock, allowance, allowance + 1);
  }

  get reason(): StopReason | undefined {
    const clock = Atomics.load(this.words, WORDS.clock);
    return clock < 0 ? REASONS[-clock - 1] : undefined;
  }

  /** Records why the sandbox must end, unless a reason stands or the given allowance is over. */
  condemn(reason: StopReason, allowance?: number): void {
    do {
      const clock = allowance ?? Atomics.load(this.words, WORDS.clock);
      if (clock >= 0) Atomics.compareExchange(this.words, WORDS.clock, clock, -REASONS.indexOf(reason) - 1);
    } while (allowance === undefined && this.reason === undefined);
  }

  end({ reason, detail }: Stop): void {
    this.condemn(reason);
    Atomics.store(this.words, WORDS.detailBytes, this.detail.write(detail));
    this.enter('ended');
  }

  get stop(): Stop {
    const detail = this.detail.toString('utf8', 0, Atomics.load(this.words, WORDS.detailBytes));
    return { reason: this.reason ?? 'fault', detail };
  }
}
