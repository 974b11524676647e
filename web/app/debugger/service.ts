// The worker's side of the debugger: one session at a time, and for each request all that the panel then shows.
import {
  type Bookmark,
  type Cause,
  DebugError,
  type Debugger,
  type Engine,
  type Evaluation,
  type Moment,
  type Motion,
  type MoveOptions,
  type RunHooks,
  type RunRequest,
  type Stop,
  type Subject,
  type ThreadId,
} from "../../../emu/js/index.ts";
import { elementsIn } from "./text.ts";

export interface LineBreakpoint {
  file: string;
  line: number;
  condition?: string;
}

/** An element of a buffer, as it is before or after a launch. `expression` reads it by its address. */
export interface BufferElement {
  name: string;
  expression: string;
  launch: number;
  isAfter: boolean;
}

export type Action =
  | { is: "look" }
  | { is: "start" }
  | ({ is: "move"; motion: Motion } & MoveOptions)
  | { is: "focus"; thread: ThreadId }
  | { is: "bookmark"; bookmark: Bookmark }
  | { is: "moment"; moment: Moment; rank: number }
  | { is: "time"; time: number }
  | { is: "frame"; frame: number }
  | { is: "watch"; expression: string }
  | { is: "unwatch"; id: number }
  | { is: "why"; about: string | Subject; lane?: number }
  | { is: "element"; element: BufferElement };

export interface Settings {
  breakpoints: readonly LineBreakpoint[];
  expressions: readonly string[];
}

export interface Sight {
  stop?: Stop;
  /** The elements on the current line, and then the user's expressions. */
  values: (Evaluation & { name: string; isUsers: boolean })[];
  watchpoints: { id: number; expression: string }[];
  /** For each breakpoint, what is wrong with it. */
  faults: (string | undefined)[];
  causes?: Cause[];
  problem?: string;
}

function messageOf(error: unknown): string {
  if (error instanceof DebugError) return error.message;
  throw error;
}

function setBreakpoints(session: Debugger, breakpoints: Settings["breakpoints"]): Sight["faults"] {
  session.points = session.points.filter(({ kind }) => kind === "watchpoint");
  return breakpoints.map((breakpoint) => {
    try {
      return void session.addBreakpoint(breakpoint);
    } catch (error) {
      return messageOf(error);
    }
  });
}

async function explain(session: Debugger, { name, expression, launch, isAfter }: BufferElement): Promise<Cause[]> {
  const { points } = session;
  await session.goTo({ thread: { launch, block: 0, rank: 0 } });
  session.points = [];
  try {
    if (isAfter) await session.move("finish");
  } finally {
    session.points = points;
  }
  const [first, ...rest] = await session.why(expression);
  return [{ ...first, subject: { ...first.subject, name } }, ...rest];
}

async function act(session: Debugger, action: Action): Promise<unknown> {
  switch (action.is) {
    case "start":
      return session.run("step");
    case "move":
      return session.move(action.motion, action);
    case "focus":
      return session.stop?.thread.launch === action.thread.launch ? session.focus(action.thread) : session.goTo(action);
    case "bookmark":
      return session.goTo(action.bookmark).catch((error) => {
        if (!(error instanceof DebugError)) throw error;
        return session.run("step");
      });
    case "moment":
      return session.goToMoment(action.moment, action.rank);
    case "time":
      return session.goToTime(action.time);
    case "frame":
      return session.selectFrame(action.frame);
    case "watch":
      return session.addWatchpoint(action.expression);
    case "unwatch":
      return session.remove(action.id);
    case "why":
      return session.why(action.about, action.lane);
    case "element":
      return explain(session, action.element);
  }
}

export class DebugService {
  #open?: { id: number; session: Debugger };

  holds(id: number): boolean {
    return this.#open?.id === id;
  }

  async open(engine: Engine, id: number, request: RunRequest): Promise<void> {
    this.#open = undefined;
    const { session, diagnostics } = await engine.debug(request);
    if (!session) throw new Error(diagnostics.find(({ severity }) => severity === "error")?.message);
    this.#open = { id, session };
  }

  async bookmark(id: number, hooks: RunHooks): Promise<Bookmark | undefined> {
    const session = this.holds(id) ? this.#session(hooks) : undefined;
    return session?.stop?.frames.length ? session.bookmark() : undefined;
  }

  async perform(action: Action, { breakpoints, expressions }: Settings, hooks: RunHooks): Promise<Sight> {
    const session = this.#session(hooks);
    const sight: Sight = { values: [], watchpoints: [], faults: setBreakpoints(session, breakpoints) };
    try {
      const result = await act(session, action);
      if (Array.isArray(result)) sight.causes = result;
    } catch (error) {
      sight.problem = messageOf(error);
    }
    sight.stop = session.stop;
    sight.watchpoints = session.points.filter((point) => point.kind === "watchpoint");
    const source = session.stop?.frames[session.stop.frame]?.source;
    for (const name of source === undefined ? [] : new Set([...elementsIn(source), ...expressions])) {
      const value = { ...(await session.evaluate(name)), name, isUsers: expressions.includes(name) };
      if (value.isUsers || value.lanes?.some((text) => text && !text.startsWith("<error"))) sight.values.push(value);
    }
    return sight;
  }

  /** The page has shown the run's output already. */
  #session({ onProgress, signal }: RunHooks): Debugger {
    const { session } = this.#open as { session: Debugger };
    session.hooks = { onProgress, signal };
    return session;
  }
}
