// A student's attempt at an exercise: their files beside the harness, the test that Run runs, and the last Check.

import { batch, computed, signal } from "@preact/signals";
import { join } from "shlex";
import { storedOptionsOf } from "../../emu/js/options.ts";
import { decodeText } from "../../emu/js/text.ts";
import { requestFor } from "../../teach/check/check.ts";
import { isFull } from "../../teach/check/judge.ts";
import { arrange } from "../../teach/check/layout.ts";
import { assignmentFromJson } from "../../teach/check/stored.ts";
import type { Assignment, Verdict } from "../../teach/check/types.ts";
import type { ExercisePart } from "../../teach/lesson/parts.ts";
import type { TextFile } from "../../teach/lesson/program.ts";
import type { Session } from "../app/session.ts";
import { Edits } from "./edits.ts";
import { openViews } from "./live.ts";
import { fetched, type Stage } from "./stage.ts";
import { EXERCISE_PREFIX, sameFiles, type Work } from "./work.ts";
import { findWriter, goToWrite } from "./writer.ts";

export type CheckState =
  | { is: "new" }
  | { is: "checking" }
  | { is: "failed"; reason: string }
  | { is: "checked"; files: TextFile[]; verdicts: Verdict[]; notes: string[] };

export class Attempt {
  readonly session: Session;
  readonly edits: Edits;
  /** Of the test that Run runs. */
  readonly test = signal(0);
  readonly state = signal<CheckState>({ is: "new" });
  readonly isStale = computed(() => {
    const state = this.state.value;
    return state.is === "checked" && !sameFiles(state.files, this.edits.files.value);
  });

  readonly #work: Work;
  #stopper = new AbortController();

  constructor(
    stage: Stage,
    work: Work,
    readonly part: ExercisePart,
    readonly assignment: Assignment,
  ) {
    const locked = assignment.harness.map(({ name }) => name);
    const files = arrange(assignment, assignment.starter)
      .files.map(({ name, content, header }) => ({ name, content: decodeText(content as Uint8Array), header }))
      .sort((a, b) => Number(locked.includes(a.name)) - Number(locked.includes(b.name)));
    this.#work = work;
    this.session = stage.createSession({ files });
    this.session.locked.value = locked;
    openViews(this.session, part.views);
    this.edits = new Edits(this.session, work, EXERCISE_PREFIX + part.id);
    if (assignment.tests.length) this.choose(0);
  }

  /** Sets Run up as this test. It has no budget of instructions, since the student can stop it. */
  choose(index: number, seed?: number): void {
    const test = this.assignment.tests[index];
    const request = requestFor(test, { files: [], data: [] });
    const { launch, data = [] } = request;
    const input = new TextDecoder().decode(test.stdin);
    batch(() => {
      this.test.value = index;
      this.session.inputBytes.value = test.stdin;
      this.session.data.value = data;
      this.session.edit({
        args: join(test.args),
        input: input.includes("\ufffd") ? undefined : input,
        ...storedOptionsOf(request),
        seed: seed ?? request.seed,
        launch,
      });
    });
  }

  /** Runs a test as Check did, and moves the views to the thread that wrote a wrong element: by default the first. */
  async show(index: number, { request, difference }: Verdict, element?: number): Promise<void> {
    const { session } = this;
    this.choose(index, request.seed);
    await session.run();
    if (difference?.kind !== "array") return;
    const { signal } = this.#stopper;
    const isCurrent = (): boolean => !this.isStale.value && this.test.value === index;
    try {
      const write = await findWriter(session.engine, request, difference, element ?? difference.first, signal);
      if (write && isCurrent()) await goToWrite(session, write, signal);
    } catch {
      // The views show the test all the same, from its first thread.
    }
  }

  check = async (): Promise<void> => {
    this.stop();
    this.session.stop();
    const { signal } = this.#stopper;
    const files = this.edits.files.value;
    this.state.value = { is: "checking" };
    try {
      const checked = await this.session.engine.execute((api) => api.judge(this.assignment, files), signal);
      this.state.value = { is: "checked", files, ...checked };
      if (checked.verdicts.every(isFull)) this.#work.update(EXERCISE_PREFIX + this.part.id, { passed: true });
      // The views open on the first test that went wrong.
      const wrong = checked.verdicts.findIndex((verdict) => !isFull(verdict));
      const shown = wrong < 0 ? this.test.value : wrong;
      if (!this.isStale.value && checked.verdicts[shown].status !== "limit")
        await this.show(shown, checked.verdicts[shown]);
    } catch (error) {
      if (!signal.aborted) this.state.value = { is: "failed", reason: (error as Error).message };
    }
  };

  stop = (): void => {
    this.#stopper.abort();
    this.#stopper = new AbortController();
    if (this.state.value.is === "checking") this.state.value = { is: "new" };
  };
}

export async function loadAttempt(stage: Stage, work: Work, part: ExercisePart): Promise<Attempt> {
  return new Attempt(stage, work, part, assignmentFromJson(await (await fetched(part.url)).text()));
}
