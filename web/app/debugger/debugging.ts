// The debugger's state in the page. It takes the shared position from the explorer when its view opens, hands it back
// when the view closes, and carries it over to the next run.
import { batch, type ReadonlySignal, signal } from "@preact/signals";
import type { Bookmark, Cause, Company, Motion, Progress, Subject } from "../../../emu/js/index.ts";
import { WARP_SIZE } from "../../../emu/js/shapes.ts";
import { confine, currentStep, type Position, visitsTo } from "../../views/snapshot.ts";
import type { Call, PageEngine } from "../engine/client.ts";
import type { ExploredRun, Explorer } from "../explorer.ts";
import { linesOf, type Project } from "../project.ts";
import type { Action, BufferElement, LineBreakpoint, Sight } from "./service.ts";
import { followLine } from "./text.ts";

/** One worker serves all the page's playgrounds, so each session in it has a number. */
let sessions = 0;

export class Debugging {
  readonly sight = signal<Sight | undefined>(undefined);
  readonly breakpoints = signal<readonly LineBreakpoint[]>([]);
  readonly expressions = signal<readonly string[]>([]);
  readonly causes = signal<readonly Cause[]>([]);
  readonly stride = signal<Motion>("step");
  readonly company = signal<Company>("warp");
  readonly waiting = signal(0);
  readonly progress = signal<Progress | undefined>(undefined);
  readonly failure = signal<string | undefined>(undefined);

  readonly #engine: PageEngine;
  readonly #explorer: Explorer;
  #open?: { id: number; run: ExploredRun };
  #stopper = new AbortController();
  /** Where the explorer was when it last agreed with the debugger. */
  #agreed?: string;
  #element?: BufferElement;
  /** The session that `sight` comes from. */
  #seenIn?: number;

  constructor(engine: PageEngine, explorer: Explorer, project: ReadonlySignal<Project>) {
    this.#engine = engine;
    this.#explorer = explorer;
    let before = project.peek();
    project.subscribe((after) => {
      const isRenamed = before.files.length === 1 && after.files.length === 1;
      this.breakpoints.value = this.breakpoints.peek().map((each) => {
        const file = isRenamed ? after.files[0].name : each.file;
        return { ...each, file, line: followLine(linesOf(before, each.file), linesOf(after, file), each.line) };
      });
      before = after;
    });
  }

  /** The debugger's thread, as the position bar shows it. */
  get position(): Position {
    const stop = this.sight.value?.stop;
    const launches = this.#explorer.run.value?.report.launches ?? [];
    if (!stop?.launch || !launches.length) return this.#explorer.position.value;
    const { launch, block, rank } = stop.thread;
    // Just after a new run, the stop is still that of the old one.
    return confine({ launch, block, warp: Math.floor(rank / WARP_SIZE), lane: rank % WARP_SIZE, step: 0 }, launches);
  }

  forget(): void {
    this.#stopper.abort();
    this.#open = this.#agreed = this.sight.value = undefined;
    this.breakpoints.value = this.expressions.value = this.causes.value = [];
  }

