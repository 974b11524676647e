// The Engine of types.ts: it takes calls one at a time, and replaces a core that has crashed or grown large.
import { Compilation, programKey } from "./compilation.ts";
import { Core, type World } from "./core.ts";
import { Crew, type Workers } from "./crew.ts";
import type { Debugging } from "./debug/open.ts";
import type { DebugHooks } from "./debug/types.ts";
import { diagnoseCrash, RequestError, statusOf, withNoMain } from "./errors.ts";
import { inputFrom, RequestFiles } from "./files.ts";
import { checkLaunch } from "./launch.ts";
import type { Buffers, BuffersRequest, LastWrite, RaceOrder, RaceRequest, WriterRequest } from "./memory.ts";
import { findWriter, followBuffers, followRace, followWarp, type Replay, surveyGrid } from "./replays.ts";
import { Run } from "./run.ts";
import { Speculation } from "./speculation.ts";
import type { GridSurvey, TraceRequest, WarpTrace } from "./trace.ts";
import type {
  CheckResult,
  Diagnostic,
  Engine,
  FileSystem,
  Program,
  PtxResult,
  Report,
  RunHooks,
  RunRequest,
  RunResult,
} from "./types.ts";

// WebAssembly memory never shrinks, so the way to give it back is to drop the core.
const LARGEST_IDLE_MEMORY = 256 << 20;

/** A signal has ended a run between two slices, which leaves the core sound. */
class Stopped {
  constructor(readonly reason: unknown) {}
}

export class CoreEngine implements Engine {
  readonly #newCore: () => Core;
  readonly #largestIdleMemory: number;
  readonly #workers?: Workers;
  #core?: Core;
  #crew?: Crew;
  #last?: { key?: string; compilation: Compilation };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    module: WebAssembly.Module,
    hasFusedMultiplyAdd: () => boolean,
    { workers, largestIdleMemory = LARGEST_IDLE_MEMORY }: { workers?: Workers; largestIdleMemory?: number } = {},
  ) {
    this.#workers = workers;
    this.#largestIdleMemory = largestIdleMemory;
    let fused: boolean | undefined;
    this.#newCore = () => new Core(module, () => (fused ??= hasFusedMultiplyAdd()));
  }

  check(program: Program, fileSystem?: FileSystem): Promise<CheckResult> {
    return this.#call(
      async () => structuredClone(this.#compile(program, fileSystem).result),
      (crash) => ({ diagnostics: [crash], hasMain: false, kernels: [] }),
    );
  }

  ptx(program: Program, fileSystem?: FileSystem): Promise<PtxResult> {
    return this.#call(
      async () => this.#compile(program, fileSystem).ptx(),
      (crash) => ({ diagnostics: [crash], text: "", lines: [] }),
    );
  }

  async run(request: RunRequest, hooks: RunHooks = {}): Promise<RunResult> {
    const world = { ...worldOf(request, hooks), onOutput: hooks.onOutput };
    const files = world.fileSystem;
    files.onWrite = hooks.onFile;
    const runOnOneCore = (world: World): Promise<RunResult> =>
      this.#call(
        () => this.#run(request, hooks, world, files),
        (crash) => unrun([crash], 0),
      );
    if (!this.#workers || (request.threads ?? 1) === 1) return runOnOneCore(world);

    const speculation = new Speculation(world, this.#workers, request.threads);
    const result = await this.#call(
      async () => {
        this.#core ??= this.#newCore();
        this.#crew ??= new Crew(this.#core, speculation.workers);
        await speculation.engage(this.#crew);
        const result = await this.#run(request, hooks, speculation.world, files, speculation);
        return speculation.isAbandoned ? undefined : result;
      },
      (crash) => (speculation.mayExplainCrash ? undefined : unrun([crash], 0)),
    );
    if (result) return result;
    const lostMs = speculation.rewind();
    const again = await runOnOneCore(speculation.world);
    again.report.wall.kernelMs += lostMs;
    return again;
  }

  async #run(
    request: RunRequest,
    hooks: RunHooks,
    world: World,
    files: RequestFiles,
    speculation?: Speculation,
  ): Promise<RunResult> {
    const start = performance.now();
    const compilation = this.#compile({ ...request, partial: false }, hooks.fileSystem);
    const compileMs = performance.now() - start;
    const refusal = refusalToRun(compilation, request);
    if (refusal) return unrun(refusal, compileMs);

    function collect(run: Run): RunResult {
      if (run.isAbandoned) return unrun([], compileMs);
      const { launch } = request;
      const buffers = launch ? run.buffers(checkLaunch(launch, compilation.result.kernels), launch) : [];
      const report = run.report(compileMs);
      return {
        report,
        buffers,
        files: files.written(),
        timeline: run.timeline(),
        launchNs: run.launchNs(report),
        trial: run.trial(),
        planned: request.planning && run.planned(),
        helpedBlocks: speculation && run.helpedBlocks,
      };
    }
    return execute(compilation, request, world, hooks, (run) => () => collect(run), speculation);
  }

  trace(request: RunRequest, warp: TraceRequest, hooks?: RunHooks): Promise<WarpTrace | null> {
    return this.#replay(request, followWarp(warp), hooks);
  }

  survey(request: RunRequest, launch: number, hooks?: RunHooks): Promise<GridSurvey | null> {
    return this.#replay(request, surveyGrid(launch), hooks);
  }

  async buffers(request: RunRequest, wanted: BuffersRequest, hooks?: RunHooks): Promise<Buffers> {
    return (await this.#replay(request, followBuffers(wanted), hooks)) ?? { list: [], shown: [] };
  }

  race(request: RunRequest, race: RaceRequest, hooks?: RunHooks): Promise<RaceOrder | null> {
    return this.#replay(request, followRace(race), hooks, hooks?.onOutput);
  }

  writer(request: RunRequest, byte: WriterRequest, hooks?: RunHooks): Promise<LastWrite | null> {
    return this.#replay(request, findWriter(byte), hooks);
  }

  async debug(request: RunRequest, hooks: DebugHooks = {}): Promise<Debugging> {
    const { openDebugger } = await import("./debug/open.ts");
    const core = this.#newCore();
    try {
      core.world = { fileSystem: new RequestFiles(request.files, [], hooks.fileSystem) };
      const compilation = new Compilation(core, { ...request, partial: false }, true);
      const refusal = refusalToRun(compilation, request);
      if (refusal) return { diagnostics: refusal };
      return openDebugger(compilation, request, worldOf(request, hooks), hooks);
    } catch (error) {
      const crash = diagnoseCrash(error);
      if (!crash) throw error;
      return { diagnostics: [crash] };
    }
  }

  /** Null if the program cannot run. */
  #replay<T>(
    request: RunRequest,
    replay: Replay<T>,
    hooks: RunHooks = {},
    onOutput?: World["onOutput"],
  ): Promise<T | null> {
    return this.#call(
      async () => {
        const compilation = this.#compile({ ...request, partial: false }, hooks.fileSystem);
        if (refusalToRun(compilation, request)) return null;
        return execute(compilation, request, { ...worldOf(request, hooks), onOutput }, hooks, replay);
      },
      (crash) => {
        throw new Error(crash.message);
      },
    );
  }

  #compile(program: Program, outside?: FileSystem): Compilation {
    // Files outside the request may have changed since the last call.
    const key = outside ? undefined : programKey(program);
    if (key !== undefined && key === this.#last?.key) return this.#last.compilation;
    this.#last?.compilation.destroy();
    this.#last = undefined;
    this.#core ??= this.#newCore();
    this.#core.world = { fileSystem: new RequestFiles(program.files, [], outside) };
    this.#last = { key, compilation: new Compilation(this.#core, program) };
    return this.#last.compilation;
  }

  #call<T>(work: () => Promise<T>, afterCrash: (crash: Diagnostic) => T): Promise<T> {
    const result = this.#queue.then(async () => {
      let keepCore = false;
      try {
        const value = await work();
        keepCore = (this.#core?.memory.buffer.byteLength ?? 0) <= this.#largestIdleMemory;
        return value;
      } catch (error) {
        // Any other exception may have cut through the core in the middle of a change.
        keepCore = error instanceof RequestError || error instanceof Stopped;
        if (error instanceof Stopped) throw error.reason;
        const crash = diagnoseCrash(error);
        if (crash) return afterCrash(crash);
        throw error;
      } finally {
        if (!keepCore || this.#crew?.hasFailed) {
          this.#crew?.dismiss();
          this.#core = this.#crew = this.#last = undefined;
        }
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }
}

