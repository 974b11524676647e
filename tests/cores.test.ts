// The number of cores changes nothing that a run gives. Here even the smallest launch is spread.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine, type RunHooks, type RunRequest, type RunResult, workersBeside } from "../emu/js/node.ts";
import { caseNames, readCase } from "./support/cases.ts";
import { program } from "./support/engine.ts";

const CORE = "build/core.wasm";
const engine = await createEngine(CORE, { ...workersBeside(CORE), cores: () => 3, always: true });

const WAYS: Partial<RunRequest>[] = [{ planning: "never" }, { planning: "always" }, { fast: true }];

interface Seen {
  /** All that must be the same. */
  outcome: Omit<RunResult, "helpedBlocks"> & { output: string };
  /** Absent after a second run, on one core. */
  helpedBlocks?: number;
}

async function observe(request: RunRequest, hooks: RunHooks = {}): Promise<Seen> {
  let output = "";
  let last = "";
  const onOutput = (stream: string, bytes: Uint8Array): void => {
    output += (stream === last ? "" : `<${stream}>`) + Buffer.from(bytes).toString("latin1");
    last = stream;
  };
  const { helpedBlocks, ...result } = await engine.run({ ...request, timeline: true }, { ...hooks, onOutput });
  result.report.wall = { compileMs: 0, hostMs: 0, kernelMs: 0 };
  return { outcome: { ...result, output }, helpedBlocks };
}

const usesBlocks = (name: string): boolean => /blockIdx|ctaid/.test(readCase(name).request.files[0].content.toString());

for (const name of caseNames().filter((name) => name.includes(process.env.ONLY ?? "") && usesBlocks(name))) {
  test(name, async () => {
    const { request, fileSystem, diagnostics } = readCase(name);
    // Without checks, a race may go either way.
    for (const way of diagnostics.length ? WAYS.slice(0, 1) : WAYS) {
      const one = await observe({ ...request, ...way }, { fileSystem: fileSystem() });
      const three = await observe({ ...request, ...way, threads: 3 }, { fileSystem: fileSystem() });
      assert.deepEqual(three.outcome, one.outcome);
      if (name.startsWith("cores/late_")) assert.equal(three.helpedBlocks, undefined);
      else if (name.startsWith("cores/")) assert.ok(three.helpedBlocks);
      if (one.outcome.report.launches.every(({ grid }) => grid.join() === "1,1,1")) break; // nothing to spread
    }
  });
}

const ENDLESS = program(
  `
  __global__ void count(unsigned *out, unsigned stuck) {
    unsigned sum = 0;
    for (unsigned i = 0; i < 100 || blockIdx.x >= stuck; i++) sum = sum * 3 + i, out[blockIdx.x] = sum;
  }
  int main() {
    unsigned *out;
    cudaMalloc(&out, 256);
    count<<<64, 1>>>(out, 64);
    count<<<64, 1>>>(out, 21);
  }`,
  { fast: true, planning: "never" },
);

test("a limit falls where it does on one core", async () => {
  const request = { ...ENDLESS, maxInstructions: 3_000_000 };
  const [one, three] = [await observe(request), await observe({ ...request, threads: 3 })];
  assert.equal(one.outcome.report.status, "limit");
  assert.deepEqual(three, one);
});

test("a run shows progress and stops while a helper is in an endless block, and the next run is sound", async () => {
  const stopper = new AbortController();
  const hooks: RunHooks = { signal: stopper.signal, onProgress: ({ launches }) => launches === 2 && stopper.abort() };
  await assert.rejects(observe({ ...ENDLESS, threads: 3 }, hooks), { name: "AbortError" });
  assert.ok((await observe({ ...readCase("cores/shuffled.cu").request, threads: 3 })).helpedBlocks);
});

test("a program that reads too much to keep goes on with one core, and still gets its findings", async () => {
  const request = program(`#include <stdio.h>
    __global__ void last_wins(int *out) { *out = blockIdx.x; }
    int main() {
      int *out;
      cudaMalloc(&out, 4);
      for (int i = 0; i < 20; i++) {
        char name[16];
        sprintf(name, "part%d", i);
        fclose(fopen(name, "r"));
      }
      for (volatile int i = 0; i < 1000000; i++) continue;
      last_wins<<<64, 1>>>(out);
      cudaFree(out);
    }`);
  let reads = 0;
  const part = new Uint8Array(16 << 20);
  const fileSystem = {
    read: (path: string) => (path.startsWith("part") && ++reads ? part : undefined),
    write: () => false,
  };
  const { outcome, helpedBlocks } = await observe({ ...request, threads: 3 }, { fileSystem });
  assert.deepEqual([outcome.report.diagnostics.map(({ kind }) => kind), reads, helpedBlocks], [["race"], 20, 0]);
});

test("a faulty number of threads is refused", async () => {
  for (const threads of [0, 1.5, -2]) await assert.rejects(observe({ ...ENDLESS, threads }), /threads must be/);
});
