// What the playground's own page adds to a session: drafts, examples and links.
//
// An example is only looked at until it is edited, and then becomes a new draft. So does a link, at once. Nothing
// that is opened ever replaces a draft.

import { batch, signal, untracked } from "@preact/signals";
import { strToU8 } from "fflate";
import { EXAMPLES, type Example, loadExample } from "./examples.ts";
import { addData, readFiles } from "./files.ts";
import type { Project } from "./project.ts";
import type { Session } from "./session.ts";
import { type Draft, Drafts } from "./storage/drafts.ts";
import { fragmentOf, isShareLink, readFragment, type Shared } from "./storage/links.ts";

/** In sessionStorage, so that each tab comes back to its own draft or example. */
const PLACE_KEY = "warpglass.place";
const EXAMPLE_PREFIX = "#example=";

const BLANK = `#include <cstdio>

__global__ void kernel() {
  printf("thread %d of block %d\\n", threadIdx.x, blockIdx.x);
}

int main() {
  kernel<<<2, 4>>>();
  cudaDeviceSynchronize();
}
`;

export class Workspace {
  readonly session: Session;
  /** The title that the user gave, if any. */
  readonly title = signal("");
  /** The example on show, until it is edited. */
  readonly example = signal<Example | undefined>(undefined);
  /** Undefined until there is something of the user's to keep. */
  readonly draft = signal<Draft | undefined>(undefined);
  /** True while the latest text is not in storage. */
  readonly unsaved = signal(false);
  readonly notice = signal<string | undefined>(undefined);

  readonly #drafts = new Drafts(() => localStorage);
  /** The project as it was opened or last saved. */
  #settled: Project;