  /** The view has opened, or there is a new run. */
  async enter(run: ExploredRun, isOpening: boolean): Promise<void> {
    // A lesson or a link may have sent the explorer to a line, which it knows only after a replay.
    if (!this.#open && this.#explorer.replaying.value) {
      this.waiting.value++;
      await this.#explorer.settled();
      this.waiting.value--;
      if (this.#open || this.#explorer.run.value !== run || this.#explorer.view.value !== "Debugger") return;
    }
    const old = this.#open;
    const followsExplorer = !old || (isOpening && this.#agreed !== this.#explorerPlace());
    const isNew = old?.run !== run;
    if (followsExplorer) this.sight.value = undefined;
    let bookmark = followsExplorer ? this.#explorerBookmark() : undefined;
    if (isNew) {
      this.#open = { id: ++sessions, run };
      this.causes.value = [];
      const kept = old && !followsExplorer ? await this.#call((api) => api.debugBookmark(old.id)) : undefined;
      if (old && kept?.file && kept.line) {
        const file = run.sources.has(kept.file) ? kept.file : run.request.files[0].name;
        const line = followLine(old.run.sources.get(kept.file) ?? [], run.sources.get(file) ?? [], kept.line);
        bookmark = { ...kept, file, line };
      }
    }
    const element = this.#element;
    this.#element = undefined;
    if (element) await this.perform({ is: "element", element });
    else await this.perform(bookmark ? { is: "bookmark", bookmark } : { is: isNew ? "start" : "look" });
  }

  async leave(): Promise<void> {
    const open = this.#open;
    const stop = this.sight.value?.stop;
    const explorer = this.#explorer;
    this.#stopper.abort();
    this.#agreed = this.#explorerPlace();
    const here = stop?.launch && stop.frames.at(0);
    if (!open || open.run !== explorer.run.value || !here) return;
    const { step: _, ...thread } = this.position;
    // The visit takes a replay to count, and the other view should not show another thread meanwhile.
    explorer.land(thread, here);
    const asked = explorer.position.value;
    const bookmark = await this.#call((api) => api.debugBookmark(open.id));
    const { launch, block, warp, lane } = explorer.position.value;
    if ([launch, block, warp, lane].join() !== [asked.launch, asked.block, asked.warp, asked.lane].join()) return;
    explorer.land(thread, here, bookmark?.visit);
    this.#agreed = this.#explorerPlace();
  }

  /** Takes effect when the view opens. */
  askAbout(element: BufferElement): void {
    this.#element = element;
  }

  move = (motion: Motion, backwards = false): Promise<void> =>
    this.perform({ is: "move", motion, backwards, company: this.company.value });

  /** A later call overtakes an earlier one, as when a slider is dragged. */
  jump(action: Action): Promise<void> {
    this.#stopper.abort();
    return this.perform(action);
  }

  moveTo = (change: Partial<Position>): void => {
    const launches = this.#open?.run.report.launches ?? [];
    const { launch, block, warp, lane } = confine({ ...this.position, ...change }, launches);
    void this.jump({ is: "focus", thread: { launch, block, rank: warp * WARP_SIZE + lane } });
  };

  /** With `after`, the answer goes on from that many of the causes on show. */
  why(about: string | Subject, lane?: number, after = 0): Promise<void> {
    return this.perform({ is: "why", about, lane }, this.causes.value.slice(0, after));
  }

  toggleBreakpoint(file: string, line: number): void {
    const others = this.breakpoints.value.filter((each) => each.file !== file || each.line !== line);
    this.setBreakpoints(others.length < this.breakpoints.value.length ? others : [...others, { file, line }]);
  }

  setBreakpoints(breakpoints: readonly LineBreakpoint[]): void {
    this.breakpoints.value = breakpoints;
    void this.perform({ is: "look" });
  }

  setExpressions(expressions: readonly string[]): void {
    this.expressions.value = [...new Set(expressions)];
    void this.perform({ is: "look" });
  }

  /** Stops a long replay. One that was running forwards stays where it has got to. */
  halt = (): void => {
    if (this.waiting.value) void this.jump({ is: "look" });
  };

  async perform(action: Action, earlierCauses: readonly Cause[] = []): Promise<void> {
    const open = this.#open;
    if (!open || open.run !== this.#explorer.run.value) return;
    const settings = { breakpoints: this.breakpoints.value, expressions: this.expressions.value };
    const sight = await this.#call(async (api) => {
      if (!(await api.holdsDebugger(open.id))) {
        await api.openDebugger(open.id, open.run.request);
        const stop = this.#seenIn === open.id ? this.sight.peek()?.stop : undefined;
        if (stop?.frames.length)
          await api.debug({ is: "moment", moment: stop.moment, rank: stop.thread.rank }, settings);
      }
      return api.debug(action, settings);
    });
    if (!sight) return;
    this.#seenIn = open.id;
    batch(() => {
      this.sight.value = sight;
      if (sight.causes) this.causes.value = [...earlierCauses, ...sight.causes];
    });
  }

  async #call<T>(call: Call<T>): Promise<T | undefined> {
    if (this.#stopper.signal.aborted) this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    this.waiting.value++;
    this.failure.value = undefined;
    try {
      return await this.#engine.execute(call, signal, ({ progress }) => {
        this.progress.value = progress;
      });
    } catch (error) {
      if (!signal.aborted) this.failure.value = (error as Error).message;
    } finally {
      // The caller shows the answer first.
      setTimeout(() => this.waiting.value--);
      this.progress.value = undefined;
    }
  }

  #explorerPlace(): string {
    return JSON.stringify(this.#explorer.position.value);
  }

  #explorerBookmark(): Bookmark | undefined {
    const { snapshot, position, run } = this.#explorer;
    if (!run.value?.report.launches.length) return undefined;
    const { launch, block, warp, lane, step } = position.value;
    const thread = { launch, block, rank: warp * WARP_SIZE + lane };
    const here = snapshot.value && currentStep(snapshot.value);
    if (!snapshot.value || !here?.file) return { thread };
    const visits = visitsTo(snapshot.value.trace, { file: here.file, line: here.line }, lane);
    return {
      thread,
      file: here.file,
      line: here.line,
      visit: Math.max(visits.filter((each) => each <= step).length, 1),
    };
  }
}
