// Seeded kernels over whole grids, of the sort that can be planned: most of their indexes and branches follow from threadIdx,
// blockIdx and parameters. Some have races, read what is unset or leave their bounds.
import { Dice } from "./dice.ts";

const BLOCKS = [[32], [64], [256], [100], [7], [16, 16], [32, 4], [8, 8], [5, 3], [20, 6], [4, 4, 4], [33, 2], [1024]];
const TYPES = ["float", "float", "int", "unsigned", "double", "long long", "unsigned char", "short"];

class KernelWriter {
  private readonly block: number[];
  private readonly threads: number;
  private readonly type: string;
  private readonly indexes = ["t", "i", "x", "y"];
  private names = 0;

  constructor(private readonly dice: Dice) {
    this.block = dice.pick(BLOCKS);
    this.threads = this.block.reduce((a, b) => a * b);
    this.type = dice.pick(TYPES);
  }

  private small = (): number => this.dice.pick([1, 1, 2, 3, 4, 5, 8, 16, 17, 32, 64, 100]);

  private index(depth = 2): string {
    const { dice } = this;
    if (!depth) return dice.pick([...this.indexes, "(int)blockIdx.x", "(int)threadIdx.x"]);
    const a = this.index(dice.below(depth));
    return dice.make(
      () => `(${a} ${dice.pick(["+", "-", "*", "/", "%", "&", "^", "|"])} ${this.small()})`,
      () => `(${a} ${dice.pick(["+", "-"])} ${this.index(depth - 1)})`,
      () => `(${a} ${dice.pick(["<<", ">>"])} ${dice.below(6)})`,
      () => `(${a} & ~${dice.pick([1, 3, 31])})`,
      () => `(${a} ${dice.pick(["*", "/", "%", "+"])} k)`,
      () => `${dice.pick(["min", "max"])}(${a}, ${this.bound()})`,
      () => `(${this.condition(0)} ? ${a} : ${this.index(0)})`,
      () => `(int)((size_t)${a} * 3 / 2)`,
      () => `(n - 1 - ${a})`,
      () => `(int)(${dice.pick(["short", "signed char", "unsigned char"])})(${a} * ${this.small()})`,
      () => `(int)((unsigned)${a} * 0x9e3779b9u >> ${24 + dice.below(8)})`,
      () => a,
    );
  }

  private bound = (): string => this.dice.pick(["n", "n - 1", "n / 2", "k", "0", `${this.small()}`]);

  private condition(depth = 1): string {
    const { dice } = this;
    if (dice.oneIn(5)) return `${dice.pick(["v", "w"])} ${dice.pick(["<", ">"])} ${dice.pick(["w", "2", "5", "9"])}`;
    if (depth && dice.oneIn(3)) return `(${this.condition(0)} ${dice.pick(["&&", "||"])} ${this.condition(0)})`;
    if (depth && dice.oneIn(8)) {
      const far = dice.pick(["INT_MIN", "INT_MAX", "UINT_MAX", "LLONG_MIN", "LLONG_MAX", "ULLONG_MAX"]);
      return `(t > 0 && (t == 0 ? ${far} : ${this.index(0)}) ${dice.pick(["<", ">=", "=="])} ${this.index(1)})`;
    }
    const cast = dice.pick(["", "", "", "(unsigned)", "(long long)", "(float)"]);
    return `${cast}${this.index(depth)} ${dice.pick(["<", "<", ">=", ">", "<=", "==", "!="])} ${this.bound()}`;
  }

  private value(depth = 2): string {
    const { dice } = this;
    if (!depth) return dice.pick(["v", "w", "v", "w", "scale", `(T)${this.index(1)}`]);
    const [a, b] = [this.value(depth - 1), this.value(dice.below(depth))];
    return dice.make(
      () => `(T)(${a} ${dice.pick(["+", "-", "*"])} ${b})`,
      () => `(T)(${a} / ${this.small()})`,
      () => `(${a} < ${b} ? ${a} : ${b})`,
      () => `(${this.condition()} ? ${a} : ${b})`,
      () => `(T)(((unsigned)t << ((int)${a} & 7)) & 63)`,
      () => `(T)(8 * __sinf((float)${a}) + 8)`,
    );
  }

  /** Mostly within bounds. */
  private guarded(size: string, use: (index: string) => string): string {
    const name = `j${this.names++}`;
    const guard = this.dice.oneIn(25) ? "" : `if (${name} >= 0 && ${name} < ${size}) `;
    return `{ int ${name} = ${this.index()}; ${guard}${use(name)}; }`;
  }

  private loop(first: string, end: string, step: string, body: () => string): string {
    const name = `c${this.names++}`;
    this.indexes.push(name);
    const text = `for (int ${name} = ${first}; ${name} < ${end}; ${name} += ${step}) {\n${body()}\n}`;
    this.indexes.pop();
    return text;
  }

  private jump = (): string => `if (${this.condition()}) ${this.dice.pick(["break", "continue"])};\n`;

