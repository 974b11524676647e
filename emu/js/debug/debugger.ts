// A debugging session: where the user is in a run, their breakpoints, and the moves that they can make.
import type { Exports } from "../core.ts";
import type { Journal } from "../journal.ts";
import { WARP_SIZE } from "../shapes.ts";
import { causesOf, threadAt } from "./causes.ts";
import type { Found, Goal, Replayer, SearchState } from "./replayer.ts";
import {
  type Bookmark,
  type Breakpoint,
  type BreakpointRequest,
  type Cause,
  type Company,
  DebugError,
  type DebugHooks,
  type Evaluation,
  type Moment,
  type Motion,
  type MoveOptions,
  ON_THE_HOST,
  type Reason,
  type State,
  type Stop,
  type Subject,
  type ThreadId,
  type Watchpoint,
} from "./types.ts";

const HOST: ThreadId = { launch: ON_THE_HOST, block: 0, rank: 0 };
const START: Moment = { hostTick: 0, time: 0, launch: ON_THE_HOST, block: 0, tick: 0 };
const END: Moment = { ...START, hostTick: Number.MAX_SAFE_INTEGER };
const MOVED: Reason = { is: "moved" };
/** A step of this depth enters launches too. */
const ANY_DEPTH = 2 ** 32 - 1;
const LARGEST_WATCHED = 1 << 16;
/** An interrupted run is shown this far into the block that it was in, which may never end. */
const INTERRUPTED_AFTER = 50_000;

const GOALS = { continue: "continue", next: "line", step: "line", stepi: "instruction", finish: "finish" } as const;

function order(a: Moment, b: Moment): number {
  return a.hostTick - b.hostTick || a.launch - b.launch || (a.block === b.block ? a.tick - b.tick : a.time - b.time);
}

/** It takes one call at a time. One that is aborted leaves the position as it was, unless it was running forwards. */
export class Debugger {
  /** Undefined until the program is run. */
  stop?: Stop;
  points: (Breakpoint | Watchpoint)[] = [];

  readonly #replayer: Replayer;
  readonly #exports: Exports;
  readonly #journal: Journal;
  readonly #isShuffled: boolean;
  /** Whether the core is frozen at `stop`, and not wherever a search has left it. */
  #isThere = true;
  #lastId = 0;

  constructor(replayer: Replayer, exports: Exports, journal: Journal, isShuffled: boolean) {
    this.#replayer = replayer;
    this.#exports = exports;
    this.#journal = journal;
    this.#isShuffled = isShuffled;
  }

  /** Output, progress and the signal may differ from call to call. */
  set hooks(hooks: DebugHooks) {
    this.#replayer.hooks = hooks;
  }

  get checkpointBytes(): number {
    return this.#replayer.checkpoints.bytes;
  }

  get hasEnded(): boolean {
    return this.stop?.moment === END;
  }

  // ---- Breakpoints and watchpoints

  addBreakpoint(request: BreakpointRequest): Breakpoint {
    const { condition, temporary } = request;
    const added: Breakpoint = {
      ...this.#site(request),
      kind: "breakpoint",
      id: ++this.#lastId,
      enabled: true,
      condition,
      temporary,
    };
    this.points.push(added);
    return added;
  }

  setCondition(point: Breakpoint | Watchpoint, condition?: string): void {
    if (point.kind === "breakpoint") this.#site({ file: point.file, line: point.line, condition });
    point.condition = condition;
  }

