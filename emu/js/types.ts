// The JavaScript API, the same in a browser and in Node. Requests and results are plain data, so they can be posted to
// and from a worker. docs/api.md is the manual.
import type { Debugging } from "./debug/open.ts";
import type { DebugHooks } from "./debug/types.ts";
import type { Buffers, BuffersRequest, LastWrite, RaceOrder, RaceRequest, Timeline, WriterRequest } from "./memory.ts";
import type { LaunchProfile } from "./profile.ts";
import type { GridSurvey, TraceRequest, WarpTrace } from "./trace.ts";
import type { TrialReport, TrialRequest } from "./trial.ts";

export const PLANNINGS = ["auto", "never", "always"] as const;
/** In the order of Language in emu/cuda/options.h. */
export const LANGUAGES = ["cu", "c++", "c"] as const;
export const DEVICES = ["g80", "t4", "v100", "a100", "rtx4090", "h100"] as const;
export type DeviceId = (typeof DEVICES)[number];

export interface InputFile {
  name: string;
  content: string | Uint8Array;
}

// ---- Requests

export interface SourceOptions {
  /** As after `-D`: `NAME` or `NAME=VALUE`. */
  defines?: string[];
  undefines?: string[];
  includeFolders?: string[];
  /** As after `-x`. By default a source's extension decides. */
  language?: (typeof LANGUAGES)[number];
  /** 17, the default, for `-std=c++17`. */
  standard?: number;
  fastMath?: boolean;
}

export interface SourceFile extends InputFile {
  /** In place of the program's, for this file. */
  options?: SourceOptions;
  /** Only there to be included, whatever its extension. */
  header?: boolean;
}

export interface Program extends SourceOptions {
  /** Compiled together, each by its extension. Headers among them are only there to be included. */
  files: SourceFile[];
  /** The default is `a100`. A file describes a device of one's own. */
  device?: DeviceId | InputFile;
  /** PTX whose kernels and device variables replace the source's own. */
  kernels?: InputFile;
  /** False is nvcc's `-fmad=false`. */
  fusedMultiplyAdd?: boolean;
  /** nvcc's `-maxrregcount`. */
  maxRegisters?: number;
  /** The files are only part of a program, as with `nvcc -c`: what they use may be defined elsewhere. */
  partial?: boolean;
}

export interface RunRequest extends Omit<Program, "partial"> {
  /** `argv[0]`; the default is `./a.out`. */
  name?: string;
  /** `argv[1]` and on. */
  args?: string[];
  input?: string | Uint8Array;
  /** Files that the program may open. */
  data?: InputFile[];
  /** Runs this one kernel in place of `main`. */
  launch?: LaunchDescription;
  /** Checks bounds alone, and counts nothing. */
  fast?: boolean;
  /** 0 runs blocks and warps in order; any other seed shuffles them. */
  seed?: number;
  /** For testing, as it changes only the speed: whether launches are planned whole. Adds `planned` to the result. */
  planning?: (typeof PLANNINGS)[number];
  /**
   * The most cores to use; the default is 1. The result is the same on any number. With "auto", it is the machine's,
   * up to 8, and their threads start only once the run looks long.
   */
  threads?: number | "auto";
  /** Adds `timeline` to the result. */
  timeline?: boolean;
  /** An earlier result's. A replay has no timing model, and with these its clock reads as that run's did. */
  launchNs?: number[];
  /** Makes it a run that is graded, and adds `trial` to the result. */
  trial?: TrialRequest;
  maxInstructions?: number;
  /** The program's own bytes. */
  maxMemory?: number;
  /** All that Warpglass may hold: those, the checks' records, files and the report. */
  maxTotalMemory?: number;
  /** Leaves the report's `launches` empty, which saves time where there are thousands. */
  brief?: boolean;
}

/** Files beyond those in the request. The command gives one that reaches the disk. */
export interface FileSystem {
  /** A source may `include` files that the running program may not open as `data`. */
  read(path: string, use: "include" | "data"): Uint8Array | undefined;
  /** False where the program may not write. A path that ends in a slash is a folder to make. */
  write(path: string, bytes: Uint8Array): boolean;
}

export type Stream = "stdout" | "stderr";

export interface RunHooks {
  /** The bytes are the caller's to keep. A character may be split between two calls. */
  onOutput?(stream: Stream, bytes: Uint8Array): void;
  /** The program has written this file, and it stays in memory. */
  onFile?(name: string, content: Uint8Array): void;
  /** Called between slices of the run, some 20 times a second. */
  onProgress?(progress: Progress): void;
  /** Used in place of the request's `input`; gives no bytes at the end. */
  readInput?(capacity: number): Uint8Array;
  fileSystem?: FileSystem;
  /** Stops the run after the current slice, and rejects its promise. */
  signal?: AbortSignal;
}

export interface Progress {
  elapsedMs: number;
  instructions: number;
  launches: number;
  /** The launch that is running. `done` is the share of its blocks that have started, from 0 to 1. */
  launch?: { kernel: string; done: number };
  /** Those so far. By the end their counts may have grown, and one that only echoes a race may have gone. */
  diagnostics: Diagnostic[];
}

// ---- Running a kernel without `main`

export const SCALAR_TYPES = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f32", "f64"] as const;
export type ScalarType = (typeof SCALAR_TYPES)[number];

/** A 64-bit integer that a number cannot hold, a NaN or an infinity is written as a string. */
export type Scalar = number | string;

/** `index` counts 0, 1, 2...; `random` is the same on every run; `unset` is fresh memory; a list is repeated. */
export type Fill = "zero" | "index" | "random" | "unset" | number | Scalar[];