function worldOf({ data = [], input }: RunRequest, hooks: RunHooks): World & { fileSystem: RequestFiles } {
  return { fileSystem: new RequestFiles([], data, hooks.fileSystem), readInput: hooks.readInput ?? inputFrom(input) };
}

function refusalToRun({ result }: Compilation, { launch }: RunRequest): Diagnostic[] | undefined {
  const diagnostics = launch || result.hasMain ? result.diagnostics : withNoMain(result.diagnostics);
  return statusOf(diagnostics) === "ok" ? undefined : structuredClone(diagnostics);
}

async function execute<T>(
  compilation: Compilation,
  request: RunRequest,
  world: World,
  hooks: RunHooks,
  watch: Replay<T>,
  speculation?: Speculation,
): Promise<T> {
  if (request.launch) checkLaunch(request.launch, compilation.result.kernels);
  if (hooks.signal?.aborted) throw new Stopped(hooks.signal.reason);
  compilation.core.world = world;
  const run = new Run(compilation, request);
  const collect = watch(run);
  run.start();
  await (speculation ? speculation.finish(run, hooks) : run.finish(hooks));
  const result = hooks.signal?.aborted ? new Stopped(hooks.signal.reason) : collect();
  run.destroy();
  if (result instanceof Stopped) throw result;
  return result;
}

/** The result of a program that never ran, or whose run was lost. */
function unrun(diagnostics: Diagnostic[], compileMs: number): RunResult {
  const report: Report = {
    version: 1,
    status: statusOf(diagnostics),
    exitCode: 0,
    diagnostics,
    launches: [],
    instructions: { host: 0, warp: 0 },
    wall: { compileMs, hostMs: 0, kernelMs: 0 },
  };
  return { report, buffers: [], files: [] };
}
