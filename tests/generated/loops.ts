// Random loops over arrays, of the shapes that the code generator runs in quicker ways: counted, nested and branchy.
// Each runs on the host, and if it has no floats (which a GPU would fuse) in a kernel's one thread too.
import { Dice } from "./dice.ts";

const FUNCTIONS = 40;

class LoopWriter {
  private readonly counters: string[] = [];

  /** A regular loop has even steps and no branches. */
  constructor(
    private readonly dice: Dice,
    private readonly isRegular: boolean,
  ) {}

  private choose(regular: (() => string)[], others: (() => string)[]): string {
    return this.dice.make(...regular, ...(this.isRegular ? [] : others));
  }

  /** Counters stay below 64, so no index is further than 8192 from its pointer. */
  private index(): string {
    const { dice } = this;
    const [i, j] = [this.counters.at(-1), dice.pick(this.counters)];
    const small = dice.pick(["1", "2", "3", "k", "k"]);
    return this.choose(
      [
        () => `${i}`,
        () => `${j}`,
        () => `${i} + ${small}`,
        () => `(long)${i} - ${small}`,
        () => `${j} * n + ${i}`,
        () => `${i} * n + ${j}`,
        () => `${i} * ${small}`,
        () => `${i} << ${small}`,

        () => `70 - ${i}`,
        () => `${i} + ${i} + ${j}`,
      ],
      [
        () => `${i} >> ${small}`,
        () => `(${i} + ${j}) % n`,
        () => `(unsigned char)(${i} * 9)`,
        () => `${i} * ${j}`,
        () => `order[${i}]`,
      ],
    );
  }

  private element(): string {
    return `${this.dice.pick(["a", "a", "b", "c"])}[${this.index()}]`;
  }

  private value(): string {
    return this.dice.make(
      () => this.element(),
      () => `${this.element()} + ${this.element()}`,
      () => `(Sum)${this.element()} * ${this.element()}`,
      () => `${this.element()} + (Sum)${this.dice.pick(this.counters)}`,
    );
  }

  /** Floats are halved as they are stored, so that they stay finite. */
  private statement(): string {
    const { dice } = this;
    const [one, other] = [this.element(), this.element()];
    return this.choose(
      [
        () => `sum += ${this.value()};`,
        () => `sum += ${this.value()};`,
        () => `${one} = TAME(${this.value()});`,
        () => `${one} = TAME(${one} + ${this.value()});`,
        () => "sum += *walker++;",
      ],
      [
        () => `if (${one} > ${other}) { T kept = ${one}; ${one} = ${other}; ${other} = kept; }`,
        () => `if (${this.index()} < n) ${this.statement()}`,
        () => `if (${one} == ${other} + 1) ${dice.pick(["break", "continue"])};`,
      ],
    );
  }

  loop(depth: number): string {
    const { dice } = this;
    const name = "ijl"[this.counters.length];
    const type = dice.pick(["int", "int", "unsigned", "long", "unsigned long", "short"]);
    const first = dice.pick(["0", "0", "1", "k", ...this.counters]);
    const header = dice.make(
      () => `${first}; ${name} < n; ${name}++`,
      () => `${first}; ${name} < n; ${name}++`,
      () => `${first}; ${name} <= n; ${name} += ${dice.pick(["1", "2", "3", "k"])}`,
      () => `0; ${name} != ${dice.pick(["n", "37", ...this.counters])}; ${name}++`,
      () => `n; ${name} > ${first}; ${name}--`,
    );
    this.counters.push(name);
    const body = dice.make(
      () => (depth > 1 ? this.loop(depth - 1) : dice.several(3, () => this.statement()).join("\n")),
      () => (depth > 1 ? `sum = 0;\n${this.loop(depth - 1)}\n${this.element()} = TAME(sum);` : this.statement()),
    );
    this.counters.pop();
    return `for (${type} ${name} = ${header}) {\n${body}\n}`;
  }
}

export function generateLoopProgram(seed: number): string {
  const dice = new Dice(seed);
  const types = ["unsigned char", "unsigned short", "unsigned", "unsigned", "unsigned long", "float", "double"];
  const functions = Array.from({ length: FUNCTIONS }, (_, number) => {
    const type = dice.pick(types);
    const isFloat = !type.startsWith("unsigned");
    return `struct Case${number} {
typedef ${type} T;
typedef ${isFloat || type === "unsigned long" ? type : "unsigned"} Sum;
enum { ON_DEVICE = ${Number(!isFloat)}, N = ${8 + dice.below(50)}, K = ${1 + dice.below(3)}, B = ${dice.pick([0, 1, -3, 20000])}, C = ${dice.pick([2, 40000, 40000])} };
static BOTH T TAME(Sum x) { return ${isFloat ? "x < 100 ? x : x / (x + 1)" : "x"}; }
static BOTH Sum run(T *a, T *b, T *c, const unsigned char *order, int n, int k) {
Sum sum = 0;
const T *walker = a;
${new LoopWriter(dice, !dice.oneIn(3)).loop(1 + dice.below(3))}
return sum;
}
};`;
  });
  return `#include <stdio.h>
#include <stdlib.h>
#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
${functions.join("\n")}
${HARNESS}
int main() {
${functions.map((_, number) => `check<Case${number}>(${number});`).join("\n")}
}`;
}

const HARNESS = `enum { MARGIN = 16, LENGTH = 700000, SEEN = 50000 };
volatile int zero;
#ifdef __CUDACC__
template <class Case> __global__ void kernel(typename Case::T *a, unsigned char *order, int n, int k) {
  a[-MARGIN] = Case::run(a, a + Case::B, a + Case::C, order, n, k);
}
#endif
template <class Case> void check(int number) {
  typedef typename Case::T T;
  for (int on_device = 0; on_device <= Case::ON_DEVICE; on_device++) {
    T *all = (T *)calloc(LENGTH, sizeof(T)), *a = all + MARGIN;
    unsigned char *order = (unsigned char *)(all + LENGTH - 64);
    for (unsigned i = 0; i < SEEN; i++) all[i] = i * 2654435761u >> 27;
    for (int i = 0; i < 64; i++) order[i] = i * 37;
#ifdef __CUDACC__
    if (on_device) {
      T *copy;
      cudaMalloc(&copy, LENGTH * sizeof(T));
      cudaMemcpy(copy, all, LENGTH * sizeof(T), cudaMemcpyHostToDevice);
      kernel<Case><<<1, 1>>>(copy + MARGIN, (unsigned char *)(copy + LENGTH - 64), Case::N, Case::K);
      cudaMemcpy(all, copy, SEEN * sizeof(T), cudaMemcpyDeviceToHost);
      cudaFree(copy);
    } else
#endif
      all[0] = Case::run(a, a + Case::B, a + Case::C, order, Case::N + zero, Case::K + zero);
    unsigned long hash = 0;
    for (int i = 0; i < SEEN * sizeof(T); i++) hash = hash * 31 + ((unsigned char *)all)[i];
    printf("case %d, side %d: %lx\\n", number, on_device, hash);
    free(all);
  }
}`;
