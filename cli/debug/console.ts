// gdb's and cuda-gdb's commands, carried out on a Debugger.
import type { Debugger } from "../../emu/js/debug/debugger.ts";
import {
  type Company,
  DebugError,
  type Evaluation,
  type Motion,
  type Stop,
  type Subject,
} from "../../emu/js/debug/types.ts";
import { WARP_SIZE } from "../../emu/js/shapes.ts";
import type { Diagnostic } from "../../emu/js/types.ts";
import { readCoordinates, threadWith } from "./coordinates.ts";
import {
  breakpointLine,
  causeLines,
  focusOf,
  numberedFrame,
  pointLines,
  sourceLine,
  stopLines,
  warpLines,
} from "./wording.ts";

export interface Surroundings {
  say(line: string): void;
  report(diagnostics: Diagnostic[]): void;
  /** For `run < FILE`. */
  redirectInput(path: string): void;
  linesOf(file: string): string[];
}

interface Command {
  /** Any start of the first name will do, if no other command has it. */
  names: string;
  help?: string;
  /** An empty line does it again. */
  repeats?: boolean;
  run(rest: string): unknown;
}

const LISTED_LINES = 10;

function wholeNumber(text: string, otherwise: number): number {
  if (text && !/^\d+$/.test(text)) throw new DebugError(`Invalid number "${text}".`);
  return text ? Number(text) : otherwise;
}

function splitCondition(text: string): [string, string | undefined] {
  const [, first, condition] = /^(.*?)\s*(?:\bif\b\s*(.*))?$/s.exec(text) ?? [];
  if (condition === "") throw new DebugError("Argument required (boolean expression).");
  return [first, condition];
}

function choose(commands: Command[], word: string, what: string): Command {
  const exact = commands.find(({ names }) => names.split(" ").includes(word));
  const matches = exact ? [exact] : commands.filter(({ names }) => names.startsWith(word));
  if (matches.length === 1) return matches[0];
  const names = matches.map((command) => command.names.split(" ")[0]).join(", ");
  throw new DebugError(
    matches.length ? `Ambiguous ${what} "${word}": ${names}.` : `Undefined ${what}: "${word}".  Try "help".`,
  );
}

export class Console {
  hasQuit = false;

  readonly #debugger: Debugger;
  readonly #around: Surroundings;
  readonly #history: string[] = [];
  readonly #displays = new Map<number, string>();
  #lastDisplay = 0;
  #inputs: Subject[] = [];
  #company: Company = "thread";
  #repeated = "";

  constructor(session: Debugger, surroundings: Surroundings) {
    this.#debugger = session;
    this.#around = surroundings;
  }

