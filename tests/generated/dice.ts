// Seeded random choices.
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  }

  /** From 0 up to, but not including, `count`. */
  below(count: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((Math.imul(this.state, 0x2545f491) >>> 0) / 2 ** 32) * count);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Runs one of the makers. */
  make<Result>(...makers: (() => Result)[]): Result {
    return this.pick(makers)();
  }

  several<Item>(most: number, maker: (index: number) => Item): Item[] {
    return Array.from({ length: 1 + this.below(most) }, (_, index) => maker(index));
  }
}

/** The seeds that SEEDS=FIRST-LAST chooses, or else those from 1 to `usual`. */
export function chosenSeeds(usual: number): number[] {
  const [first, last = first] = process.env.SEEDS?.split("-").map(Number) ?? [1, usual];
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}
