import { loopSite } from '../../../model/program.ts';
import { countSite } from './outbox.ts';

/** Reading the CPU clock is dear, so short loops never do, and long ones do ever more rarely. */
const FIRST_LOOK = 16;
const LOOK_SPACING = 1.25;
/** A search that lacks its step still ends when the first item matches, which says nothing for the loop. */
const LEAST_TURNS = 2;

const { cpuUsage } = process;
const { ceil } = Math;
/** It holds for the rest of the test, so that no `catch` can go on looping. */
let hasStopped = false;

/** Follows one run of one loop, which counts `turns` itself and calls `look` when they reach `nextLook`. */
class LoopWatch {
  turns = 0;
  nextLook = hasStopped ? 0 : FIRST_LOOK;
  #deadline: number | undefined;

  constructor(
    private readonly loop: number,
    private readonly seconds: number,
  ) {}

  look(): void {
    if (!hasStopped) {
      const { user, system } = cpuUsage();
      const now = (user + system) / 1e6;
      this.#deadline ??= now + this.seconds;
      this.nextLook = ceil(this.turns * LOOK_SPACING);
      if (now < this.#deadline) return;
      hasStopped = true;
      countSite(loopSite(this.loop, 'stopped'));
    }
    throw new Error('The grader stopped this loop.');
  }

  end(): void {
    if (!hasStopped && this.turns >= LEAST_TURNS) countSite(loopSite(this.loop, 'ended'));
  }
}

export function watchLoop(loop: number, seconds: number): LoopWatch {
  return new LoopWatch(loop, seconds);
}

export function forgetStoppedLoop(): void {
  hasStopped = false;
}
