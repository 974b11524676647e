// One instance of the C core, and the world outside as emu/base/host.h describes it.
import type { FileSystem, Stream } from "./types.ts";

/** emu/api/api.h and debug.h. Pointers are numbers. */
export interface Exports {
  compilation_create(): number;
  compilation_destroy(compilation: number): void;
  compilation_allocate(compilation: number, size: number): number;
  compilation_choose_device(compilation: number, id: number): void;
  compilation_define(compilation: number, definition: number): void;
  compilation_undefine(compilation: number, name: number): void;
  compilation_include_folder(compilation: number, folder: number): void;
  compilation_for_debugger(compilation: number): void;
  compilation_dialect(compilation: number, language: number, standard: number, fastMath: boolean): void;
  compilation_add_file(compilation: number, kind: number, name: number, text: number, length: number): void;
  compilation_lower(compilation: number): void;
  compilation_link(compilation: number): void;
  compilation_describe(compilation: number): number;
  compilation_optimize(compilation: number, fuse: boolean, maxRegisters: number): void;
  compilation_ptx(compilation: number): number;
  run_create(compilation: number, fast: boolean, seed: number, maxInstructions: number, maxMemory: number): number;
  run_destroy(run: number): void;
  run_allocate(run: number, size: number): number;
  run_follow_warp(run: number, launch: number, block: number, warp: number, firstStep: number, count: number): void;
  run_choose_planning(run: number, planning: number): void;
  run_planned(run: number): number;
  run_survey_grid(run: number, launch: number): void;
  run_list_buffers(run: number, launch: number): void;
  run_show_buffer(run: number, index: number, moment: number): void;
  run_follow_race(run: number, racers: number, offset: number): void;
  run_find_writer(run: number, address: bigint, launches: number): void;
  run_replay_clock(run: number, launchNs: number, count: number): void;
  run_launch_ns(run: number, launch: number): number;
  run_keep_timeline(run: number): void;
  run_make_trial(run: number, kernels: number, clock: number, preciseFloats: boolean, maxOutput: number): void;
  run_use_crew(run: number, crew: number, helpers: number, always: boolean): void;
  run_wants_helpers(run: number): number;
  run_stop_spreading(run: number): number;
  run_helped_blocks(run: number): number;
  run_is_abandoned(run: number): number;
  run_add_word(run: number, word: number): void;
  run_start_main(run: number): void;
  run_add_argument(run: number, isBuffer: boolean, bytes: number, size: number): void;
  run_start_kernel(run: number, kernel: number, shape: number, sharedBytes: number): void;
  run_slice(run: number, instructions: number): number;
  run_progress(run: number): number;
  run_report(run: number, withLaunches: boolean): number;
  run_trace(run: number): number;
  run_survey(run: number): number;
  run_listed_buffers(run: number): number;
  run_shown_buffer(run: number, request: number): number;
  run_race(run: number): number;
  run_writer(run: number): number;
  run_timeline(run: number): number;
  run_trial(run: number): number;
  run_buffer(run: number, argument: number): number;
  run_debug(run: number): void;
  debug_allocate(run: number, size: number): number;
  debug_aim(run: number, numbers: number): void;
  debug_aim_at_line(run: number, file: number, line: number): void;
  debug_add_breakpoint(run: number, id: number, place: number, condition: number): void;
  debug_add_watch(run: number, id: number, location: number): void;
  debug_slice(run: number, instructions: number): void;
  debug_search(run: number): number;
  debug_memory(run: number): number;
  debug_site(run: number, file: number, line: number, name: number, condition: number): number;
  debug_state(run: number, rank: number, frame: number): number;
  debug_value(run: number, rank: number, frame: number, text: number, format: number): number;
  debug_cause(run: number): number;
  helpers_create(): number;
  helpers_new_stack(): number;
  helpers_count(crew: number): number;
  helpers_have_failed(crew: number): number;
  helper_serve(crew: number, seat: number): void;
  helper_fail(crew: number, seat: number): void;
  stack_top(): number;
  stack_move(top: number): void;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
}

/** What the call in progress reads and writes. */
export interface World {
  fileSystem: FileSystem;
  readInput?(capacity: number): Uint8Array;
  onOutput?(stream: Stream, bytes: Uint8Array): void;
}

export class OutOfMemory extends Error {}

/** Thrown out of the core by `host_freeze`. */
export const FROZEN = Symbol("frozen");

/** The generated functions that a run holds pointers to. */
export type LinkedCode = readonly unknown[];

// These match the Makefile's INITIAL_MEMORY and MAXIMUM_MEMORY.
const INITIAL_PAGES = 512;
const MAXIMUM_PAGES = 65536;
const LARGEST_FILE = 2 ** 31 - 1;
const FILE_USES = ["include", "data"] as const;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function bytesOf(content: string | Uint8Array): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

export class Core {
  readonly memory: WebAssembly.Memory;
  readonly exports: Exports;
  world: World = { fileSystem: { read: () => undefined, write: () => false } };
  /** Growing past this many bytes counts as running out, before a small machine ends the whole tab. */
  ceiling = Infinity;

