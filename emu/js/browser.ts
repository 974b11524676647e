// The API in a browser. Use it in a worker, since a run keeps its thread busy.
import type { Workers } from "./crew.ts";
import { CoreEngine } from "./engine.ts";
import { hasFusedMultiplyAdd } from "./relaxed-simd.ts";
import type { Engine } from "./types.ts";

export * from "./index.ts";

// A browser is slow to collect a dropped core, so a page that reruns a large program needs less if it keeps one.
const LARGEST_IDLE_MEMORY = 1280 << 20;

function workersOf(helperUrl: string | URL): Workers {
  return {
    cores: () => navigator.hardwareConcurrency,
    start(message) {
      const worker = new Worker(helperUrl);
      // One that cannot start is one helper fewer, and no failure of the worker that the engine is in.
      worker.addEventListener("error", (event) => event.preventDefault());
      try {
        worker.postMessage(message);
      } catch {
        worker.terminate();
      }
      return worker;
    },
  };
}

/** Several cores take `helperUrl`, a page that is cross-origin isolated, and a thread that may wait: a worker. */
export async function createEngine(wasmUrl: string | URL, helperUrl?: string | URL): Promise<Engine> {
  const module = await WebAssembly.compileStreaming(fetch(wasmUrl));
  // WebKitGTK isolates pages, and shares no memory all the same.
  const canShare = globalThis.crossOriginIsolated && "SharedArrayBuffer" in globalThis && !("document" in globalThis);
  const workers = helperUrl && canShare ? workersOf(helperUrl) : undefined;
  return new CoreEngine(module, hasFusedMultiplyAdd, { workers, largestIdleMemory: LARGEST_IDLE_MEMORY });
}