  readonly #commands: Command[] = [
    { names: "break b br", help: "break [FILE:]LINE|FUNCTION [if EXPR]", run: (rest) => this.#break(rest, false) },
    { names: "tbreak", help: "tbreak ...: the same, for one stop", run: (rest) => this.#break(rest, true) },
    { names: "watch", help: "watch EXPR [if EXPR]", run: (rest) => this.#watch(rest) },
    { names: "condition", help: "condition N [EXPR]", run: (rest) => this.#condition(rest) },
    {
      names: "delete d",
      help: "delete [N...]",
      run: (rest) => this.#points(rest).map(({ id }) => this.#debugger.remove(id)),
    },
    {
      names: "disable",
      help: "disable [N...]",
      run: (rest) => this.#points(rest).map((point) => Object.assign(point, { enabled: false })),
    },
    {
      names: "enable",
      help: "enable [N...]",
      run: (rest) => this.#points(rest).map((point) => Object.assign(point, { enabled: true })),
    },
    { names: "run r", help: "run [< FILE]", run: (rest) => this.#run(rest, "continue") },
    { names: "start", help: "start: run to the first statement", run: (rest) => this.#run(rest, "step") },
    ...this.#motion("continue", "c cont", "rc"),
    ...this.#motion("next", "n", "rn"),
    ...this.#motion("step", "s", "rs"),
    ...this.#motion("stepi", "si nexti ni", "rsi"),
    ...this.#motion("finish", "fin", "rf"),
    { names: "print p inspect", help: "print[/x] EXPR", run: (rest) => this.#print(rest) },
    { names: "lanes", help: "lanes EXPR: its value in each lane of the warp", run: (rest) => this.#lanes(rest) },
    { names: "display", help: "display EXPR: print it at each stop", run: (rest) => this.#display(rest) },
    { names: "undisplay", help: "undisplay [N]", run: (rest) => this.#undisplay(rest) },
    {
      names: "whatis ptype",
      help: "whatis EXPR",
      run: async (rest) => this.#say(`type = ${(await this.#evaluate(rest)).type}`),
    },
    { names: "why", help: "why EXPR|#N: who last wrote it, and from what", run: (rest) => this.#why(rest) },
    { names: "backtrace bt where", help: "backtrace", run: () => this.#backtrace() },
    { names: "frame f", help: "frame [N]", run: (rest) => this.#frame(wholeNumber(rest, this.#stop().frame)) },
    { names: "up", help: "up [N]", run: (rest) => this.#frame(this.#stop().frame + wholeNumber(rest, 1)) },
    { names: "down", help: "down [N]", run: (rest) => this.#frame(this.#stop().frame - wholeNumber(rest, 1)) },
    { names: "list l", help: "list [LINE]", run: (rest) => this.#list(rest) },
    {
      names: "info i",
      help: "info locals|args|breakpoints|cuda warps",
      run: (rest) => this.#dispatch(this.#topics, rest, "info command"),
    },
    {
      names: "cuda",
      help: "cuda [kernel N] [block (X,Y,Z)] [thread (X,Y,Z)] [warp N] [lane N]",
      run: (rest) => this.#cuda(rest),
    },
    { names: "set", help: "set stepping thread|warp|block", run: (rest) => this.#set(rest) },
    { names: "echo", run: (rest) => this.#say(rest.replace(/\\n$/, "").replaceAll("\\n", "\n")) },
    { names: "record", run: () => {} }, // gdb needs it before going back
    { names: "help h", run: () => this.#say(...this.#commands.flatMap(({ help }) => help ?? [])) },
    { names: "quit q exit", help: "quit", run: () => Object.assign(this, { hasQuit: true }) },
  ];

  readonly #topics: Command[] = [
    { names: "locals", run: () => this.#variables(false, "No locals.") },
    { names: "args", run: () => this.#variables(true, "No arguments.") },
    { names: "breakpoints watchpoints", run: () => this.#say(...pointLines(this.#debugger.points)) },
    { names: "cuda", run: (rest) => this.#dispatch(this.#cudaTopics, rest, "info cuda command") },
  ];

  readonly #cudaTopics: Command[] = [{ names: "warps", run: () => this.#say(...warpLines(this.#stop())) }];

  /** Throws a DebugError for a command that is wrong, or cannot be carried out. */
  async perform(line: string, mayRepeat: boolean): Promise<void> {
    const text = line.trim() || (mayRepeat ? this.#repeated : "");
    if (text && !text.startsWith("#")) await this.#dispatch(this.#commands, text, "command");
  }

  async #dispatch(commands: Command[], text: string, what: string): Promise<void> {
    const [, word, rest] = /^([\w-]*)\s*(.*)$/s.exec(text) ?? [];
    if (!word) throw new DebugError(`Undefined ${what}: "${text}".  Try "help".`);
    const command = choose(commands, word, what);
    this.#repeated = command.repeats ? text : "";
    await command.run(rest);
  }

  #say(...lines: string[]): void {
    for (const line of lines) this.#around.say(line);
  }

  #stop(): Stop {
    const { stop } = this.#debugger;
    if (!stop?.frames.length) throw new DebugError("No stack.");
    return stop;
  }

  // ---- Breakpoints

  #break(text: string, temporary: boolean): void {
    const [place, condition] = splitCondition(text);
    const { stop } = this.#debugger;
    const here = stop?.frames[stop.frame];
    const [, file, line, name] = /^(?:(.*[^:]):(?!:))?(?:(\d+)|(.*))$/.exec(place) ?? [];
    if (!place && !here) throw new DebugError("No default breakpoint location now selected.");
    const where = name
      ? { file, function: name }
      : { file: file ?? here?.file, line: line ? Number(line) : here?.line };
    this.#say(breakpointLine(this.#debugger.addBreakpoint({ ...where, condition, temporary })));
  }

  async #watch(text: string): Promise<void> {
    const [expression, condition] = splitCondition(text.replace(/^-l(ocation)?\s+/, ""));
    if (!expression) throw new DebugError("Argument required (expression to compute).");
    this.#say(`Watchpoint ${(await this.#debugger.addWatchpoint(expression, condition)).id}: ${expression}`);
  }

  #point(number: string): Debugger["points"][number] {
    const wanted = wholeNumber(number, 0);
    const point = this.#debugger.points.find(({ id }) => id === wanted);
    if (!point) throw new DebugError(`No breakpoint number ${number}.`);
    return point;
  }

  #points(text: string): Debugger["points"] {
    const numbers = text.split(/\s+/).filter((word) => !"breakpoints".startsWith(word));
    return numbers.length ? numbers.map((number) => this.#point(number)) : this.#debugger.points;
  }

  #condition(text: string): void {
    const [, number, condition] = /^(\S*)\s*(.*)$/.exec(text) ?? [];
    if (!number) throw new DebugError("Argument required (breakpoint number).");
    this.#debugger.setCondition(this.#point(number), condition || undefined);
  }

  // ---- Moving

  #motion(motion: Motion, forwards: string, backwards: string): Command[] {
    const count = motion === "finish" ? "" : " [N]";
    return [
      {
        names: `${motion} ${forwards}`,
        help: `${motion}${count}, reverse-${motion}${count}`,
        repeats: true,
        run: (rest) => this.#move(motion, false, rest),
      },
      { names: `reverse-${motion} ${backwards}`, repeats: true, run: (rest) => this.#move(motion, true, rest) },
    ];
  }

  async #run(text: string, to: "continue" | "step"): Promise<void> {
    if (text && !text.startsWith("<"))
      throw new DebugError("Give the program's arguments on the command line, after --.");
    if (text) {
      this.#around.redirectInput(text.slice(1).trim());
      this.#debugger.forgetInput();
    }
    await this.#arrive(await this.#debugger.run(to));
  }

  async #move(motion: Motion, backwards: boolean, count: string): Promise<void> {
    for (let left = wholeNumber(count, 1); left > 0; left--) {
      const before = this.#debugger.stop;
      const stop = await this.#debugger.move(motion, { backwards, company: this.#company });
      const goesOn = left > 1 && stop.reason.is === (motion === "continue" ? "breakpoint" : "moved");
      if (goesOn && motion === "continue") continue;
      if (motion === "finish" && before)
        this.#say(`Run ${backwards ? "back to call of" : "till exit from"} ${numberedFrame(before, before.frame)}`);
      await this.#arrive(stop, before, motion === "stepi");
      if (!goesOn) return;
    }
  }

  async #arrive(stop: Stop, before?: Stop, showsInstruction = false): Promise<void> {
    const { reason } = stop;
    if ("diagnostics" in reason) this.#around.report(reason.diagnostics);
    if (showsInstruction && stop.instruction) this.#say(`(ran ${stop.instruction})`);
    this.#say(...stopLines(stop, before));
    if (reason.is === "moved" && reason.returned)
      this.#say(`Value returned is $${this.#history.push(reason.returned)} = ${reason.returned}`);
    if (stop.frames.length) await this.#showDisplays();
  }

  async #cuda(text: string): Promise<void> {
    const before = this.#debugger.stop;
    const given = readCoordinates(text);
    const [kernel] = given.get("kernel") ?? [];
    const isElsewhere = kernel !== undefined && kernel !== before?.thread.launch;
    const stop = isElsewhere ? await this.#debugger.goTo({ thread: { launch: kernel, block: 0, rank: 0 } }) : before;
    if (!stop?.launch)
      throw new DebugError("Focus is not set on any active CUDA kernel. Break in one first, or use `cuda kernel N`.");
    if (!given.size) return this.#say(focusOf(stop));

    const thread = threadWith(given, stop.thread, stop.launch);
    if (!thread) {
      const focus = isElsewhere ? `The focus is now ${focusOf(stop)}.` : "CUDA focus unchanged.";
      throw new DebugError(
        `Invalid coordinates: the grid is (${stop.launch.grid}) and the block is (${stop.launch.block}). ${focus}`,
      );
    }
    const focused = await this.#debugger.focus(thread);
    this.#say(`[Switching focus to ${focusOf(focused)}]`, sourceLine(focused.frames[0]));
  }

  /** gdb's other settings are about a terminal or a process, so scripts may have them. */
  #set(text: string): void {
    const [name, value] = text.split(/\s+/);
    if (/^var(iable)?$/.test(name) || text.includes("="))
      throw new DebugError("The debugger cannot change a value, since going back replays the run.");
    if (name !== "stepping") return;
    if (value !== "thread" && value !== "warp" && value !== "block")
      throw new DebugError("Stepping is by thread, warp or block.");
    this.#company = value;
  }

  // ---- Looking

  #attempt(text: string): Promise<Evaluation> {
    const [, format = "", expression] = /^(?:\/(\w*))?\s*(.*)$/s.exec(text) ?? [];
    if (!/^[xduotcf]?$/.test(format)) throw new DebugError(`Undefined output format "${format}".`);
    const recalled = (expression || "$").replace(/(?<![\w$])\$(\d*)(?![\w$])/g, (_, number) => {
      const value = this.#history.at(number ? number - 1 : -1);
      if (value === undefined)
        throw new DebugError(number ? `History has not yet reached $${number}.` : "History is empty.");
      return `(${value.replace(/ '.*'$/, "")})`;
    });
    return this.#debugger.evaluate(recalled, format);
  }

  async #evaluate(text: string): Promise<Evaluation> {
    const evaluation = await this.#attempt(text);
    if (evaluation.problem) throw new DebugError(evaluation.problem);
    return evaluation;
  }

  async #print(text: string): Promise<void> {
    const { value, type } = await this.#evaluate(text);
    const shown =
      /\* ?(const)?$/.test(type) && !value.includes('"') && !text.startsWith("/") ? `(${type}) ${value}` : value;
    this.#say(`$${this.#history.push(shown)} = ${shown}`);
  }

  async #lanes(text: string): Promise<void> {
    const { lanes = [] } = await this.#evaluate(text);
    this.#say(`{${lanes.filter((value) => value !== null).join(", ")}}`);
  }

  async #display(text: string): Promise<void> {
    if (!text) return this.#showDisplays();
    const { value } = await this.#evaluate(text);
    this.#displays.set(++this.#lastDisplay, text);
    this.#say(`${this.#lastDisplay}: ${text} = ${value}`);
  }

  #undisplay(number: string): void {
    if (!number) this.#displays.clear();
    else if (!this.#displays.delete(wholeNumber(number, 0))) throw new DebugError(`No display number ${number}.`);
  }

  /** Those that mean nothing here are left out. */
  async #showDisplays(): Promise<void> {
    for (const [number, text] of this.#displays) {
      const { value, problem } = await this.#attempt(text);
      if (!problem) this.#say(`${number}: ${text} = ${value}`);
    }
  }

  async #why(text: string): Promise<void> {
    if (!text) throw new DebugError("Argument required (expression to explain).");
    const subject = text.startsWith("#") ? this.#inputs[wholeNumber(text.slice(1), 1) - 1] : text;
    if (!subject) throw new DebugError(`The last \`why\` has no input ${text}.`);
    const chain = await this.#debugger.why(subject);
    this.#inputs = chain.at(-1)?.writing?.inputs ?? [];
    this.#say(...causeLines(chain));
  }

  #variables(areArguments: boolean, none: string): void {
    const { variables = [], thread } = this.#stop();
    const shown = variables.filter(({ isArgument }) => isArgument === areArguments);
    this.#say(
      ...(shown.length ? shown.map(({ name, lanes }) => `${name} = ${lanes[thread.rank % WARP_SIZE]}`) : [none]),
    );
  }

  #backtrace(): void {
    const stop = this.#stop();
    this.#say(...stop.frames.map((_, index) => numberedFrame(stop, index)));
  }

  async #frame(index: number): Promise<void> {
    const stop = await this.#debugger.selectFrame(index);
    this.#say(numberedFrame(stop, index), sourceLine(stop.frames[index]));
  }

  #list(text: string): void {
    const { stop } = this.#debugger;
    const { file = "", line = 1 } = stop?.frames[stop.frame] ?? {};
    const first = Math.max(wholeNumber(text, line) - LISTED_LINES / 2, 1);
    const lines = this.#around.linesOf(file).slice(first - 1, first - 1 + LISTED_LINES);
    this.#say(...lines.map((source, offset) => sourceLine({ file, line: first + offset, source })));
  }
}