export type LaunchArgument =
  | { type: ScalarType; value: Scalar }
  /** A pointer to `count` elements of device memory. `fill` defaults to `zero`, and `show` to true. */
  | { type: ScalarType; count: number; fill?: Fill; show?: boolean }
  /** A structure passed by value. */
  | { bytes: number[] };

export interface LaunchDescription {
  version: 1;
  /** The name in the source, or the mangled one. */
  kernel: string;
  /** One to three sizes each. */
  grid: number[];
  block: number[];
  sharedBytes?: number;
  args: LaunchArgument[];
}

export interface KernelParameter {
  name: string;
  /** Its type, as the source spells it. */
  declaration: string;
  bytes: number;
  /** In PTX, a 64-bit integer counts as a pointer. */
  pointer: boolean;
  /** Of the value, or of what a pointer points at; absent where it is not known or not a number. */
  type?: ScalarType;
}

export interface KernelSignature extends Place {
  name: string;
  linkName: string;
  parameters: KernelParameter[];
}

/** A buffer of a launch description, after the launch. */
export interface BufferResult {
  name: string;
  type: ScalarType;
  /** `valuesOf` (launch.ts) reads them as numbers. */
  bytes: Uint8Array;
}

// ---- Results

/** Lines and columns count from 1, and a column counts characters. All are absent where there is no place. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
  /** Just past the last character. */
  endLine?: number;
  endColumn?: number;
}

export interface Note extends Place {
  message: string;
  /** The text of the line. */
  source?: string;
  /** The device thread that it is about. `block` is a rank in the grid. */
  thread?: { launch: number; block: number; warp: number; lane: number };
}

export const FINDING_KINDS = [
  "out-of-bounds",
  "misaligned",
  "use-after-free",
  "host-pointer",
  "device-pointer",
  "uninitialized",
  "race",
  "barrier",
  "warp-sync",
  "launch",
  "api",
  "assert",
  "deadlock",
  "leak",
] as const;

/** `internal` is a fault in Warpglass itself. */
export type DiagnosticKind = "compile" | "unsupported" | "limit" | "internal" | (typeof FINDING_KINDS)[number];

export interface Diagnostic extends Note {
  kind: DiagnosticKind;
  severity: "error" | "warning";
  /** The likely cure. */
  fix?: string;
  /** How often this one cause struck. */
  count: number;
  related: Note[];
}

export interface LaunchReport extends LaunchProfile {
  kernel: string;
  grid: [number, number, number];
  block: [number, number, number];
}

export interface Report {
  version: 1;
  status: "ok" | "compile-error" | "findings" | "limit";
  /** The program's own. */
  exitCode: number;
  diagnostics: Diagnostic[];
  launches: LaunchReport[];
  instructions: { host: number; warp: number };
  /** Real time: the only part that differs between runs. */
  wall: { compileMs: number; hostMs: number; kernelMs: number };
}

export interface RunResult {
  report: Report;
  /** Those that a launch description shows. */
  buffers: BufferResult[];
  /** How many launches were planned whole. */
  planned?: number;
  /** What the program wrote, unless a `fileSystem` took it. */
  files: { name: string; content: Uint8Array }[];
  timeline?: Timeline;
  /** How long each launch of the report took on the virtual clock. Absent in a `fast` run. */
  launchNs?: number[];
  trial?: TrialReport;
  /** How many blocks ran on other cores than the first. Like the report's `wall`, it differs between runs. */
  helpedBlocks?: number;
}

export interface CheckResult {
  diagnostics: Diagnostic[];
  hasMain: boolean;
  kernels: KernelSignature[];
}

export interface PtxResult {
  diagnostics: Diagnostic[];
  /** Empty if the program does not compile. */
  text: string;
  /** For each line of `text` (the first is at 0), the source line that it comes from. */
  lines: ({ file: string; line: number } | null)[];
}

/**
 * `createEngine()` in node.ts and `createEngine(wasmUrl)` in browser.ts give one. Calls run one after another. Whatever
 * is wrong with a program, or with Warpglass, comes back as a diagnostic; a faulty request rejects with a RequestError.
 * The last program stays compiled, so asking about it again costs little.
 */
export interface Engine {
  /** Compiles without running. */
  check(program: Program, fileSystem?: FileSystem): Promise<CheckResult>;
  ptx(program: Program, fileSystem?: FileSystem): Promise<PtxResult>;
  run(request: RunRequest, hooks?: RunHooks): Promise<RunResult>;
  /** Runs again, without output, to follow one warp. Null if the run never reaches it. */
  trace(request: RunRequest, warp: TraceRequest, hooks?: RunHooks): Promise<WarpTrace | null>;
  /** Runs again, without output, to sum up each block of one launch. Null for a grid past the limit. */
  survey(request: RunRequest, launch: number, hooks?: RunHooks): Promise<GridSurvey | null>;
  /** Runs again, without output, to list the buffers around one launch and to copy up to two. */
  buffers(request: RunRequest, wanted: BuffersRequest, hooks?: RunHooks): Promise<Buffers>;
  /** Runs again, without output, to find the kernel or the copy that last wrote a byte. Null if none did. */
  writer(request: RunRequest, byte: WriterRequest, hooks?: RunHooks): Promise<LastWrite | null>;
  /** Runs again, under the request's seed, to follow the two threads of a race. Null if they never meet. */
  race(request: RunRequest, race: RaceRequest, hooks?: RunHooks): Promise<RaceOrder | null>;
  /** Opens a debugging session, which has a core of its own and so does not hold up the engine's other calls. */
  debug(request: RunRequest, hooks?: DebugHooks): Promise<Debugging>;
}
