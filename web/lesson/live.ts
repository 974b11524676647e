// One live program: it opens where the author chose, follows its sliders, and reads figures off each run.
import { computed, signal } from "@preact/signals";
import { type Figure, FigureError, type Observed, type Reading, readFigure } from "../../teach/lesson/figures.ts";
import type { LivePart } from "../../teach/lesson/parts.ts";
import {
  findLine,
  launchThatRuns,
  type MacroValue,
  macroValue,
  type TextFile,
  withMacros,
} from "../../teach/lesson/program.ts";
import { type LessonView, tabsOf } from "../../teach/lesson/views.ts";
import type { Scene } from "../app/explorer.ts";
import type { Session } from "../app/session.ts";
import { fetched, type Stage } from "./stage.ts";

/** Opens the first of these views, and each tab at the first of its parts that is named. */
export function openViews({ explorer }: Session, views: readonly LessonView[], position?: Scene["position"]): void {
  const memory = views.find((view) => view === "Memory" || view === "Buffers" || view === "Timeline");
  const profile = views.find((view) => view === "Profile" || view === "Roofline" || view === "Occupancy");
  explorer.setScene({ view: tabsOf(views)[0], memoryPart: memory === "Memory" ? "Access" : memory, position });
  explorer.profileLead.value = profile === "Profile" ? undefined : profile;
}

export function reading(figure: Figure, run: Observed | undefined): Reading | undefined {
  try {
    return run && readFigure(figure, run);
  } catch (error) {
    if (error instanceof FigureError) return undefined;
    throw error;
  }
}

export class Live {
  readonly part: LivePart;
  readonly session: Session;
  /** The last run that ended. */
  readonly observed = signal<Observed | undefined>(undefined);
  /** Each slider's macro, as the text now defines it. */
  readonly macros = computed(() =>
    this.part.sliders.map(({ macro }) => macroValue(this.session.project.value.files, macro)),
  );

  #data?: Promise<void>;
  #mustLand = true;
  #running?: Promise<void>;
  #isBehind = false;

  constructor(stage: Stage, part: LivePart) {
    this.part = part;
    this.session = stage.createSession(part.project);
    const { line: _, ...position } = part.at;
    openViews(this.session, part.views, position);
    this.#data = part.data.length ? this.#fetchData() : undefined;
    this.session.explorer.run.subscribe((run) => run && queueMicrotask(() => this.#afterRun()));
  }

  /** The files with each slider back where it started. */
  withoutSliding = (files: TextFile[]): TextFile[] =>
    withMacros(
      files,
      Object.fromEntries(
        this.part.sliders.map(({ macro }) => [macro, macroValue(this.part.project.files, macro) ?? ""]),
      ),
    );

  slide(macro: string, value: MacroValue): void {
    this.session.edit({ files: withMacros(this.session.project.value.files, { [macro]: value }) });
    void this.run();
  }

  /** While a slider is dragged, one run ends before the next begins, so that the picture keeps moving. */
  run(): Promise<void> {
    this.#isBehind = true;
    const state = this.session.state.value;
    if (state.is === "running" && state.progress) this.session.stop();
    this.#running ??= this.#catchUp().finally(() => {
      this.#running = undefined;
    });
    return this.#running;
  }

  async #catchUp(): Promise<void> {
    await this.#data;
    while (this.#isBehind) {
      this.#isBehind = false;
      this.#mustLand = true;
      await this.session.run();
      await this.session.explorer.settled(true);
    }
  }

  async #fetchData(): Promise<void> {
    try {
      this.session.data.value = await Promise.all(
        this.part.data.map(async ({ name, url }) => ({
          name,
          content: new Uint8Array(await (await fetched(url)).arrayBuffer()),
        })),
      );
    } catch (error) {
      this.session.state.value = { is: "failed", reason: (error as Error).message };
    }
  }

  #afterRun(): void {
    const { state, output, explorer } = this.session;
    if (state.value.is !== "finished") return;
    const { files } = state.value.project;
    const stdout = output.value.pieces.map(({ stream, text }) => (stream === "stdout" ? text : "")).join("");
    const { report } = state.value.result;
    this.observed.value = { files, report, stdout };
    const place = this.#mustLand && this.part.at.line !== undefined && findLine(files, this.part.at.line);
    this.#mustLand = false;
    if (place) explorer.land({ launch: this.part.at.launch ?? launchThatRuns(report, place) }, place);
  }
}