  constructor(session: Session) {
    this.session = session;
    this.#settled = session.project.value;
    session.project.subscribe((project) => project !== this.#settled && this.#save(project));
    session.state.subscribe(() => this.#noteRun());
    session.explorer.replaying.subscribe(() => this.#noteRun());
  }

  /** Opens what the address names, or else what this tab had open, the latest draft or the first example. */
  async start(): Promise<void> {
    if (await this.follow(location.hash)) return;
    const place = this.#stored(() => sessionStorage.getItem(PLACE_KEY)) ?? "";
    const example = EXAMPLES.find(({ file }) => file === place);
    const draft = this.#stored(() => this.#drafts.read(place)) ?? this.list()[0];
    const notice = this.notice.value;
    if (draft && !example) this.openDraft(draft);
    else await this.openExample(example ?? EXAMPLES[0]);
    this.notice.value ??= notice;
  }

  /** True if the fragment held something to open. It leaves the address, so that a reload does not open it again. */
  async follow(fragment: string): Promise<boolean> {
    const example = EXAMPLES.find(({ file }) => EXAMPLE_PREFIX + file === fragment);
    if (!example && !isShareLink(fragment)) return false;
    history.replaceState(null, "", location.pathname + location.search);
    try {
      if (example) await this.openExample(example);
      else this.#openShared(readFragment(fragment));
      return true;
    } catch (error) {
      this.notice.value = `${(error as Error).message} Your drafts are as they were.`;
      return false;
    }
  }

  async openExample(example: Example): Promise<void> {
    try {
      const project = await loadExample(example, this.session.engine.site);
      if (!this.#open("", undefined, { ...example, project })) return;
      this.example.value = example;
      this.#remember(example.file);
      void this.session.run();
    } catch (error) {
      this.notice.value = (error as Error).message;
    }
  }

  openDraft(draft: Draft): void {
    const hasFinished = this.#stored(() => this.#drafts.hasFinished(draft));
    if (!this.#open(draft.title, draft, { project: draft.project })) return;
    this.#remember(draft.id);
    void (hasFinished ? this.session.run() : this.session.check());
  }

  /** Starts a new draft from these files. */
  create(files = [{ name: "main.cu", content: BLANK }]): void {
    if (!this.#open("", undefined, { project: { files } })) return;
    this.#save(this.session.project.value);
    void this.session.check();
  }

  /** Sources start a new draft. Any other file is data, for whichever program is open. */
  async openFiles(files: File[]): Promise<void> {
    try {
      const { sources, data } = await readFiles(files);
      if (sources.length) this.create(sources);
      addData(this.session, data);
      if (data.length) this.notice.value = `The program can now open ${data.map(({ name }) => name).join(", ")}.`;
    } catch (error) {
      this.notice.value = (error as Error).message;
    }
  }

  list(): Draft[] {
    return this.#stored(() => this.#drafts.list()) ?? [];
  }

  remove(draft: Draft): void {
    this.#drafts.remove(draft);
    const wasOpen = draft.id === this.draft.value?.id;
    if (wasOpen) this.draft.value = undefined;
    if (this.unsaved.value) this.#save(this.session.project.value);
    else if (wasOpen) void this.openExample(EXAMPLES[0]);
  }

  rename(title: string): void {
    this.title.value = title;
    this.#save(this.session.project.value);
  }

  link(): string {
    const { project, explorer } = this.session;
    return new URL(fragmentOf({ project: project.value, ...explorer.scene }), location.href).href;
  }

  #openShared(shared: Shared): void {
    const text = JSON.stringify(shared.project);
    const known = this.list().find(({ project }) => JSON.stringify(project) === text);
    const mayRun = !known || this.#drafts.hasFinished(known);
    if (!this.#open(known?.title ?? "", known, shared)) return;
    if (known) this.#remember(known.id);
    else this.#save(shared.project);
    const { session } = this;
    const { data = [], at, position } = shared;
    // Someone else's program does not get the files that the user gave to their own.
    session.data.value = data.map(({ name, bytes }) => ({ name, content: strToU8(bytes, true) }));
    void (mayRun ? session.run() : session.check()).then(() => {
      if (at && position && session.freshResult.value) session.explorer.land(position, at);
      if (at) session.goTo(at.file, { line: at.line, column: 1 });
    });
  }

  /** False if the user would rather keep text that could not be saved. */
  #open(title: string, draft: Draft | undefined, { project, ...scene }: Shared): boolean {
    if (this.unsaved.value && !confirm("Your changes could not be saved. Leave them?")) return false;
    this.#settled = project;
    batch(() => {
      this.title.value = title;
      this.draft.value = this.example.value = undefined;
      this.unsaved.value = false;
      this.notice.value = undefined;
      this.session.open(project, scene);
    });
    this.draft.value = draft;
    return true;
  }

  #save(project: Project): void {
    this.#settled = project;
    this.example.value = undefined;
    const base = this.draft.peek();
    try {
      const draft = this.#drafts.save(base, this.title.peek(), project);
      if (this.unsaved.peek()) this.notice.value = undefined;
      if (base && base.id !== draft.id)
        this.notice.value =
          "Another tab has changed this draft, so yours is now a separate one. Both are under Drafts.";
      this.draft.value = draft;
      this.unsaved.value = false;
      this.#remember(draft.id);
    } catch {
      this.unsaved.value = true;
      this.notice.value =
        "The browser's storage is full or blocked, so these changes are not saved. Download your files, or delete old drafts.";
    }
  }

  #noteRun(): void {
    untracked(() => {
      const { state, freshResult, explorer } = this.session;
      const draft = this.draft.value;
      if (!draft || state.value.is === "new") return;
      const isOver =
        freshResult.value !== undefined && freshResult.value.report.status !== "limit" && !explorer.replaying.value;
      this.#stored(() => this.#drafts.setFinished(draft, isOver));
    });
  }

  #remember(place: string): void {
    this.#stored(() => sessionStorage.setItem(PLACE_KEY, place));
  }

  /** For what the page can do without. Where storage fails, the first save says so. */
  #stored<T>(use: () => T): T | undefined {
    try {
      return use();
    } catch {
      return undefined;
    }
  }
}
