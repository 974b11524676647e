// The API in Node.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Workers } from "./crew.ts";
import { CoreEngine } from "./engine.ts";
import { hasFusedMultiplyAdd, hasRelaxedSimd } from "./relaxed-simd.ts";
import type { Engine } from "./types.ts";

export * from "./index.ts";

// V8 optimizes a function once it has run about this many bytes of code. Most of the core is the compiler, which has
// finished before optimizing it would pay; a program's own loops are worth optimizing early.
const CORE_WARM_UP = 13_000_000;
const GENERATED_WARM_UP = 1_800_000;

/** Node's modules for threads take a millisecond to load, which a small program is spared. */
export function workersBeside(wasmPath: string): Workers {
  const script = resolve(dirname(wasmPath), "helper.js");
  return {
    cores: () => createRequire(script)("node:os").availableParallelism(),
    start(workerData) {
      const { Worker } = createRequire(script)("node:worker_threads") as typeof import("node:worker_threads");
      // A worker that cannot start is one helper fewer.
      const worker = new Worker(script, { workerData, execArgv: [] }).on("error", () => {});
      worker.unref();
      return worker;
    },
  };
}

/** The build puts core.wasm and helper.js beside this code. */
export async function createEngine(
  wasmPath = join(import.meta.dirname, "core.wasm"),
  workers = workersBeside(wasmPath),
): Promise<Engine> {
  // Node 20 needs the flag, and later versions complain of it.
  if (!hasRelaxedSimd()) setFlagsFromString("--experimental-wasm-relaxed-simd");
  // The core and generated code carry hints of what to compile when, and of rare branches. V8 14 reads the latter
  // unasked, and the former not at all.
  if (Number.parseInt(process.versions.v8, 10) < 14) {
    setFlagsFromString("--experimental-wasm-branch-hinting --experimental-wasm-compilation-hints");
    setFlagsFromString("--no-wasm-lazy-compilation");
  }
  // Our loops are unrolled already where that pays, and V8 optimizes in half the time without these.
  setFlagsFromString("--no-wasm-loop-unrolling --no-wasm-loop-peeling");
  setFlagsFromString(`--wasm-tiering-budget=${CORE_WARM_UP}`);
  const module = new WebAssembly.Module(readFileSync(wasmPath));
  setFlagsFromString(`--wasm-tiering-budget=${GENERATED_WARM_UP}`);
  return new CoreEngine(module, hasFusedMultiplyAdd, { workers });
}
