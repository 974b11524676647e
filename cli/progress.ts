// How a long run or a long job is going, shown on a terminal.
import { describeProgress, Pace } from "../emu/js/pace.ts";
import { sizeToShrink } from "../emu/js/size.ts";
import type { InputFile, Progress } from "../emu/js/types.ts";
import { printable } from "./format.ts";
import { isTerminal, STDERR, write } from "./terminal.ts";

const QUIET_MS = 2000;
const ERASE_REST = "\x1b[K";
const ERASE_LINE = `\r${ERASE_REST}`;

/** Drawn without wrapping, and with the cursor put back, so that it can follow half a line of output. */
const overlay = (text: string): string => `\x1b7\x1b[?7l${ERASE_REST}${printable(text)}\x1b[?7h\x1b8`;

function adviceFor(files: InputFile[]): string {
  const size = sizeToShrink(files);
  return size ? `; shrink ${size.name} at ${size.file}:${size.line}` : "";
}

export class ProgressLine {
  readonly #pace = new Pace();
  readonly #files?: InputFile[];
  #advice?: string;
  #isShown = false;

  /** With the program's `files`, it also tells the time left, and what to shrink. A replay has no known end. */
  constructor(files?: InputFile[]) {
    this.#files = files;
  }

  show(progress: Progress): void {
    const { text, isLong } = this.#pace.note(progress);
    if ((progress.elapsedMs < QUIET_MS && !isLong) || !isTerminal(STDERR)) return;
    if (isLong && this.#files) this.#advice ??= adviceFor(this.#files);
    write(STDERR, overlay(` [${this.#files ? text : describeProgress(progress)}${this.#advice ?? ""}]`));
    this.#isShown = true;
  }

  /** Makes way for the program's output. */
  erase(): void {
    if (this.#isShown) write(STDERR, ERASE_REST);
    this.#isShown = false;
  }
}

const BAR_WIDTH = 30;
const REDRAW_MS = 100;

/** Gives a function that draws how much of a long job is done, and erases that at the end. */
export function progressBar(verb: string): (done: number, total: number) => void {
  if (!isTerminal(STDERR)) return () => {};
  const start = performance.now();
  let drawn = start;
  return (done, total) => {
    const now = performance.now();
    if (done === total) return write(STDERR, ERASE_LINE);
    if (now - drawn < REDRAW_MS) return;
    drawn = now;
    const bar = "#".repeat((BAR_WIDTH * done) / total).padEnd(BAR_WIDTH, ".");
    const left = Math.ceil((((now - start) / done) * (total - done)) / 1000);
    write(STDERR, `${ERASE_LINE}[${bar}] ${verb} ${done} of ${total}, about ${left} s left`);
  };
}
