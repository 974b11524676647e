// Replays a run from its checkpoints, until the core's debugger finds the moment that a goal asks for.
import { type Core, FROZEN } from "../core.ts";
import type { Journal } from "../journal.ts";
import { nextTask } from "../run.ts";
import type { Diagnostic, Progress } from "../types.ts";
import { type Checkpoint, Checkpoints, type Milestone } from "./checkpoints.ts";
import { type Company, type DebugHooks, type Moment, ON_THE_HOST, type ThreadId } from "./types.ts";

// GoalKind and Company in emu/debug/debugger/debugger.h.
const KINDS = [
  "seek",
  "continue",
  "line",
  "instruction",
  "finish",
  "time",
  "arrival",
  "write",
  "change",
  "anything",
] as const;
const COMPANIES: Company[] = ["thread", "warp", "block"];

export interface Goal {
  kind: (typeof KINDS)[number];
  from: Moment;
  thread: ThreadId;
  backwards?: boolean;
  passesFailure?: boolean;
  company?: Company;
  depth?: number;
  time?: number;
  visit?: number;
  line?: { file: string; line: number };
  /** The blocks that begin between these times are watched too. */
  watched?: [number, number];
  breakpoints?: { id: number; place: number; condition?: string }[];
  watches?: { id: number; key: string }[];
  /** The user is going this way, so output is passed on as it comes. */
  speaks?: boolean;
}

export interface Found {
  moment: Moment;
  rank: number;
  breakpoint?: number;
  watchpoint?: number;
  before?: string;
  after?: string;
  returned?: string;
}

export interface SearchState extends Milestone {
  outcome: "running" | "there" | "passed" | "suspect" | "failed" | "exited" | "crashed" | "limited";
  isBetweenBlocks: boolean;
  exitCode: number;
  visits: number;
  /** When a block began that was not watched, and has written a watched location. */
  suspect?: number;
  found?: Found;
  failure?: ThreadId & { cause: string };
}

const CHECKPOINT_BYTES = 256 << 20;
/** A replay this long earns a checkpoint, if that is also a few times longer than the copying. */
const CHECKPOINT_MS = 8;
const SMALLEST_SLICE = 2000;
const SLICE_MS = 2;
const PROGRESS_MS = 50;

function precedes({ hostTick, time }: Checkpoint, moment: Moment): boolean {
  return (
    hostTick < moment.hostTick || (hostTick === moment.hostTick && moment.launch !== ON_THE_HOST && time < moment.time)
  );
}

export class Replayer {
  readonly checkpoints: Checkpoints;
  hooks: DebugHooks;
  /** Where the latest replay was, when it last had no block part of the way through. */
  lastPause = 0;

  readonly #core: Core;
  readonly #run: number;
  readonly #journal: Journal;
  readonly #stackTop: number;
  #copyMs = 0;
  #lastNews = 0;
  #started = 0;

  constructor(core: Core, run: number, journal: Journal, hooks: DebugHooks) {
    this.#core = core;
    this.#run = run;
    this.#journal = journal;
    this.hooks = hooks;
    this.#stackTop = core.exports.stack_top();
    this.checkpoints = new Checkpoints(core, hooks.checkpointBytes ?? CHECKPOINT_BYTES);
    this.#checkpoint({ hostTick: 0, time: 0, launches: 0, blocks: 0 });
  }

  /** Starts the clock of one command, which may take many replays. */
  begin(): void {
    this.#started = this.#lastNews = performance.now();
  }

  /** Copies strings into the core for one call. */
  ask<T>(call: (run: number, ...strings: number[]) => number, ...strings: string[]): T {
    return this.#core.json(call(this.#run, ...strings.map((text) => this.#put(text))));
  }

  speak(): void {
    this.#journal.speak(this.hooks.onOutput);
  }

  diagnostics(): Diagnostic[] {
    return this.#core.json<{ diagnostics: Diagnostic[] }>(this.#core.exports.run_report(this.#run, false)).diagnostics;
  }

  /** Leaves the core frozen at the first event after `from` that meets the goal. */
  async first(goal: Goal, start = this.checkpoints.last((each) => precedes(each, goal.from))): Promise<SearchState> {
    const state = await this.#replay(goal, start);
    if (state.outcome !== "suspect") return state;
    return this.first({ ...goal, watched: [state.suspect ?? 0, Infinity] });
  }

