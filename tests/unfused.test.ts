// Without relaxed SIMD, as in WebKit, a multiply-add must still be rounded only once.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CoreEngine } from "../emu/js/engine.ts";
import { program, run } from "./support/engine.ts";

// Operands have few bits, so that sums often lie on or next to a tie. They cover each range, and often nearly cancel.
const SOURCE = `#include <stdio.h>
  unsigned long long state = 1;
  int below(int bound) { return ((state = state * 6364136223846793005u + 1) >> 33) % bound; }
  template <class T> T pick(int digits, int exponent) {
    const T specials[] = {0, 0, 0, INFINITY, NAN};
    T value = below(4) ? 1 : 1 + (T)below(1 << 30) / (1 << 30) / 1.7;
    for (int i = below(4); i--;) value += ldexp((T)below(2) - (T)0.5, below(2) ? below(3) - digits + 2 : -below(digits));
    return (below(2) ? -1 : 1) * (below(40) ? ldexp(value, exponent) : specials[below(5)]);
  }
  template <class T> __global__ void fuse(const T *in, T *out, T *alone) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, block = 3 * blockIdx.x * blockDim.x;
    out[i] = fma(in[3 * i], in[3 * i + 1], in[3 * i + 2]);
    if (!threadIdx.x) alone[blockIdx.x] = fma(in[block], in[block + 1], in[block + 2]);
  }
  template <class T> void check(int digits, int range) {
    const int count = 1 << 17;
    T *in, *out;
    cudaMallocManaged(&in, 3 * count * sizeof(T)), cudaMallocManaged(&out, 2 * count * sizeof(T));
    for (T *at = in; at < in + 3 * count; at += 3) {
      int product = below(4) ? below(2 * range + 2 * digits) - range - 2 * digits + 4 : below(digits) - digits - range, first = below(2 * range) - range;
      if ((at - in) / 96 % 2) product = below(20), first = below(20);
      at[0] = pick<T>(digits, first), at[1] = pick<T>(digits, product - first);
      at[2] = below(8) ? pick<T>(digits, product + (below(2) ? digits * (below(5) - 2) + below(5) - 2 : below(200) - 100)) : -(at[0] * at[1]);
      if (below(8)) continue;
      // The product falls just short of half of the addend's last place.
      T little = ldexp((T)(1 + below(8)), 1 - digits);
      at[0] = ldexp(1 + little, first), at[1] = ldexp(1 - little, product - first), at[2] = pick<T>(digits, product + digits);
    }
    fuse<<<count / 32, 32>>>(in, out, out + count);
    cudaDeviceSynchronize();
    unsigned long digest = 0, unlike_doubles = 0;
    for (int i = 0; i < count + count / 32; i++) {
      unsigned long bits = 0;
      if (out[i] == out[i]) memcpy(&bits, out + i, sizeof(T));
      digest = (digest ^ digest >> 29) * 31 + bits;
      T *at = in + 3 * i;
      unlike_doubles += i < count && out[i] == out[i] && out[i] != (T)((double)at[0] * at[1] + at[2]);
    }
    printf("%lx %s\\n", digest, unlike_doubles > 100 ? "hard" : "too easy");
    cudaFree(in), cudaFree(out);
  }
  int main() { check<float>(24, 127), check<double>(53, 1023); }`;

test("an engine with no fused instruction gives the same bits", async () => {
  const unfused = new CoreEngine(new WebAssembly.Module(readFileSync("build/core.wasm")), () => false);
  let output = "";
  const { report } = await unfused.run(program(SOURCE), { onOutput: (_, bytes) => (output += Buffer.from(bytes)) });
  assert.deepEqual(report.diagnostics, []);
  assert.match(output, /^(\w+ hard\n){2}$/);
  assert.equal(output, (await run(program(SOURCE))).stdout);
});
