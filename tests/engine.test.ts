// How the engine looks after its core.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Compilation } from "../emu/js/compilation.ts";
import { Core } from "../emu/js/core.ts";
import { diagnoseCrash } from "../emu/js/errors.ts";
import { Run } from "../emu/js/run.ts";
import { program, run } from "./support/engine.ts";

const module = new WebAssembly.Module(readFileSync("build/core.wasm"));

function crashOf(action: (core: Core) => unknown): string | undefined {
  try {
    action(new Core(module, () => false));
  } catch (error) {
    return diagnoseCrash(error)?.kind;
  }
  return undefined;
}

test("running out of memory or stack is a limit, and a trap is our own fault", () => {
  const recurse = (): number => recurse() + 1;
  assert.equal(
    crashOf(({ exports }) => exports.compilation_allocate(exports.compilation_create(), 2 ** 32 - 2 ** 20)),
    "limit",
  );
  assert.equal(crashOf(recurse), "limit");
  assert.equal(
    crashOf(() => new ArrayBuffer(2 ** 50)),
    "limit",
  );
  assert.equal(
    crashOf(({ exports }) => exports.compilation_describe(2 ** 31)),
    "internal",
  );
});

test("a run that outgrows its ceiling is stopped, and the next one runs", async () => {
  const hoarding = "int main() { for (int i = 0; i < 400; i++) calloc(1, 1 << 20); }";
  const { report } = await run(program(hoarding, { maxTotalMemory: 100 << 20 }));
  assert.deepEqual([report.status, report.diagnostics[0].message], ["limit", "Warpglass ran out of memory"]);
  assert.equal((await run(program(hoarding))).report.status, "ok");
});

test("editing and running many times takes no more memory or table slots", async () => {
  const core = new Core(module, () => false);
  const nextFree = (): number => {
    const compilation = core.exports.compilation_create();
    const pointer = core.exports.compilation_allocate(compilation, 4 << 20);
    core.exports.compilation_destroy(compilation);
    return pointer;
  };
  const marks = [];
  for (let edit = 100; edit < 140; edit++) {
    const request = program(`__global__ void fill(int *p) { p[threadIdx.x] = ${edit}; }
      int main() { int *p; cudaMalloc(&p, 1 << 20); fill<<<1, 64>>>(p); return cudaFree(p); }`);
    const compilation = new Compilation(core, request);
    const run = new Run(compilation, request);
    run.start();
    await run.finish({});
    assert.equal(run.report(0).status, "ok");
    run.destroy();
    compilation.destroy();
    marks.push([nextFree(), core.exports.__indirect_function_table.length]);
  }
  assert.deepEqual(marks.at(-1), marks[1]);
});