  /** The last event before `from` that meets the goal, looking back one checkpoint at a time as far as `earliest`. */
  async last(forwards: Goal, earliest = 0): Promise<Found | undefined> {
    const goal = { ...forwards, backwards: true };
    let start = this.checkpoints.last((each) => precedes(each, goal.from));
    for (let end: Checkpoint | undefined; ; ) {
      let state = await this.#replay(goal, start, end);
      // The suspect may have written the value that was there already, and then any block before it may be the one.
      const { suspect } = state;
      if (suspect !== undefined) state = await this.#replay({ ...goal, watched: [suspect, suspect] }, start, end);
      if (state.suspect !== undefined) state = await this.#replay({ ...goal, watched: [0, Infinity] }, start, end);
      if (state.found || start.time < Math.max(earliest, 1)) return state.found;
      const { time } = start;
      [end, start] = [start, this.checkpoints.last((each) => each.time < time)];
    }
  }

  async #replay(goal: Goal, start: Checkpoint, end?: Checkpoint): Promise<SearchState> {
    this.checkpoints.restore(start);
    this.#journal.mark = start.journal;
    this.#aim(goal);
    let [previous, time, instructions, replayMs] = [start, start.time, SMALLEST_SLICE, 0];
    this.lastPause = time;
    for (;;) {
      const before = performance.now();
      const state = this.#slice(end ? Math.max(1, Math.min(instructions, end.time - time)) : instructions);
      const sliceMs = performance.now() - before;
      if (goal.speaks) this.speak();
      if (state.outcome !== "running") return state;
      if (end && state.time >= end.time && state.hostTick >= end.hostTick && state.isBetweenBlocks) return state;
      instructions = Math.max(SMALLEST_SLICE, Math.round(instructions * Math.min(4, SLICE_MS / sliceMs)));
      time = state.time;
      replayMs += sliceMs;
      if (state.isBetweenBlocks) this.lastPause = time;
      const nearest = this.checkpoints.last((each) => each.time <= state.time);
      if (nearest !== previous) [previous, replayMs] = [nearest, 0];
      if (state.isBetweenBlocks && replayMs > Math.max(CHECKPOINT_MS, 2 * this.#copyMs)) this.#checkpoint(state);
      await this.#tellProgress();
    }
  }

  async #tellProgress(): Promise<void> {
    const { onProgress, signal } = this.hooks;
    const now = performance.now();
    if (now < this.#lastNews + PROGRESS_MS) return;
    this.#lastNews = now;
    onProgress?.({ ...this.ask<Progress>(this.#core.exports.run_progress), elapsedMs: now - this.#started });
    if (signal) await nextTask();
    signal?.throwIfAborted();
  }

  #slice(instructions: number): SearchState {
    const { exports } = this.#core;
    try {
      exports.debug_slice(this.#run, instructions);
    } catch (thrown) {
      exports.stack_move(this.#stackTop);
      if (thrown !== FROZEN) throw thrown;
    }
    return this.ask(exports.debug_search);
  }

  #checkpoint(milestone: Milestone): void {
    const before = performance.now();
    const edges = this.ask<number[]>(this.#core.exports.debug_memory);
    this.checkpoints.take(milestone, this.#journal.mark, [this.#stackTop, ...edges]);
    this.#copyMs = performance.now() - before;
  }

  #aim(goal: Goal): void {
    const { exports } = this.#core;
    const { from, thread, company = "thread", watched = [-1, -1] } = goal;
    const numbers = [
      [KINDS.indexOf(goal.kind), Number(goal.backwards ?? false), Number(goal.passesFailure ?? false)],
      [from.hostTick, from.time, from.launch, from.block, from.tick],
      [thread.launch, thread.rank, thread.block],
      [COMPANIES.indexOf(company), goal.depth ?? 0, goal.time ?? 0, goal.visit ?? 0, ...watched],
    ];
    exports.debug_aim(this.#run, this.#put(new Uint8Array(Float64Array.from(numbers.flat()).buffer)));
    if (goal.line) exports.debug_aim_at_line(this.#run, this.#put(goal.line.file), goal.line.line);
    for (const { id, place, condition = "" } of goal.breakpoints ?? []) {
      exports.debug_add_breakpoint(this.#run, id, place, this.#put(condition));
    }
    for (const { id, key } of goal.watches ?? []) exports.debug_add_watch(this.#run, id, this.#put(key));
  }

  #put(content: string | Uint8Array): number {
    return this.#core.put(content, (size) => this.#core.exports.debug_allocate(this.#run, size));
  }
}
