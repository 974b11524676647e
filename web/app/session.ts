// One playground's state: a project, what the compiler says of it, and its last run. It knows nothing of the page
// around it, of storage or of the address bar.
import { batch, computed, type Signal, signal } from "@preact/signals";
import type {
  CheckResult,
  Diagnostic,
  InputFile,
  Progress,
  PtxResult,
  RunRequest,
  RunResult,
} from "../../emu/js/index.ts";
import { type Outlook, Pace } from "../../emu/js/pace.ts";
import type { ViewName } from "../../teach/lesson/views.ts";
import type { Reveal } from "../editor/Editor.tsx";
import { filmsIn, type WrittenFile } from "../views/pictures/images.ts";
import type { SourceLine } from "../views/snapshot.ts";
import { Debugging } from "./debugger/debugging.ts";
import type { PageEngine } from "./engine/client.ts";
import { joinOutput, NO_OUTPUT } from "./engine/output.ts";
import { Explorer, type Scene } from "./explorer.ts";
import { planLaunch } from "./launch.ts";
import { argumentsOf, linesOf, type Project, programOf } from "./project.ts";

/** The program's own bytes. */
export const MEMORY_BUDGET_MIB = 256;
/** With the checks' shadows a run may take this many times its budget, which a 4 GB laptop has. */
const MOST_BUDGETS = 6;
const CHECK_DELAY_MS = 250;

export type RunState =
  | { is: "new" }
  | { is: "running"; project: Project; progress?: Progress; outlook?: Outlook }
  | { is: "stopped"; project: Project; progress?: Progress; outlook?: Outlook }
  | { is: "failed"; reason: string }
  | { is: "finished"; project: Project; result: RunResult };

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

export class Session {
  readonly engine: PageEngine;
  readonly explorer: Explorer;
  readonly debugging: Debugging;
  readonly project: Signal<Project>;
  /** Counts the projects opened, each of which starts a new history of edits. */
  readonly opened = signal(0);
  /** Files for the program to read. They may be large, so drafts and links leave them out. */
  readonly data = signal<InputFile[]>([]);
  readonly memoryBudgetMib = signal(MEMORY_BUDGET_MIB);
  /** Standard input for a project that has none, since it is not text. */
  readonly inputBytes = signal<Uint8Array | undefined>(undefined);
  /** The files that cannot be edited. */
  readonly locked = signal<readonly string[]>([]);
  readonly runsOnEdit = signal(false);

  readonly fileName = signal("");
  readonly reveal = signal<Reveal | undefined>(undefined);
  readonly checked = signal<{ project: Project; result: CheckResult } | undefined>(undefined);
  /** The last program that compiled, so that the launch form outlasts a half-typed line. */
  readonly compiled = signal<CheckResult | undefined>(undefined);
  readonly ptx = signal<PtxResult | undefined>(undefined);
  readonly state = signal<RunState>({ is: "new" });
  readonly output = signal(NO_OUTPUT);
  /** The latest image of a run that is going on, or was stopped. */
  readonly frame = signal<WrittenFile | undefined>(undefined);

  readonly file = computed(() => {
    const { files } = this.project.value;
    return files.find(({ name }) => name === this.fileName.value) ?? files[0];
  });

  /** The last run, unless the project has changed since. */
  readonly freshResult = computed(() => {
    const state = this.state.value;
    return state.is === "finished" && state.project === this.project.value ? state.result : undefined;
  });

  /** What a run that is going on, or was stopped, has found. Undefined if that is no error. */
  readonly foundSoFar = computed(() => {
    const state = this.state.value;
    const found = state.is === "running" || state.is === "stopped" ? state.progress?.diagnostics : undefined;
    return found && hasErrors(found) ? found : undefined;
  });

  /** Undefined while the text is ahead of the compiler. */
  readonly diagnostics = computed(() => {
    const [state, checked, project] = [this.state.value, this.checked.value, this.project.value];
    return (
      this.freshResult.value?.report.diagnostics ??
      (state.is === "stopped" && state.project === project ? this.foundSoFar.value : undefined) ??
      (checked?.project === project ? checked.result.diagnostics : undefined)
    );
  });

  /** Of whichever replay has gone on long enough to have any. */
  readonly replayProgress = computed(() => {
    const { replaying, panelProgress } = this.explorer;
    return replaying.value?.progress ?? this.debugging.progress.value ?? panelProgress.value;
  });

  readonly launchPlan = computed(() => this.compiled.value && planLaunch(this.project.value, this.compiled.value));

  #checker = new AbortController();
  #runner = new AbortController();
  #checkTimer?: ReturnType<typeof setTimeout>;

  constructor(engine: PageEngine, project: Project) {
    this.engine = engine;
    this.explorer = new Explorer(engine);
    this.project = signal(project);
    this.debugging = new Debugging(engine, this.explorer, this.project);
  }

