// Copies of the core's memory, which holds all of a run's state, kept within a budget.
import type { Core, LinkedCode } from "../core.ts";
import type { JournalMark } from "../journal.ts";

/** How far a run has come. `launches` have ended, and `blocks` of the next. */
export interface Milestone {
  hostTick: number;
  time: number;
  launches: number;
  blocks: number;
}

export interface Checkpoint extends Milestone {
  parts: { start: number; bytes: Uint8Array }[];
  size: number;
  code: LinkedCode;
  journal: JournalMark;
}

const ALIGNMENT = 16; // shared memory is copied a byte at a time unless both ends are aligned

export class Checkpoints {
  readonly #core: Core;
  readonly #budget: number;
  /** In order. The first is the start of the run, and always stays. */
  #list: Checkpoint[] = [];

  constructor(core: Core, budget: number) {
    this.#core = core;
    this.#budget = budget;
  }

  get bytes(): number {
    return this.#list.reduce((sum, { size }) => sum + size, 0);
  }

  /** The last that passes the test, or else the first of all. */
  last(test: (checkpoint: Checkpoint) => boolean): Checkpoint {
    return this.#list.findLast(test) ?? this.#list[0];
  }

  keepOnlyFirst(): Checkpoint {
    this.#list.length = 1;
    return this.#list[0];
  }

  /** `edges` are where the parts to copy start and end, by turns. */
  take(milestone: Milestone, journal: JournalMark, edges: number[]): void {
    const { hostTick, time, launches, blocks } = milestone;
    const ranges = edges.flatMap((start, index) =>
      index % 2 ? [] : [{ start: start - (start % ALIGNMENT), end: edges[index + 1] }],
    );
    const size = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
    if (this.#list.length && this.#list[0].size + size > this.#budget) return;
    while (this.#list.length && this.bytes + size > this.#budget) this.#dropOne(time);
    const parts = ranges.map(({ start, end }) => ({ start, bytes: this.#core.bytes(start, end - start).slice() }));
    this.#list.push({ hostTick, time, launches, blocks, parts, size, code: this.#core.linked, journal });
    this.#list.sort((a, b) => a.hostTick - b.hostTick || a.time - b.time);
  }

  restore({ parts, code }: Checkpoint): void {
    for (const { start, bytes } of parts) this.#core.bytes(start, bytes.length).set(bytes);
    this.#core.linked = code;
  }

  /** They stay close together near the present, and thin out with distance. */
  #dropOne(now: number): void {
    const list = this.#list;
    const loss = (index: number): number =>
      (list[index].time - list[index - 1].time) / (1 + Math.abs(list[index].time - now));
    let least = 1;
    for (let index = 2; index < list.length; index++) if (loss(index) < loss(least)) least = index;
    list.splice(least, 1);
  }
}