  #site({ function: name = "", file = "", line = 0, condition }: BreakpointRequest): Breakpoint {
    const site = this.#replayer.ask<Partial<Breakpoint> & { problem?: string }>(
      (run, path, named, test) => this.#exports.debug_site(run, path, line, named, test),
      file,
      name,
      condition ?? "",
    );
    if (site.problem) throw new DebugError(site.problem);
    if (!site.place && name) throw new DebugError(`Function "${name}" not defined, or never called.`);
    if (!site.place) throw new DebugError(`No line ${line} in ${file ? `file "${file}"` : "the current file"}.`);
    return site as Breakpoint;
  }

  /** It watches the objects that the expression names now, in this thread, whoever writes them later. */
  async addWatchpoint(expression: string, condition?: string): Promise<Watchpoint> {
    const { location, reads, value } = await this.#evaluated(expression);
    const locations = location ? [location] : reads;
    if (!locations.length) throw new DebugError(`Cannot watch constant value \`${expression}'.`);
    if (locations[0].bytes > LARGEST_WATCHED) throw new DebugError("That is too large to watch; watch a part of it.");
    if (condition) await this.#evaluated(condition);
    const id = ++this.#lastId;
    const added: Watchpoint = { kind: "watchpoint", id, enabled: true, expression, condition, locations };
    if (!location) added.value = value;
    this.points.push(added);
    return added;
  }

  /** Without an id, removes them all. */
  remove(id?: number): void {
    this.points = this.points.filter((point) => id !== undefined && point.id !== id);
  }

  // ---- Moving

  /** From the start, to a breakpoint or to the first statement. */
  run(to: "continue" | "step" = "continue"): Promise<Stop> {
    this.stop = undefined;
    this.#journal.forgetOutput();
    return this.#travel({ kind: GOALS[to], from: START, thread: HOST, depth: ANY_DEPTH });
  }

  /** For new input: forgets all that the program has read, so that the next `run` reads again. */
  forgetInput(): void {
    this.#journal.forgetCallsAfter(this.#replayer.checkpoints.keepOnlyFirst().journal);
    this.stop = undefined;
    this.#isThere = false;
  }

  async move(motion: Motion, { backwards = false, company = "thread" }: MoveOptions = {}): Promise<Stop> {
    const { stop } = this;
    if (!stop || (this.hasEnded && !backwards)) throw new DebugError("The program is not being run.");
    if (motion === "finish" && !stop.launch && stop.frame >= stop.frames.length - 1) {
      throw new DebugError('"finish" not meaningful in the outermost frame.');
    }
    const depth = motion === "next" || motion === "finish" ? stop.frames[stop.frame]?.depth : undefined;
    const arrived = await this.#travel({
      kind: GOALS[motion],
      from: stop.moment,
      thread: stop.thread,
      backwards,
      depth: depth ?? ANY_DEPTH,
      company: company === "thread" ? "thread" : "warp",
    });
    const waitsForBlock = company === "block" && GOALS[motion] === "line" && arrived.reason.is === "moved";
    if (!waitsForBlock || !arrived.launch) return arrived;
    const { found: last } = await this.#arrival(await this.bookmark("warp"), "block");
    return last && order(last.moment, stop.moment) < 0 === backwards ? this.#settle(last, MOVED) : arrived;
  }

  /** Goes to the thread as it comes to the line that this one is at, for the same time. */
  async focus(thread: ThreadId): Promise<Stop> {
    const stop = this.#stopped();
    const warpOf = ({ launch, block, rank }: ThreadId): string => [launch, block, Math.floor(rank / WARP_SIZE)].join();
    const live = stop.warps[Math.floor(thread.rank / WARP_SIZE)]?.live ?? 0;
    if (warpOf(thread) === warpOf(stop.thread) && (live >>> (thread.rank % WARP_SIZE)) & 1) {
      return this.#settle({ moment: stop.moment, rank: thread.rank }, MOVED);
    }
    return this.goTo({ ...(await this.bookmark()), thread });
  }

  /** If the thread never comes to that line, it is shown as near as it gets. */
  async goTo(bookmark: Bookmark): Promise<Stop> {
    this.#replayer.begin();
    const { found, outcome } = await this.#arrival(bookmark, "thread");
    if (!found) throw new DebugError("That thread never runs.");
    return this.#settle(found, MOVED, outcome === "there");
  }

  /** Goes to a moment that a Cause names. */
  goToMoment(moment: Moment, rank: number): Promise<Stop> {
    this.#replayer.begin();
    return this.#settle({ moment, rank }, MOVED);
  }

  /** Goes to the first statement after so many instructions, or else to the last of all. */
  async goToTime(time: number): Promise<Stop> {
    this.#replayer.begin();
    const found =
      (await this.#atTime(time)) ??
      (await this.#replayer.last({ kind: "line", from: END, thread: HOST, depth: ANY_DEPTH }));
    if (!found) throw new DebugError("The program has no statement to stop at.");
    return this.#settle(found, MOVED);
  }

  async selectFrame(frame: number): Promise<Stop> {
    const stop = this.#stopped();
    if (!stop.frames[frame]) throw new DebugError(`No frame at level ${frame}.`);
    await this.#return();
    this.stop = { ...stop, ...this.#state(stop.thread.rank, frame), frame };
    return this.stop;
  }

  async bookmark(company: Company = "thread"): Promise<Bookmark> {
    const { thread, moment, frames } = this.#stopped();
    const { file, line } = frames[0];
    const start = thread.launch === ON_THE_HOST ? this.#replayer.checkpoints.last(() => false) : undefined;
    this.#isThere = false;
    const { visits } = await this.#replayer.first(
      { kind: "seek", from: moment, thread, company, line: { file, line } },
      start,
    );
    this.#isThere = true;
    return { thread, file, line, visit: Math.max(visits, 1) };
  }

  // ---- Looking

  /** `format` is one of gdb's letters. Another lane of the warp may be asked in place of the focused one. */
  async evaluate(expression: string, format = "", lane?: number): Promise<Evaluation> {
    await this.#return();
    return this.#replayer.ask(
      (run, text) =>
        this.#exports.debug_value(run, this.#rankOf(lane), this.stop?.frame ?? 0, text, format.charCodeAt(0)),
      expression,
    );
  }

  /** The write that gave the value, and then those before it that it plainly came from. Any input can be asked about. */
  async why(about: string | Subject, lane?: number): Promise<Cause[]> {
    const subject = typeof about === "string" ? await this.#subject(about, lane) : about;
    this.#replayer.begin();
    this.#isThere = false;
    return causesOf(this.#replayer, this.#exports, subject);
  }

  async #subject(name: string, lane?: number): Promise<Subject> {
    if (!this.stop) throw new DebugError("The program is not being run.");
    const { value, location } = await this.#evaluated(name, lane);
    if (!location)
      throw new DebugError("That is worked out, and not kept anywhere. Ask about a variable or an element.");
    return { name, value, location, moment: this.stop.moment, rank: this.#rankOf(lane) };
  }

  async #evaluated(expression: string, lane?: number): Promise<Evaluation> {
    const evaluation = await this.evaluate(expression, "", lane);
    if (evaluation.problem) throw new DebugError(evaluation.problem);
    return evaluation;
  }

  #rankOf(lane?: number): number {
    const rank = this.stop?.thread.rank ?? 0;
    return lane === undefined || !this.stop?.launch ? rank : rank - (rank % WARP_SIZE) + (lane & (WARP_SIZE - 1));
  }

  #stopped(): Stop {
    if (!this.stop?.frames.length) throw new DebugError("The program is not being run.");
    return this.stop;
  }

  #state(rank: number, frame: number): State {
    return this.#replayer.ask((run) => this.#exports.debug_state(run, rank, frame));
  }

  // ---- Replays

  async #return(): Promise<void> {
    if (this.#isThere) return;
    const { moment = START, thread = HOST } = this.stop ?? {};
    await this.#replayer.first({ kind: "seek", from: moment, thread });
    this.#isThere = true;
  }

  async #settle({ moment, rank }: Found, reason: Reason, isThere = false): Promise<Stop> {
    const thread = threadAt(moment, rank);
    if (!isThere && !(this.#isThere && moment === this.stop?.moment)) {
      this.#isThere = false;
      await this.#replayer.first({ kind: "seek", from: moment, thread });
    }
    this.#replayer.speak();
    this.#isThere = true;
    this.stop = { ...this.#state(rank, 0), reason, thread, moment, frame: 0 };
    return this.stop;
  }

  #arrival({ thread, file = "", line, visit = 1 }: Bookmark, company: Company): Promise<SearchState> {
    const skipped = this.#isShuffled ? 0 : thread.block;
    const start = this.#replayer.checkpoints.last(
      ({ launches, blocks }) => launches < thread.launch || (launches === thread.launch && blocks <= skipped),
    );
    this.#isThere = false;
    const goal: Goal = {
      kind: "arrival",
      from: START,
      thread,
      company,
      visit,
      line: line ? { file, line } : undefined,
    };
    return this.#replayer.first(goal, start);
  }

  async #atTime(time: number, watched?: Goal["watched"]): Promise<Found | undefined> {
    this.#isThere = false;
    const start = this.#replayer.checkpoints.last((each) => each.time < time);
    return (await this.#replayer.first({ kind: "time", from: START, thread: HOST, time, watched }, start)).found;
  }

  async #travel(bare: Goal): Promise<Stop> {
    this.#replayer.begin();
    const points = this.points.filter(({ enabled }) => enabled);
    const watchpoints = points.filter((point) => point.kind === "watchpoint");
    for (const point of watchpoints) {
      const now = point.value === undefined || !this.stop ? undefined : await this.evaluate(point.expression);
      if (now && !now.problem) point.value = now.value;
    }
    const goal: Goal = {
      ...bare,
      breakpoints: points
        .filter((point) => point.kind === "breakpoint")
        .flatMap(({ id, place, otherPlaces, condition }) =>
          [place, ...otherPlaces].map((each) => ({ id, place: each, condition })),
        ),
      watches: watchpoints.flatMap(({ id, locations }) => locations.map(({ key }) => ({ id, key }))),
    };
    for (;;) {
      this.#isThere = false;
      const stop = await (goal.backwards ? this.#goBack(goal) : this.#goForwards(goal));
      if (await this.#counts(stop.reason)) return stop;
      goal.from = stop.moment;
    }
  }

  async #goBack(goal: Goal): Promise<Stop> {
    const found = await this.#replayer.last(goal);
    if (found) return this.#settle(found, this.#reasonFor({ ...found, before: found.after, after: found.before }));
    const first = await this.#replayer.first({ kind: "line", from: START, thread: HOST, depth: ANY_DEPTH });
    return first.found ? this.#settle(first.found, { is: "beginning" }, true) : this.#end(first);
  }

  async #goForwards(goal: Goal): Promise<Stop> {
    const replayer = this.#replayer;
    const state = await replayer.first({ ...goal, speaks: true }).catch((error) => {
      if (!replayer.hooks.signal?.aborted) throw error;
    });
    if (!state) return this.#interrupt();
    if (state.found) return this.#settle(state.found, this.#reasonFor(state.found), true);
    if (state.outcome !== "failed" && state.outcome !== "crashed") return this.#end(state);

    const { cause, ...thread } = state.failure ?? { ...HOST, cause: "the program aborted" };
    const last = await replayer.last({ kind: "anything", from: { ...START, hostTick: state.hostTick + 1 }, thread });
    if (last && order(last.moment, goal.from) > 0) return this.#settle(last, { is: "fault", cause });
    if (state.outcome === "failed") return this.#goForwards({ ...goal, passesFailure: true });
    return this.#end(await replayer.first({ kind: "seek", from: END, thread: HOST }));
  }

  async #interrupt(): Promise<Stop> {
    const replayer = this.#replayer;
    const { hooks, lastPause } = replayer;
    replayer.hooks = { ...hooks, signal: undefined };
    const time = Math.max(lastPause + INTERRUPTED_AFTER, (this.stop?.moment.time ?? 0) + 1);
    const found = await this.#atTime(time, [lastPause, Infinity]).finally(() => {
      replayer.hooks = hooks;
    });
    return found
      ? this.#settle(found, { is: "interrupted" }, true)
      : this.#end(await replayer.first({ kind: "seek", from: END, thread: HOST }));
  }

  #end({ outcome, exitCode }: SearchState): Stop {
    const is = outcome === "crashed" || outcome === "limited" ? outcome : "exited";
    const reason: Reason = { is, exitCode, diagnostics: this.#replayer.diagnostics() };
    this.#replayer.speak();
    this.#isThere = true;
    this.stop = { frames: [], warps: [], reason, thread: HOST, moment: END, frame: 0 };
    return this.stop;
  }

  #reasonFor({ breakpoint, watchpoint, before = "", after = "", returned }: Found): Reason {
    const point = this.points.find(({ id }) => id === (breakpoint ?? watchpoint));
    if (!point) return { is: "moved", returned };
    if (point.kind === "watchpoint")
      return { is: "watchpoint", id: point.id, expression: point.expression, before, after };
    if (point.temporary) this.remove(point.id);
    return { is: "breakpoint", id: point.id, temporary: point.temporary ?? false };
  }

  /** The core stops when an object changes. That need not change the expression, or meet the condition. */
  async #counts(reason: Reason): Promise<boolean> {
    const point = this.points.find(({ id }) => "id" in reason && id === reason.id);
    if (point?.kind !== "watchpoint" || reason.is !== "watchpoint") return true;
    if (point.value !== undefined) {
      const { value, problem } = await this.evaluate(point.expression);
      if (problem || value === point.value) return false;
      [reason.before, reason.after, point.value] = [point.value, value, value];
    }
    return !point.condition || (await this.evaluate(`!(${point.condition})`)).value === "false";
  }
}
