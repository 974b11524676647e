// Seeded kernels that are correct lists of accesses and barriers, and ways to plant a fault in one.
import type { Dice } from "./dice.ts";

export interface Shape {
  blocks: number;
  width: number;
  height: number;
}

/** An index as C text, and as a function of the thread's rank in its block. */
interface Index {
  text: string;
  at(thread: number): number;
}

export interface Access {
  does: "write" | "read" | "add";
  array: "tile" | "slice";
  index: Index;
  /** Only the threads below this take part. */
  below: number;
}

export type Statement = Access | { does: "__syncthreads" | "__syncwarp" } | { does: "nothing" };

/** Each maps the block's threads one to one onto its elements. */
function permutation(dice: Dice, threads: number): Index {
  const by = dice.below(threads);
  return dice.pick([
    { text: "t", at: (t) => t },
    { text: `${threads - 1} - t`, at: (t) => threads - 1 - t },
    { text: `(t + ${by}) % ${threads}`, at: (t) => (t + by) % threads },
    { text: `t * 7 % ${threads}`, at: (t) => (t * 7) % threads },
  ]);
}

function anyIndex(dice: Dice, threads: number): Index {
  const one = dice.below(threads);
  return dice.pick([
    permutation(dice, threads),
    { text: `${one}`, at: () => one },
    { text: "t / 2", at: (t) => t >> 1 },
    { text: `t % 5`, at: (t) => t % 5 },
  ]);
}

export function correctKernel(dice: Dice, threads: number): Statement[] {
  const own: Index = { text: "t", at: (t) => t };
  const statements: Statement[] = [];
  for (const array of ["tile", "slice"] as const)
    statements.push({ does: "write", array, index: permutation(dice, threads), below: threads });
  for (let round = 1 + dice.below(4); round--; ) {
    const array = dice.pick(["tile", "slice"] as const);
    const below = dice.oneIn(3) ? 1 + dice.below(threads) : threads;
    const flip = 1 << dice.below(5);
    statements.push(
      { does: "__syncthreads" },
      ...dice.pick<Statement[]>([
        [{ does: "read", array, index: anyIndex(dice, threads), below }],
        [{ does: "add", array, index: anyIndex(dice, threads), below }],
        [{ does: "write", array, index: permutation(dice, threads), below }],
        [
          { does: "read", array, index: own, below },
          { does: "write", array, index: own, below },
        ],
        [
          { does: "write", array, index: own, below },
          { does: "__syncwarp" },
          { does: "read", array, index: { text: `t ^ ${flip}`, at: (t) => t ^ flip }, below },
        ],
      ]),
    );
  }
  return statements;
}

export function plantFault(dice: Dice, statements: Statement[]): Statement[] {
  const place = dice.below(statements.length);
  const old = statements[place];
  if (!("index" in old) || (place < 2 && dice.oneIn(2))) return statements.with(place, { does: "nothing" });
  const by = dice.pick([-1, 1]);
  return statements.with(place, {
    ...old,
    index: { text: `(${old.index.text}) + ${by}`, at: (t) => old.index.at(t) + by },
  });
}

export const FIRST_LINE = 5;

/** Every store has a value of its own, so that none is excused as storing what is there. */
export function sourceOf({ blocks, width, height }: Shape, statements: Statement[]): string {
  const threads = width * height;
  const lines = statements.map((statement, line) => {
    if (!("index" in statement)) return statement.does === "nothing" ? "" : `${statement.does}();`;
    const element = `${statement.array}[${statement.index.text}]`;
    const action = {
      write: `${element} = ${line * 1e7} + blockIdx.x * 100000 + t * 100;`,
      read: `sum += ${element};`,
      add: `atomicAdd(&${element}, 1);`,
    }[statement.does];
    return `if (t < ${statement.below}) ${action}`;
  });
  return `#include <stdio.h>
    __global__ void kernel(int *buffer, unsigned *total) {
      __shared__ int tile[${threads}];
      int t = threadIdx.y * ${width} + threadIdx.x, *slice = buffer + blockIdx.x * ${threads}; unsigned sum = 0;
      ${lines.join("\n")}
      atomicAdd(total, sum);
    }
    int main() {
      int *buffer; unsigned *total;
      cudaMalloc(&buffer, ${blocks * threads} * sizeof(int)), cudaMalloc(&total, sizeof(int)), cudaMemset(total, 0, sizeof(int));
      kernel<<<${blocks}, dim3(${width}, ${height})>>>(buffer, total);
      cudaFree(buffer), cudaFree(total);
    }`;
}
