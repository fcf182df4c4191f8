/*
 * Time as the suites and the submission see it, which the machine's load and pauses do not change.
 *
 * The clock stands still until a timer fires, and then moves to that timer's deadline. Timers fire one at a
 * time, in the order of their deadlines, and only once other work has settled. So a run is what it would be
 * on a very fast machine with nothing else to do. Only long computing also moves the clock, by its CPU
 * time: a loop that waits for the clock ends, and a slow solution looks slow.
 */
import { realClear, realImmediate, realTimeout } from '../../protocol/timers.ts';

/** CPU time that each test gets for nothing. Less than this is mostly the grader's own, and varies. */
const FREE_CPU_MILLISECONDS = 50;
/** Work that never settles, such as a loop of `setImmediate`, holds a timer back for only this many turns. */
const MOST_TURNS_HELD = 1000;
const TURNS_PER_MILLISECOND = 100;
const READINGS_PER_MILLISECOND = 200;
const LONGEST_DELAY = 2 ** 31 - 1;
/** Above the ids of Node's own timers. */
const FIRST_ID = 1e9;

const { now: machineDate } = Date;
const { bigint: machineNanoseconds } = process.hrtime;
const { getActiveResourcesInfo } = process;

/** The run whose time this is. */
export interface Follower {
  /** Vitest is fetching a module, which may take any time. */
  isLoading(): boolean;
  /** The sandbox is waiting for Node. */
  isBusy(): boolean;
  cpuSeconds(): number;
  /** Hears how far the clock is about to move for a timer. */
  onWait(milliseconds: number): void;
}

interface Timer {
  id: number;
  task: () => void;
  deadline: number;
  /** It never fires sooner than Node's would, since work that cannot be seen from here may be racing it. */
  machineDeadline: number;
  repeatsAfter: number | undefined;
}

const NOBODY: Follower = { isLoading: () => false, isBusy: () => false, cpuSeconds: () => 0, onWait() {} };

export class Timeline {
  /** Earliest deadline first, and among equals the oldest. */
  #queue: Timer[] = [];
  readonly #timers = new Map<number, Timer>();
  #follower = NOBODY;
  #nextId = FIRST_ID;
  #now = 0;
  #epoch = machineDate();
  #readings = 0;
  /** The sandbox's CPU time up to which the clock has moved. Unknown until the test first reads the clock. */
  #sandboxCounted: number | undefined;
  #turnsHeld = 0;
  #alarm: NodeJS.Timeout | undefined;
  #isTurnQueued = false;

  /** Drops every timer, so that none can fire in another student's run, and sets the clock to the real date. */
  restart(): void {
    this.#queue = [];
    this.#timers.clear();
    this.#epoch = machineDate();
    this.#now = 0;
    this.#readings = 0;
    this.#follower = NOBODY;
    this.#schedule();
  }

  follow(follower: Follower): void {
    this.#follower = follower;
  }

  /** No two tests share a moment, since an id is often made from the time. */
  beginTest(): void {
    this.#epoch++;
    this.#sandboxCounted = undefined;
  }

  dateNow(): number {
    return this.#epoch + this.#read();
  }

  /** As `performance.now` gives it. No two readings are equal. */
  preciseNow(): number {
    return this.#read() + this.#readings / 1e6;
  }

  /** Moves the clock on without firing anything, as a blocking sleep does. */
  pass(milliseconds: number): void {
    if (milliseconds > 0) this.#now += Math.round(milliseconds);
  }

  hasTimers(): boolean {
    return this.#queue.length > 0;
  }

  add(task: () => void, delay: number, repeats: boolean): number {
    const wait = delay >= 1 && delay <= LONGEST_DELAY ? Math.trunc(delay) : 1;
    const id = this.#nextId++;
    this.#insert({ id, task, repeatsAfter: repeats ? wait : undefined }, wait);
    return id;
  }

  cancel(id: number): void {
    const timer = this.#timers.get(id);
    if (!timer) return void (id < FIRST_ID && realClear(id));
    this.#timers.delete(id);
    const at = this.#queue.lastIndexOf(timer, this.#placeAfter(timer.deadline));
    this.#queue.splice(at, 1);
    if (at === 0) this.#schedule();
  }

  #read(): number {
    const sandbox = this.#follower.cpuSeconds() * 1000;
    this.#sandboxCounted ??= sandbox + FREE_CPU_MILLISECONDS;
    this.pass(sandbox - this.#sandboxCounted);
    this.#sandboxCounted = Math.max(sandbox, this.#sandboxCounted);
    // This process's own CPU time is mostly Vitest's, so a suite that waits in a loop goes by its readings.
    if (++this.#readings % READINGS_PER_MILLISECOND === 0) this.pass(1);
    return this.#now;
  }

  #insert(parts: Pick<Timer, 'id' | 'task' | 'repeatsAfter'>, wait: number): void {
    const timer = { ...parts, deadline: this.#now + wait, machineDeadline: machineTime() + wait };
    const at = this.#placeAfter(timer.deadline);
    this.#queue.splice(at, 0, timer);
    this.#timers.set(timer.id, timer);
    if (at === 0) this.#schedule();
  }

  #placeAfter(deadline: number): number {
    let [low, high] = [0, this.#queue.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#queue[middle] as Timer).deadline <= deadline) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #schedule(leastWait = 0): void {
    realClear(this.#alarm);
    const [next] = this.#queue;
    if (!next || this.#isTurnQueued) return;
    // Timers that share a deadline fire together, ahead of any `setImmediate` of theirs.
    const wait = Math.max(next.deadline <= this.#now ? 0 : next.machineDeadline - machineTime(), leastWait);
    if (wait > 0) {
      this.#alarm = realTimeout(() => this.#turn(), Math.ceil(wait));
    } else {
      this.#isTurnQueued = true;
      realImmediate(() => this.#turn());
    }
  }

  #turn(): void {
    this.#isTurnQueued = false;
    const [timer] = this.#queue;
    if (!timer) return;
    const step = timer.deadline - this.#now;
    const hold = step > 0 ? this.#holdFor(timer, step) : undefined;
    if (hold === undefined) this.#fire(timer, step);
    else this.#schedule(hold);
  }

  #fire(timer: Timer, step: number): void {
    this.#turnsHeld = 0;
    this.#queue.shift();
    this.#timers.delete(timer.id);
    if (step > 0) this.#follower.onWait(step);
    this.pass(step);
    if (timer.repeatsAfter !== undefined) this.#insert(timer, timer.repeatsAfter);
    this.#schedule();
    timer.task();
  }

  /** How long to wait before looking again, unless the clock may move now. */
  #holdFor({ machineDeadline }: Timer, step: number): number | undefined {
    if (machineDeadline > machineTime()) return 0;
    if (this.#follower.isLoading()) return 1;
    const resources = getActiveResourcesInfo();
    const awaitsNode = this.#follower.isBusy() || resources.some((name) => name.includes('Req'));
    if (!awaitsNode && !resources.includes('Immediate')) return undefined;
    const patience = awaitsNode ? MOST_TURNS_HELD : Math.min(step * TURNS_PER_MILLISECOND, MOST_TURNS_HELD);
    return ++this.#turnsHeld > patience ? undefined : Number(awaitsNode);
  }
}

function machineTime(): number {
  return Number(machineNanoseconds()) / 1e6;
}

/** A worker runs one file at a time, so it has one timeline. */
export const timeline: Timeline = new Timeline();
