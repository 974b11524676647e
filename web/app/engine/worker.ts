// The worker in which programs compile and run, so that none can freeze the page.
import { expose, transfer } from "comlink";
import { createEngine } from "../../../emu/js/browser.ts";
import type {
  Engine,
  InputFile,
  Program,
  Progress,
  RunHooks,
  RunRequest,
  RunResult,
  Stream,
  TraceRequest,
} from "../../../emu/js/index.ts";
import type { BuffersRequest, RaceRequest, WriterRequest } from "../../../emu/js/memory.ts";
import type { Assignment } from "../../../teach/check/types.ts";
import { isImage, type WrittenFile } from "../../views/pictures/images.ts";
import { type Action, DebugService, type Settings } from "../debugger/service.ts";
import { joinOutput, NO_OUTPUT, type Output } from "./output.ts";

/** Sent while a call goes on, and once more before its result. */
export interface News {
  progress?: Progress;
  output: Output;
  /** The latest image that the program has written. */
  frame?: WrittenFile;
}

const engine = createEngine(new URL("core.wasm", import.meta.url), new URL("helper.js", import.meta.url));
const debugService = new DebugService();
let stopper = new AbortController();

async function watched<T>(call: (engine: Engine, hooks: RunHooks) => Promise<T>): Promise<T> {
  stopper = new AbortController();
  const { signal } = stopper;
  const decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  let output = NO_OUTPUT;
  let frame: WrittenFile | undefined;
  function onFile(name: string, content: Uint8Array): void {
    if (isImage({ name, content })) frame = { name, content };
  }
  function onOutput(stream: Stream, bytes: Uint8Array): void {
    output = joinOutput(output, {
      pieces: [{ stream, text: decoders[stream].decode(bytes, { stream: true }) }],
      dropped: 0,
    });
  }
  function onProgress(progress?: Progress): void {
    postMessage({ news: { progress, output, frame } satisfies News });
    output = NO_OUTPUT;
    frame = undefined;
  }
  try {
    return await call(await engine, { onOutput, onFile, onProgress, signal });
  } finally {
    onProgress();
  }
}

/** Files can be large, so they move to the page and are not copied. */
async function run(request: RunRequest): Promise<RunResult> {
  const result = await watched((engine, hooks) => engine.run({ threads: "auto", ...request }, hooks));
  return transfer(
    result,
    result.files.map(({ content }) => content.buffer),
  );
}

const api = {
  check: async (program: Program) => (await engine).check(program),
  ptx: async (program: Program) => (await engine).ptx(program),
  run,
  trace: (request: RunRequest, warp: TraceRequest) => watched((engine, hooks) => engine.trace(request, warp, hooks)),
  survey: (request: RunRequest, launch: number) => watched((engine, hooks) => engine.survey(request, launch, hooks)),
  buffers: (request: RunRequest, wanted: BuffersRequest) =>
    watched((engine, hooks) => engine.buffers(request, wanted, hooks)),
  race: (request: RunRequest, race: RaceRequest) => watched((engine, hooks) => engine.race(request, race, hooks)),
  writer: (request: RunRequest, byte: WriterRequest) => watched((engine, hooks) => engine.writer(request, byte, hooks)),
  judge: (assignment: Assignment, files: InputFile[]) =>
    watched(async (engine, { signal }) => {
      const { checkSubmission } = await import("../../../teach/check/check.ts").catch(() => {
        throw new Error("The checker could not be loaded. Check the connection, and reload the page.");
      });
      return checkSubmission(engine, assignment, files, { signal });
    }),
  holdsDebugger: (id: number) => debugService.holds(id),
  openDebugger: async (id: number, request: RunRequest) => debugService.open(await engine, id, request),
  debug: (action: Action, settings: Settings) => watched((_, hooks) => debugService.perform(action, settings, hooks)),
  debugBookmark: (id: number) => watched((_, hooks) => debugService.bookmark(id, hooks)),
  stop: () => stopper.abort(),
};

export type WorkerApi = typeof api;
expose(api);
