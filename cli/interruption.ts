// Ctrl+C, or the signal that `timeout` sends, must not lose what a long run has found.
import type { Diagnostic } from "../emu/js/types.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export class Interruption {
  /** It is never aborted, but a run that has one takes turns with the event loop, which is where signals arrive. */
  readonly signal = new AbortController().signal;
  readonly #tell: (diagnostics: Diagnostic[]) => void;
  #kept: Diagnostic[] = [];

  constructor(tell: (diagnostics: Diagnostic[]) => void) {
    this.#tell = tell;
  }

  /** With nothing to tell, signals are left to end the process at once, even while it waits for input. */
  keep(diagnostics: Diagnostic[]): void {
    if (diagnostics.length > 0 !== this.#kept.length > 0)
      for (const name of SIGNALS) process[diagnostics.length > 0 ? "on" : "off"](name, this.#onSignal);
    this.#kept = diagnostics;
  }

  readonly #onSignal = (name: NodeJS.Signals): void => {
    this.#tell(this.#kept);
    this.keep([]);
    process.kill(process.pid, name);
  };
}
