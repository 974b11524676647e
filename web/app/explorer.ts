// Moves about in a finished run. Nothing was recorded: each warp, and each page of its steps, is a run of its own.
import { batch, signal } from "@preact/signals";
import type { LaunchReport, Progress, Report, RunRequest, WarpTrace } from "../../emu/js/index.ts";
import type { BufferChoice, RaceRequest, Timeline } from "../../emu/js/memory.ts";
import type { ViewName } from "../../teach/lesson/views.ts";
import { atWorst, worstSite } from "../views/access/choice.ts";
import type { WrittenFile } from "../views/pictures/images.ts";
import { raceOf } from "../views/RaceView.tsx";
import { confine, currentStep, type Position, type Snapshot, type SourceLine, visitsTo } from "../views/snapshot.ts";
import type { PageEngine } from "./engine/client.ts";

export const MEMORY_PARTS = ["Access", "Buffers", "Timeline"] as const;

/** What is on show, so that an example, a link or a lesson can open there. */
export interface Scene {
  view?: ViewName;
  position?: Partial<Position>;
  memoryPart?: (typeof MEMORY_PARTS)[number];
  buffers?: BufferChoice[];
}

const PAGE_STEPS = 128;
const START: Position = { launch: 0, block: 0, warp: 0, lane: 0, step: 0 };
const SPACE_OF_VIEW: Partial<Record<ViewName, "shared" | "global">> = { Banks: "shared", Memory: "global" };

export interface ExploredRun {
  request: RunRequest;
  report: Report;
  timeline?: Timeline;
  /** The images that it wrote. */
  films: WrittenFile[][];
  sources: Snapshot["sources"];
}

/** Chooses a step, once the warp's history is known. */
type Landing = (trace: WarpTrace) => Partial<Position>;

/** The step at which a view has the most to show. */
function highlightOf(view: ViewName): Landing {
  return (trace) => {
    const space = SPACE_OF_VIEW[view];
    const site = space && worstSite(trace, space);
    return site ? atWorst(site) : { step: trace.firstSplit ?? 0 };
  };
}

function lineIn(trace: WarpTrace, { file, line }: SourceLine): WarpTrace["lines"][number] | undefined {
  return trace.lines.find((other) => other.file === file && other.line === line);
}

export class Explorer {
  readonly view = signal<ViewName>("Threads");
  readonly memoryPart = signal<(typeof MEMORY_PARTS)[number]>("Access");
  readonly buffers = signal<BufferChoice[]>([]);
  /** The race that the view of that name plays. */
  readonly race = signal<RaceRequest | undefined>(undefined);
  readonly run = signal<ExploredRun | undefined>(undefined);
  /** Where the user has asked to be. The snapshot follows when its replay ends. */
  readonly position = signal(START);
  readonly snapshot = signal<Snapshot | undefined>(undefined);
  /** Set while a replay goes on. */
  readonly replaying = signal<{ progress?: Progress } | undefined>(undefined);
  /** Of a replay that a panel makes for itself. */
  readonly panelProgress = signal<Progress | undefined>(undefined);
  /** Why the position has no snapshot. */
  readonly problem = signal<string | undefined>(undefined);
  /** The source line that the editor and the PTX pick out. */
  readonly focus = signal<SourceLine | undefined>(undefined);
  /** The chart that the profile puts first, where a lesson is about it. */
  readonly profileLead = signal<"Roofline" | "Occupancy" | undefined>(undefined);
  /** The launch that the profile compares with. It outlasts runs. */
  readonly pinned = signal<LaunchReport | undefined>(undefined);

  readonly #engine: PageEngine;
  #trace?: WarpTrace;
  #stopper = new AbortController();
  #interrupter = new AbortController();
  #landing?: Landing;
  /** Until the user chooses a step, each view opens at its highlight. */
  #steeredBy?: "view" | "editor";

  constructor(engine: PageEngine) {
    this.#engine = engine;
  }