  // Generated code takes the table's slots from `#firstSlot` on.
  readonly #firstSlot: number;
  #nextSlot: number;
  // The core asks for a file's size and then for its bytes.
  #sizedFile?: Uint8Array;

  /** With `first`, this is a further instance on the memory of another. */
  constructor(
    readonly module: WebAssembly.Module,
    readonly hasFusedMultiplyAdd: () => boolean,
    first?: { memory: WebAssembly.Memory; stackTop: number },
  ) {
    this.memory =
      first?.memory ?? new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: MAXIMUM_PAGES, shared: true });
    const { exports } = new WebAssembly.Instance(module, {
      env: withUnexpected({ memory: this.memory, emscripten_notify_memory_growth: () => this.#mindCeiling() }),
      host: { ...this.#host(), hasFusedMultiplyAdd },
      wasi_snapshot_preview1: withUnexpected({}),
    });
    this.exports = exports as unknown as Exports;
    if (first) this.exports.stack_move(first.stackTop);
    else this.exports._initialize();
    this.#firstSlot = this.#nextSlot = this.exports.__indirect_function_table.length;
  }

  /** A view of the core's memory. Pointers and sizes past 2 GB reach JavaScript as negative numbers. */
  bytes(pointer: number, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, pointer >>> 0, size >>> 0);
  }

  text(pointer: number): string {
    const rest = new Uint8Array(this.memory.buffer, pointer >>> 0);
    // Browsers do not decode shared memory, hence the copy.
    return decoder.decode(rest.slice(0, rest.indexOf(0)));
  }

  json<T>(pointer: number): T {
    return JSON.parse(this.text(pointer));
  }

  /** Copies into zeroed memory from `allocate`, with room for a NUL. */
  put(content: string | Uint8Array, allocate: (size: number) => number): number {
    const bytes = bytesOf(content);
    const pointer = allocate(bytes.length + 1);
    this.bytes(pointer, bytes.length).set(bytes);
    return pointer;
  }

  /** Lets go of the code that a run generated. */
  unlink(): void {
    while (this.#nextSlot > this.#firstSlot) this.exports.__indirect_function_table.set(--this.#nextSlot, null);
  }

  get linked(): LinkedCode {
    const table = this.exports.__indirect_function_table;
    return Array.from({ length: this.#nextSlot - this.#firstSlot }, (_, index) => table.get(this.#firstSlot + index));
  }

  set linked(code: LinkedCode) {
    this.unlink();
    for (const run of code) this.exports.__indirect_function_table.set(this.#nextSlot++, run);
  }

  #mindCeiling(): void {
    if (this.memory.buffer.byteLength > this.ceiling) throw new OutOfMemory();
  }

  #link(bytes: Uint8Array<ArrayBuffer>): number {
    const table = this.exports.__indirect_function_table;
    // A helper is the core's own function, so calling it never leaves WebAssembly.
    const helper = new Proxy({}, { get: (_, pointer) => table.get(Number(pointer)) });
    const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), { core: { memory: this.memory }, helper });
    if (this.#nextSlot === table.length) table.grow(1);
    table.set(this.#nextSlot, instance.exports.run);
    return this.#nextSlot++;
  }

  #host(): WebAssembly.ModuleImports {
    return {
      fileSize: (use: number, path: number): number => {
        const file = this.world.fileSystem.read(this.text(path), FILE_USES[use]);
        this.#sizedFile = file && file.length <= LARGEST_FILE ? file : undefined;
        return this.#sizedFile?.length ?? -1;
      },
      readFile: (use: number, path: number, bytes: number, size: number): void => {
        const file = this.#sizedFile ?? this.world.fileSystem.read(this.text(path), FILE_USES[use]);
        this.#sizedFile = undefined;
        if (file) this.bytes(bytes, size).set(file.subarray(0, size));
      },
      writeFile: (path: number, bytes: number, size: number): boolean =>
        this.world.fileSystem.write(this.text(path), this.bytes(bytes, size).slice()),
      readInput: (bytes: number, capacity: number): number => {
        const input = this.world.readInput?.(capacity) ?? new Uint8Array();
        this.bytes(bytes, capacity).set(input);
        return input.length;
      },
      writeOutput: (stream: number, bytes: number, size: number): void =>
        this.world.onOutput?.(stream === 1 ? "stdout" : "stderr", this.bytes(bytes, size).slice()),
      milliseconds: (): number => performance.now(),
      link: (module: number, size: number): number => this.#link(this.bytes(module, size).slice()),
      freeze: (): never => {
        throw FROZEN;
      },
      outOfMemory: (): never => {
        throw new OutOfMemory();
      },
    };
  }
}

/** The C library links a few system calls that the core has no reason to make. */
function withUnexpected(imports: WebAssembly.ModuleImports): WebAssembly.ModuleImports {
  const unexpected = (name: string) => (): never => {
    throw new WebAssembly.RuntimeError(`the core called ${name}, which nothing defines`);
  };
  return new Proxy(imports, { get: (_, name: string) => imports[name] ?? unexpected(name) });
}
