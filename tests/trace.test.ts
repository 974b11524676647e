// The replays behind the views agree with the profiler's counters, which are kept by other code.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { RunRequest, WarpTrace } from "../emu/js/index.ts";
import { volume, warpCount } from "../emu/js/shapes.ts";
import { range } from "../web/views/snapshot.ts";
import { engine, program, run } from "./support/engine.ts";

const KERNELS: Record<string, string> = {
  "nested branches and an early return": `
    if (t % 5 == 0) return;
    if (t % 2) { if (t > 20) out[t] = 1; else shared[t * 2 % 96] = 2; } else out[t * 3] = 3;`,
  "loops with break and continue": `
    for (int i = 0; i < t % 7; i++) {
      if (i == t % 3) continue;
      for (int j = 0; j < i; j++) { shared[(t + j * 32) % 96] = j; if (j + i > t % 6) break; }
    }`,
  "barriers in a loop": `
    for (int half = 32; half; half /= 2) { __syncthreads(); if (t < half) shared[2 * t] = t; }`,
  "recursion of uneven depth": "out[t] = fibonacci(t % 6, out + 128 + t);",
  "shuffles and __syncwarp on the sides of a branch": `
    if (t >= 64) return;
    if (t & 1) { out[t] = 1; __syncwarp(); out[t + 64] = __shfl_xor_sync(0xaaaaaaaa, t, 2); }
    else { out[t] = 2; __syncwarp(); out[t + 64] = 3; }`,
  "one request that reaches two arrays": "(t % 3 ? out : other)[t] = t;",
  "a lock that lanes spin on": `
    while (atomicCAS(other, 0, 1)) {}
    out[0] = t;
    atomicExch(other, 0);`,
};

const sourceOf = (body: string): string => `
  __device__ int fibonacci(int n, volatile int *calls) {
    if (n < 2) return n;
    int sum = fibonacci(n - 1, calls);
    *calls = n;
    return sum + fibonacci(n - 2, calls);
  }
  __global__ void kernel(int *out, int *other) {
    __shared__ volatile int shared[96];
    int t = threadIdx.x;
    ${body}
  }`;

const requestOf = (body: string, seed: number): RunRequest =>
  program(sourceOf(body), {
    seed,
    launch: {
      version: 1,
      kernel: "kernel",
      grid: [2],
      block: [70],
      args: [
        { type: "i32", count: 256 },
        { type: "i32", count: 256 },
      ],
    },
  });

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

async function traceOf(
  request: RunRequest,
  block: number,
  warp: number,
  firstStep = 0,
  stepCount = 1e5,
): Promise<WarpTrace> {
  const trace = await engine.trace(request, { launch: 0, block, warp, firstStep, stepCount });
  assert.ok(trace);
  return trace;
}

for (const [seed, [name, body]] of Object.entries(KERNELS).entries()) {
  test(`traces add up to the counters: ${name}`, async () => {
    const request = requestOf(body, seed);
    const [{ grid, block, metrics }] = (await run(request)).report.launches;
    const traces = await Promise.all(
      range(volume(grid)).flatMap((rank) => range(warpCount(block)).map((warp) => traceOf(request, rank, warp))),
    );
    const stored = (space: string): number =>
      sum(
        traces.flatMap(({ sites }) =>
          sites.map((site) => (site.space === space && site.kind === "store" ? site.cost : 0)),
        ),
      );
    assert.deepEqual(
      [
        sum(traces.flatMap(({ steps }) => steps.map(({ instructions }) => instructions))),
        sum(traces.map(({ laneInstructions }) => laneInstructions)),
        sum(traces.flatMap(({ warp, threads }) => (warp ? [] : threads.instructions))),
        sum((await engine.survey(request, 0))?.threadInstructions ?? []),
        stored("global"),
        stored("shared"),
      ],
      [
        metrics.warpInstructions,
        ...Array(3).fill(metrics.threadInstructions),
        metrics.globalStoreSectors,
        metrics.sharedStoreWavefronts,
      ],
    );
  });
}

test("pages of a history join up into the whole", async () => {
  const request = requestOf(KERNELS["loops with break and continue"], 0);
  const whole = await traceOf(request, 1, 0);
  const pages = await Promise.all(
    range(Math.ceil(whole.totalSteps / 7)).map((page) => traceOf(request, 1, 0, page * 7, 7)),
  );
  assert.ok(pages.length > 3);
  assert.deepEqual(
    pages.flatMap(({ steps }) => steps),
    whole.steps,
  );
});

test("a replay's clock reads as the run's did", async () => {
  const request = program(`#include <cstdio>
    __global__ void kernel(float elapsed) { volatile __shared__ float slow[1024]; slow[threadIdx.x * 32] = elapsed; }
    int main() {
      cudaEvent_t start, stop;
      cudaEventCreate(&start), cudaEventCreate(&stop);
      cudaEventRecord(start);
      kernel<<<5000, 32>>>(0);
      cudaEventRecord(stop), cudaEventSynchronize(stop);
      float elapsed;
      cudaEventElapsedTime(&elapsed, start, stop);
      kernel<<<1, 32>>>(elapsed);
      printf("%.9g", elapsed);
    }`);
  const { stdout, launchNs } = await run(request);
  const trace = await engine.trace(
    { ...request, launchNs },
    { launch: 1, block: 0, warp: 0, firstStep: 0, stepCount: 1 },
  );
  assert.equal(trace?.variables[0].first[0], Math.fround(Number(stdout)));
});

test("a warp that does not exist has no trace", async () => {
  for (const [launch, block, warp] of [
    [1, 0, 0],
    [0, 2, 0],
    [0, 0, 3],
  ]) {
    assert.equal(await engine.trace(requestOf("", 0), { launch, block, warp, firstStep: 0, stepCount: 1 }), null);
  }
});
