// One run of a compiled program, cut into slices so that output streams and the thread stays responsive.
import type { Compilation } from "./compilation.ts";
import type { Core } from "./core.ts";
import { statusOf } from "./errors.ts";
import { argumentSize, checkLaunch, writeArgument } from "./launch.ts";
import type { Timeline } from "./memory.ts";
import { TRIAL_KERNELS, type TrialArray, type TrialReport } from "./trial.ts";
import type {
  BufferResult,
  KernelSignature,
  LaunchDescription,
  Progress,
  Report,
  RunHooks,
  RunRequest,
} from "./types.ts";
import { PLANNINGS } from "./types.ts";

// Engines switch to optimized code only when a function is entered, so short slices also get long loops up to speed.
const FIRST_SLICE_INSTRUCTIONS = 100_000;
const SLICE_MS = 4;
const PROGRESS_MS = 50;
const LARGEST_BUFFER = 2 ** 31;

/** Lets messages and timers in. `setTimeout` would wait 4 ms in a browser. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export class Run {
  readonly core: Core;
  readonly #request: RunRequest;
  readonly #kernels: KernelSignature[];
  readonly pointer: number;
  #elapsedMs = 0;

  constructor(compilation: Compilation, request: RunRequest) {
    const { fast = false, seed = 0, maxInstructions = 0, maxMemory = 0 } = request;
    this.core = compilation.core;
    this.core.ceiling = request.maxTotalMemory ?? Infinity;
    this.#request = request;
    this.#kernels = compilation.result.kernels;
    this.pointer = this.core.exports.run_create(compilation.pointer, fast, seed, maxInstructions, maxMemory);
    if (request.planning) this.core.exports.run_choose_planning(this.pointer, PLANNINGS.indexOf(request.planning));
    if (request.timeline) this.core.exports.run_keep_timeline(this.pointer);
    if (request.launchNs) {
      const bytes = new Uint8Array(Float64Array.from(request.launchNs).buffer);
      this.core.exports.run_replay_clock(this.pointer, this.put(bytes), request.launchNs.length);
    }
    if (request.trial) {
      const { kernels = "run", clock = 0, preciseFloats = false, maxOutput = 0 } = request.trial;
      this.core.exports.run_make_trial(this.pointer, TRIAL_KERNELS.indexOf(kernels), clock, preciseFloats, maxOutput);
    }
  }

  start(): void {
    const { launch } = this.#request;
    if (launch) this.#startKernel(this.#kernels.indexOf(checkLaunch(launch, this.#kernels)), launch);
    else this.#startMain();
  }

  #startMain(): void {
    const name = this.#request.name ?? "./a.out";
    for (const word of [name, ...(this.#request.args ?? [])]) {
      this.core.exports.run_add_word(this.pointer, this.put(word));
    }
    this.#timed(() => this.core.exports.run_start_main(this.pointer));
  }

  #startKernel(kernel: number, { grid, block, sharedBytes = 0, args }: LaunchDescription): void {
    const { exports } = this.core;
    // Buffers that cannot fit go unfilled, and the machine says what it makes of their size.
    const total = args.reduce((sum, argument) => sum + ("count" in argument ? argumentSize(argument) : 0), 0);
    const fits = total <= Math.min(this.#request.maxMemory || LARGEST_BUFFER, LARGEST_BUFFER);
    for (const [position, argument] of args.entries()) {
      const size = argumentSize(argument);
      const isBuffer = "count" in argument;
      const bytes = isBuffer && (argument.fill === "unset" || !fits) ? 0 : exports.run_allocate(this.pointer, size);
      if (bytes) writeArgument(argument, position, this.core.bytes(bytes, size));
      exports.run_add_argument(this.pointer, isBuffer, bytes, size);
    }
    const shape = Uint32Array.from([grid, block].flatMap(([x, y = 1, z = 1]) => [x, y, z]));
    const shapePointer = this.put(new Uint8Array(shape.buffer));
    this.#timed(() => exports.run_start_kernel(this.pointer, kernel, shapePointer, sharedBytes));
  }

  /** Once it has started. */
  useCrew(crew: number, helpers: number, always: boolean): void {
    this.core.exports.run_use_crew(this.pointer, crew, helpers, always);
  }

  wantsHelpers(): boolean {
    return this.core.exports.run_wants_helpers(this.pointer) !== 0;
  }

  /** True if the run may be abandoned all the same. */
  stopSpreading(): boolean {
    return this.core.exports.run_stop_spreading(this.pointer) !== 0;
  }

  get isAbandoned(): boolean {
    return this.core.exports.run_is_abandoned(this.pointer) !== 0;
  }

  get helpedBlocks(): number {
    return this.core.exports.run_helped_blocks(this.pointer);
  }

  async finish({ onProgress, signal }: RunHooks, betweenSlices?: () => void): Promise<void> {
    let instructions = FIRST_SLICE_INSTRUCTIONS;
    let progressMs = PROGRESS_MS;
    for (;;) {
      const before = this.#elapsedMs;
      if (!this.#timed(() => this.core.exports.run_slice(this.pointer, instructions))) return;
      const scale = Math.min(2, SLICE_MS / (this.#elapsedMs - before));
      instructions = Math.max(FIRST_SLICE_INSTRUCTIONS, Math.round(instructions * scale));
      betweenSlices?.();
      if (this.#elapsedMs < progressMs) continue;
      progressMs = this.#elapsedMs + PROGRESS_MS;
      onProgress?.(this.#progress());
      if (signal) await nextTask();
      if (signal?.aborted) return;
    }
  }

  report(compileMs: number): Report {
    const json = this.core.exports.run_report(this.pointer, !this.#request.brief);
    const report = this.core.json<Omit<Report, "version" | "status">>(json);
    const { compileMs: generateMs, kernelMs } = report.wall;
    const hostMs = Math.max(0, this.#elapsedMs - generateMs - kernelMs);
    const wall = { compileMs: compileMs + generateMs, hostMs, kernelMs };
    return { version: 1, status: statusOf(report.diagnostics), ...report, wall };
  }

  planned(): number {
    return this.core.exports.run_planned(this.pointer);
  }

  launchNs({ launches }: Report): number[] | undefined {
    if (this.#request.fast) return undefined;
    return launches.map((_, launch) => this.core.exports.run_launch_ns(this.pointer, launch));
  }

  timeline(): Timeline | undefined {
    return this.#request.timeline ? this.core.json(this.core.exports.run_timeline(this.pointer)) : undefined;
  }

  trial(): TrialReport | undefined {
    type Written = Omit<TrialReport, "arrays"> & { arrays: (TrialArray & { at: number; size: number })[] };
    const report = this.#request.trial && this.core.json<Written | null>(this.core.exports.run_trial(this.pointer));
    if (!report) return undefined;
    const arrays = report.arrays.map(({ at, size, ...rest }) => ({
      ...rest,
      bytes: this.core.bytes(at, size).slice(),
    }));
    return { ...report, arrays };
  }

  buffers(kernel: KernelSignature, { args }: LaunchDescription): BufferResult[] {
    return args.flatMap((argument, position) => {
      if (!("count" in argument) || argument.show === false) return [];
      const pointer = this.core.exports.run_buffer(this.pointer, position);
      if (!pointer) return [];
      const bytes = this.core.bytes(pointer, argumentSize(argument)).slice();
      return [{ name: kernel.parameters[position].name, type: argument.type, bytes }];
    });
  }

  destroy(): void {
    this.core.exports.run_destroy(this.pointer);
    this.core.unlink();
    this.core.ceiling = Infinity;
  }

  #progress(): Progress {
    return { ...this.core.json<Progress>(this.core.exports.run_progress(this.pointer)), elapsedMs: this.#elapsedMs };
  }

  put(content: string | Uint8Array): number {
    return this.core.put(content, (size) => this.core.exports.run_allocate(this.pointer, size));
  }

  #timed<T>(work: () => T): T {
    const start = performance.now();
    const result = work();
    this.#elapsedMs += performance.now() - start;
    return result;
  }
}
