export const MAILBOX_BYTES = 256 * 1024;

const WORDS = { changes: 0, waiting: 1, hasMore: 2, unsent: 3, finished: 4 };
const SLOT_OFFSET = 32;

/**
 * The relay's shared memory: one slot for bytes from the guest, and a count of the bytes on their way
 * to it. Neither direction runs more than a slot ahead of its reader.
 */
export class Mailbox {
  private readonly words: Int32Array;
  private readonly slot: Uint8Array;
  private taken = 0;

  constructor(readonly memory: SharedArrayBuffer = new SharedArrayBuffer(SLOT_OFFSET + MAILBOX_BYTES)) {
    this.words = new Int32Array(memory, 0, Object.keys(WORDS).length);
    this.slot = new Uint8Array(memory, SLOT_OFFSET);
  }

  /** Caller: waits for bytes, and returns 0 when no more will come. */
  take(into: Uint8Array, askForMore: () => void): number {
    this.waitUntil(() => this.load('waiting') > 0);
    const waiting = this.load('waiting');
    const count = Math.min(waiting - this.taken, into.length);
    into.set(this.slot.subarray(this.taken, this.taken + count));
    this.taken += count;
    if (waiting > 0 && this.taken === waiting) {
      this.taken = 0;
      Atomics.store(this.words, WORDS.waiting, 0);
      if (Atomics.exchange(this.words, WORDS.hasMore, 0) === 1) askForMore();
    }
    return count;
  }

  /** Caller: waits until the guest has caught up. False if it never will. */
  reserve(byteCount: number): boolean {
    this.waitUntil(() => this.load('unsent') < MAILBOX_BYTES);
    Atomics.add(this.words, WORDS.unsent, byteCount);
    return this.load('finished') === 0;
  }

  /** Supervisor: fills the slot if it is free, and returns what is left. The caller will ask for that. */
  offer(bytes: Uint8Array): Uint8Array {
    // Raised before the look at the slot, or the caller could empty it in between and never ask.
    Atomics.store(this.words, WORDS.hasMore, 1);
    if (this.load('waiting') > 0) return bytes;
    const count = Math.min(bytes.length, MAILBOX_BYTES);
    this.slot.set(bytes.subarray(0, count));
    Atomics.store(this.words, WORDS.hasMore, count < bytes.length ? 1 : 0);
    Atomics.store(this.words, WORDS.waiting, count);
    this.announce();
    return bytes.subarray(count);
  }

  /** Supervisor: these bytes have left for the guest. */
  release(byteCount: number): void {
    if (Atomics.sub(this.words, WORDS.unsent, byteCount) >= MAILBOX_BYTES) this.announce();
  }

  /** Supervisor: nothing follows what the slot holds now. */
  finish(): void {
    Atomics.store(this.words, WORDS.finished, 1);
    this.announce();
  }

  private load(name: keyof typeof WORDS): number {
    return Atomics.load(this.words, WORDS[name]);
  }

  private announce(): void {
    Atomics.add(this.words, WORDS.changes, 1);
    Atomics.notify(this.words, WORDS.changes);
  }

  private waitUntil(isReady: () => boolean): void {
    for (let seen = this.load('changes'); !isReady() && this.load('finished') === 0; ) {
      Atomics.wait(this.words, WORDS.changes, seen);
      seen = this.load('changes');
    }
  }
}
