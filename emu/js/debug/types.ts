// What the debugger takes and gives. The records that come from the core are written in emu/debug/debugger.
import type { Diagnostic, RunHooks } from "../types.ts";

export const ON_THE_HOST = -1;

/** `block` is a rank in the grid, and `rank` one in the block. On the host both are 0. */
export interface ThreadId {
  launch: number;
  block: number;
  rank: number;
}

/** Just before one event of the run; see moment.h. `time` counts host and warp instructions. */
export interface Moment {
  hostTick: number;
  time: number;
  launch: number;
  block: number;
  tick: number;
}

export interface SourcePlace {
  file: string;
  line: number;
  /** The text of the line. */
  source: string;
}

/** A position in the source's terms, which still means something after an edit. */
export interface Bookmark {
  thread: ThreadId;
  /** Without a line, it is the thread's first statement. */
  file?: string;
  line?: number;
  /** The thread comes to the line for this time, counting from 1. */
  visit?: number;
}

export interface Frame extends SourcePlace {
  function: string;
  arguments: string;
  depth: number;
}

/** As gdb would print it, for each lane of the warp; null for a lane that is not in the function. The host has one. */
export type LaneTexts = (string | null)[];

export interface Variable {
  name: string;
  type: string;
  isArgument: boolean;
  lanes: LaneTexts;
}

export interface DebuggedLaunch extends SourcePlace {
  kernel: string;
  /** The time of its start. */
  began: number;
  grid: [number, number, number];
  block: [number, number, number];
}

/** It has a line unless it has ended or has yet to begin. */
export interface WarpState extends Partial<SourcePlace> {
  live: number;
  active: number;
}

export interface State {
  launch?: DebuggedLaunch;
  /** Innermost first. */
  frames: Frame[];
  /** Those of the selected frame. */
  variables?: Variable[];
  warps: WarpState[];
  /** The one that has just run. */
  instruction?: string;
}

export type Reason =
  | { is: "moved"; returned?: string }
  | { is: "breakpoint"; id: number; temporary: boolean }
  /** The two values are in the order in which the move met them. */
  | { is: "watchpoint"; id: number; expression: string; before: string; after: string }
  | { is: "fault"; cause: string }
  | { is: "interrupted" }
  /** Going back has reached the first statement. */
  | { is: "beginning" }
  | { is: "exited" | "crashed" | "limited"; exitCode: number; diagnostics: Diagnostic[] };

export interface Stop extends State {
  reason: Reason;
  thread: ThreadId;
  moment: Moment;
  /** The selected one. */
  frame: number;
}

export type Motion = "continue" | "next" | "step" | "stepi" | "finish";

/** Whose lines a step stops at. By block, it goes on until the last warp has come to that line too. */
export type Company = "thread" | "warp" | "block";

export interface MoveOptions {
  backwards?: boolean;
  company?: Company;
}

/** Where a value is kept. Only the core can read `key`. */
export interface Location {
  key: string;
  born: number;
  bytes: number;
}

export interface Evaluation {
  problem?: string;
  value: string;
  type: string;
  lanes?: LaneTexts;
  /** If it is an object. */
  location?: Location;
  /** The objects that it was worked out from. */
  reads: Location[];
}

export interface BreakpointRequest {
  /** Either every function of this name, such as `area` or `Shape::area`; or a line of this file or of the first. */
  function?: string;
  file?: string;
  line?: number;
  condition?: string;
  temporary?: boolean;
}

export interface Breakpoint extends SourcePlace {
  kind: "breakpoint";
  id: number;
  enabled: boolean;
  condition?: string;
  temporary?: boolean;
  function: string;
  place: number;
  /** Of the other functions that have its name. */
  otherPlaces: number[];
}

export interface Watchpoint {
  kind: "watchpoint";
  id: number;
  enabled: boolean;
  condition?: string;
  expression: string;
  locations: Location[];
  /** For an expression that is no object, such as `sum > 10`: what it last came to. */
  value?: string;
}

/** A value as some thread saw it, about which one can ask why. A function's result has no location. */
export interface Subject {
  name: string;
  value: string;
  location?: Location;
  moment: Moment;
  rank: number;
}

export interface Writing extends SourcePlace {
  /** A `call` is one of the library's. What is `created` was never written; what is `passed` is a kernel's argument. */
  kind: "assigned" | "stored" | "atomic" | "call" | "copied" | "created" | "returned" | "passed";
  function: string;
  launch?: DebuggedLaunch;
  inputs: Subject[];
  thread: ThreadId;
  moment: Moment;
}

export interface Cause {
  subject: Subject;
  /** Missing if nothing has written it. */
  writing?: Writing;
  /** The value is a NaN or an infinity, and none of its inputs is one. */
  isBirth: boolean;
}

export interface DebugHooks extends RunHooks {
  /** What checkpoints may hold in all; see docs/limits.md. */
  checkpointBytes?: number;
}

/** A command that cannot be carried out here, with what gdb would say. */
export class DebugError extends Error {
  override name = "DebugError";
}