  /** Keeps the position, unless another kernel now stands there. */
  explore(run: ExploredRun | undefined): void {
    this.stop();
    this.#trace = undefined;
    const before = this.snapshot.value;
    const launches = run?.report.launches ?? [];
    batch(() => {
      this.run.value = run;
      this.race.value = run?.report.diagnostics.map(raceOf).find(Boolean);
      this.problem.value = undefined;
      if (!launches.length) this.snapshot.value = this.focus.value = undefined;
      else if (before && before.launch.kernel !== launches[before.position.launch]?.kernel)
        this.setScene({ memoryPart: this.memoryPart.value });
      if (this.#steeredBy === "editor") this.#steeredBy = undefined;
      this.#go({});
    });
  }

  get scene(): Scene {
    const { view, snapshot, memoryPart, buffers } = this;
    return {
      view: view.value,
      position: snapshot.value?.position,
      memoryPart: memoryPart.value,
      buffers: buffers.value,
    };
  }

  /** Takes effect with the next run. */
  setScene({ view = this.view.value, position = {}, memoryPart = "Access", buffers = [] }: Scene): void {
    this.view.value = view;
    this.memoryPart.value = memoryPart;
    this.buffers.value = buffers;
    this.position.value = { ...START, ...position };
    this.#steeredBy = position.step === undefined ? undefined : "view";
  }

  move = (change: Partial<Position>): void => {
    if (change.step !== undefined) this.#steeredBy = "view";
    this.#go(change);
  };

  show = (view: ViewName): void => {
    const snapshot = this.snapshot.value;
    const space = SPACE_OF_VIEW[view];
    const step = snapshot && currentStep(snapshot);
    const hasNothing = space && !step?.accesses.some(({ site }) => snapshot?.trace.sites[site].space === space);
    batch(() => {
      this.view.value = view;
      if (this.replaying.value) return;
      if (snapshot && (hasNothing || !this.#steeredBy)) this.#go({}, highlightOf(view));
    });
  };

  /** Goes to the nearest step on this line, if the warp runs it. */
  pickLine = (source: SourceLine): void => {
    const trace = this.#trace;
    const known = trace && lineIn(trace, source);
    batch(() => {
      if (known) {
        const distance = (step: number): number => Math.abs(step - this.position.value.step);
        const steps = trace.steps.flatMap(({ file, line }, offset) =>
          file === source.file && line === source.line ? [trace.firstStep + offset] : [],
        );
        this.#steeredBy ??= "editor";
        this.#go({ step: steps.sort((a, b) => distance(a) - distance(b))[0] ?? known.firstStep });
      }
      this.focus.value = source;
    });
  };

  /** Goes to a thread and, in its warp's history, to this line: for that visit, or else where it first makes a fault. */
  land(thread: Partial<Position>, source: SourceLine, visit?: number): void {
    this.#steeredBy = "view";
    this.#go(thread, (trace) => {
      const line = lineIn(trace, source);
      const step = visit === undefined ? undefined : visitsTo(trace, source, thread.lane ?? 0)[visit - 1];
      return line ? { step: step ?? line.faultStep ?? line.firstStep } : {};
    });
  }

  /** Waits for the replay in progress to end or, if `isImpatient`, to turn out long. */
  async settled(isImpatient = false): Promise<void> {
    let stop = (): void => {};
    await new Promise<void>((resolve) => {
      stop = this.replaying.subscribe((replay) => (!replay || (isImpatient && replay.progress)) && resolve());
    });
    stop();
  }

  /** Aborted by the next `stop`. */
  get interruption(): AbortSignal {
    return this.#interrupter.signal;
  }

  stop(): void {
    this.#interrupter.abort(new Error("The replay was stopped."));
    this.#interrupter = new AbortController();
    this.#stopper.abort();
    if (this.replaying.value) this.problem.value = "The replay was stopped.";
    this.replaying.value = undefined;
  }

  #go(change: Partial<Position>, landing?: Landing): void {
    const run = this.run.value;
    if (!run?.report.launches.length) return;
    let position = confine({ ...this.position.value, ...change }, run.report.launches);
    const trace = this.#trace;
    const isSameWarp =
      trace?.launch === position.launch && trace.block === position.block && trace.warp === position.warp;
    this.#landing =
      landing ?? (isSameWarp || this.#steeredBy ? undefined : (trace) => highlightOf(this.view.value)(trace));
    if (isSameWarp) {
      position = { ...position, ...this.#landing?.(trace) };
      position.step = Math.max(Math.min(position.step, trace.totalSteps - 1), 0);
      this.#landing = undefined;
    }
    const firstStep = position.step - (position.step % PAGE_STEPS);
    this.#stopper.abort();
    batch(() => {
      this.position.value = position;
      this.problem.value = undefined;
      if (isSameWarp && trace.firstStep === firstStep)
        this.#publish({ position, trace, launch: run.report.launches[position.launch], sources: run.sources });
      else void this.#fetch(run, position, firstStep);
    });
  }

  #publish(snapshot: Snapshot): void {
    const step = currentStep(snapshot);
    this.replaying.value = undefined;
    this.snapshot.value = snapshot;
    this.focus.value = step?.file ? { file: step.file, line: step.line } : undefined;
  }

  async #fetch({ request }: ExploredRun, { launch, block, warp }: Position, firstStep: number): Promise<void> {
    this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    this.replaying.value = {};
    try {
      const trace = await this.#engine.execute(
        (api) => api.trace(request, { launch, block, warp, firstStep, stepCount: PAGE_STEPS }),
        signal,
        ({ progress }) => {
          if (progress && !signal.aborted) this.replaying.value = { progress };
        },
      );
      if (!trace) throw new Error("This block never ran: the launch ended before its turn.");
      this.#trace = trace;
      this.#go({}, this.#landing);
    } catch (error) {
      if (signal.aborted) return;
      this.replaying.value = undefined;
      this.problem.value = (error as Error).message;
    }
  }
}