  private statements(depth: number): string {
    const { dice } = this;
    const simple = [
      () => `${dice.pick(["v", "w"])} = ${this.value()};`,
      () => this.guarded("n", (j) => `${dice.pick(["v", "w"])} += ${dice.pick(["in", "in", "table"])}[${j}]`),
      () => this.guarded("n / 4", (j) => `{ Four f = ((const Four *)in)[${j}]; v += f.a - f.d; w += f.b; }`),
      () => this.guarded(`${this.threads}`, (j) => `w += tile[${j}]`),
      () => this.guarded("4", (j) => `w += weights[${j}] * ${dice.pick(["extra.a", "extra.d"])}`),
      () => `if (i < n) out[i] ${dice.pick(["=", "=", "+="])} v;`,
    ];
    const nested = [
      () => `if (${this.condition()}) {\n${this.statements(depth - 1)}\n} else {\n${this.statements(0)}\n}`,
      () => `if (${this.condition()}) {\n${this.statements(depth - 1)}\n}`,
      () => this.loop("0", dice.pick(["k", "3", "t % 5"]), "1", () => this.statements(depth - 1)),
      () => this.loop("0", "k", "1", () => this.jump() + this.statements(depth - 1)),
      () => this.loop("i", "2 * n", "all", () => this.statements(depth - 1)),
    ];
    return dice.several(3, () => dice.make(...simple, ...(depth ? nested : []))).join("\n");
  }

  /** What all of the block's threads do together. */
  private together(): string {
    const { dice } = this;
    const barrier = (): string => (dice.oneIn(20) ? "" : "__syncthreads();");
    const share = (): string => `${barrier()}\ntile[t] = v;\n${barrier()}`;
    const shuffle = dice.pick(["__shfl_down_sync", "__shfl_up_sync", "__shfl_xor_sync", "__shfl_sync"]);
    return dice.make(
      share,
      () => this.loop("0", "k", "1", () => `${share()}\n${this.statements(1)}`),
      () =>
        `${share()}\nfor (int s = ${this.threads >> 1}; s; s /= 2) { if (t < s) tile[t] += tile[t + s]; ${barrier()} }`,
      () => (this.threads % 32 ? "" : `w += ${shuffle}(~0u, v, ${dice.below(20)}, ${dice.pick([32, 32, 8])});`),
      () => `if (${this.condition()}) atomicAdd(&counts[${this.index(1)} & 7], (int)v);`,
      () => `${share()}\nif (v > 3) tile[t] = w;\n${barrier()}`,
      () => `if (i >= n || v > 6) return;`,
      () =>
        this.threads % 32
          ? ""
          : `w += tile[t ^ ${dice.pick([1, 5, 16, 32 % this.threads])}]; ${dice.oneIn(8) ? "" : "__syncwarp();"} tile[t] = w; __syncwarp();`,
      () => `if (t < ${this.small()}) atomicAdd(total, (float)w * 0.37f);`,
      () => this.statements(2),
      () => this.statements(2),
    );
  }

  program(): string {
    const { dice, threads } = this;
    const grid = dice.pick(threads > 256 ? [[1], [3]] : [[1], [9], [40], [5, 4], [3, 2, 3]]);
    const all = threads * grid.reduce((a, b) => a * b);
    const n = Math.max(4, all - dice.pick([0, 1, 5, threads, 2 * threads + 3]));
    const body = dice.several(4, () => this.together()).join("\n");
    return `#include <limits.h>
#include <stdio.h>
typedef ${this.type} T;
struct __align__(${this.type.includes("char") ? 4 : 8}) Four { T a, b, c, d; };
__device__ T table[${n}];
__constant__ T weights[4] = {3, 1, 4, 2};
__global__ void kernel(const T *in, T *out, int *counts, float *total, int n, int k, T scale, Four extra) {
${dice.pick([`__shared__ T tile[${threads}]`, "extern __shared__ T tile[]"])};
int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, all = ${all};
int i = ((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) * ${threads} + t;
int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
T v = i < n ? in[i] : 0, w${dice.oneIn(15) ? "; if (i < n) w" : ""} = 1;
${dice.oneIn(15) ? "" : "tile[t] = v; __syncthreads();"}
${body}
if (i >= n) return;
out[${dice.pick(["i", "i", "i", "n - 1 - i", "i + n", "2 * i"])}] = ${this.value(1)};
}
int main() {
  const int n = ${n};
  static T host[2 * n];
  for (int i = 0; i < 2 * n; i++) host[i] = (T)(i * 7 % 23) / (T)${dice.pick([1, 3])};
  T *in, *out;
  int *counts;
  ${dice.pick(["cudaMalloc", "cudaMallocManaged"])}(&in, n * sizeof(T));
  ${dice.pick(["cudaMalloc", "cudaMallocManaged"])}(&out, sizeof host);
  cudaMallocManaged(&counts, 9 * sizeof(int));
  cudaMemset(counts, 0, 9 * sizeof(int));
  cudaMemcpy(in, host, n * sizeof(T), cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(table, host + 3, n * sizeof(T));
  ${dice.oneIn(6) ? "" : "cudaMemcpy(out, host, sizeof host, cudaMemcpyHostToDevice);"}
  for (int round = 0; round < 3; round++)
    kernel<<<dim3(${grid}), dim3(${this.block}), (${threads} - ${dice.oneIn(15) ? "round / 2" : 0}) * sizeof(T)>>>(
        ${dice.oneIn(8) ? dice.pick(["out", "out + n"]) : "in"}, out, counts, (float *)counts + 8, n, ${1 + dice.below(5)} + round / 2, 2, Four{1, 2, 3, (T)(round / 2)});
  ${dice.oneIn(15) ? "" : "cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);"}
  unsigned hash = 0;
  for (int i = 0; i < 9; i++) hash = hash * 31 + counts[i];
  for (size_t i = 0; i < sizeof host; i++) hash = hash * 31 + ((unsigned char *)host)[i];
  printf("%u\\n", hash);
}
`;
  }
}

export const generateGridProgram = (seed: number): string => new KernelWriter(new Dice(seed)).program();
