// Repeatable random numbers (SplitMix64). This file is provided: changes to it are not graded.

export class Random {
  /** All that the generator remembers: `new Random(random.state)` carries on from the same point. */
  state: bigint;

  constructor(seed: bigint) {
    this.state = seed;
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n);
    let bits = BigInt.asUintN(64, (this.state ^ (this.state >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return low + Math.floor((Number(bits >> 32n) / 2 ** 32) * (high - low + 1));
  }

  /** One item of a list, which must not be empty. */
  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new Error('Cannot pick from an empty list.');
    return items[this.between(0, items.length - 1)] as Item;
  }
}