  /** Replaces the project and forgets its run. Call `run` or `check` next. */
  open(project: Project, scene: Scene = {}): void {
    this.stop();
    this.#cancelCheck();
    batch(() => {
      this.project.value = project;
      this.opened.value++;
      this.debugging.forget();
      this.fileName.value = "";
      this.frame.value = this.reveal.value = this.checked.value = this.compiled.value = this.ptx.value = undefined;
      this.state.value = { is: "new" };
      this.output.value = NO_OUTPUT;
      this.explorer.explore(undefined);
      this.explorer.setScene(scene);
    });
  }

  edit(change: Partial<Project>): void {
    this.project.value = { ...this.project.value, ...change };
    const state = this.state.peek();
    if (state.is === "stopped") this.state.value = { ...state, outlook: undefined };
    this.#cancelCheck();
    this.#checkTimer = setTimeout(async () => {
      if ((await this.check()) && this.runsOnEdit.value) await this.run();
    }, CHECK_DELAY_MS);
  }

  /** Compiles without running. True if there was no error. */
  async check(): Promise<boolean> {
    this.#cancelCheck();
    const { signal } = this.#checker;
    const project = this.project.value;
    try {
      const result = await this.engine.compile((api) => api.check(programOf(project)), signal);
      this.#takeCheck(project, result);
      if (this.explorer.view.value === "PTX") await this.#listPtx(signal);
      return !hasErrors(result.diagnostics);
    } catch (error) {
      if (!signal.aborted && this.state.value.is !== "running")
        this.state.value = { is: "failed", reason: (error as Error).message };
      return false;
    }
  }

  show = (view: ViewName): void => {
    this.explorer.show(view);
    if (view === "PTX") void this.check();
  };

  run = async (): Promise<void> => {
    this.stop();
    this.#cancelCheck();
    this.#runner = new AbortController();
    const { signal } = this.#runner;
    const project = this.project.value;
    batch(() => {
      this.state.value = { is: "running", project };
      this.output.value = NO_OUTPUT;
    });
    try {
      const checked = await this.engine.execute((api) => api.check(programOf(project)), signal);
      this.#takeCheck(project, checked);
      const request = this.#request(project, checked);
      const pace = new Pace();
      const result = await this.engine.execute(
        (api) => api.run(request),
        signal,
        ({ progress, output, frame }) => {
          if (signal.aborted) return;
          if (output.pieces.length) this.output.value = joinOutput(this.output.value, output);
          if (frame) this.frame.value = frame;
          if (progress) this.state.value = { is: "running", project, progress, outlook: pace.note(progress) };
        },
      );
      batch(() => {
        this.frame.value = undefined;
        this.state.value = { is: "finished", project, result };
        this.explorer.explore({
          request: { ...request, launchNs: result.launchNs },
          report: result.report,
          timeline: result.timeline,
          films: filmsIn(result.files),
          sources: new Map(project.files.map(({ name }) => [name, linesOf(project, name)])),
        });
      });
      if (this.explorer.view.value === "PTX") await this.#listPtx(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.state.value = { is: "failed", reason: (error as Error).message };
      this.explorer.explore(undefined);
    }
  };

  stop = (): void => {
    this.#runner.abort();
    this.explorer.stop();
    this.debugging.halt();
    if (this.state.value.is !== "running") return;
    this.state.value = { ...this.state.value, is: "stopped" };
    this.explorer.explore(undefined);
  };

  /** Picks out a line, in the editor and in the views. */
  showLine = (source: SourceLine): void => {
    this.explorer.pickLine(source);
    this.goTo(source.file, { line: source.line });
  };

  /** Opens the file at this place. */
  goTo(file: string, reveal?: Reveal): void {
    if (!this.project.value.files.some(({ name }) => name === file)) return;
    batch(() => {
      this.fileName.value = file;
      this.reveal.value = reveal;
    });
  }

  #request(project: Project, checked: CheckResult): RunRequest {
    return {
      ...programOf(project),
      args: argumentsOf(project),
      input: project.input ?? this.inputBytes.value,
      seed: project.seed,
      data: this.data.value,
      launch: hasErrors(checked.diagnostics) ? undefined : planLaunch(project, checked)?.launch,
      timeline: true,
      maxMemory: this.memoryBudgetMib.value * 2 ** 20,
      maxTotalMemory: MOST_BUDGETS * this.memoryBudgetMib.value * 2 ** 20,
    };
  }

  #cancelCheck(): void {
    clearTimeout(this.#checkTimer);
    this.#checker.abort();
    this.#checker = new AbortController();
  }

  #takeCheck(project: Project, result: CheckResult): void {
    if (project !== this.project.value) return;
    batch(() => {
      this.checked.value = { project, result };
      if (!hasErrors(result.diagnostics)) this.compiled.value = result;
    });
  }

  async #listPtx(signal: AbortSignal): Promise<void> {
    const project = this.project.value;
    const ptx = await this.engine.compile((api) => api.ptx(programOf(project)), signal);
    if (project === this.project.value) this.ptx.value = ptx;
  }
}
