// A run on several cores, which may have to be abandoned and run again on one (docs/cores.md). The world outside sees
// only one run: each read and write happens once, and no output is repeated.
import type { World } from "./core.ts";
import type { Crew, Workers } from "./crew.ts";
import { RequestError } from "./errors.ts";
import { Journal } from "./journal.ts";
import { nextTask, type Run } from "./run.ts";
import type { RunHooks, RunRequest } from "./types.ts";

/** Each helper generates and compiles its own code, so more seldom pay. */
const MOST_CORES_UNASKED = 8;
/** MOST_HELPERS in emu/machine/spread/crew.h, and the first. */
const MOST_CORES = 64;
/** A program that reads more goes on with one core, so that its input need not be kept. */
const MOST_KEPT_BYTES = 256 << 20;

export class Speculation {
  readonly world: World;
  isAbandoned = false;
  readonly #journal: Journal;
  readonly #threads: RunRequest["threads"];
  #crew!: Crew;
  #startMs?: number;

  constructor(
    outside: World,
    readonly workers: Workers,
    threads: RunRequest["threads"],
  ) {
    if (threads !== "auto" && !(Number.isInteger(threads) && Number(threads) > 0))
      throw new RequestError(`threads must be a whole number from 1 up, or "auto"`);
    const journal = new Journal(outside);
    this.#journal = journal;
    this.#threads = threads;
    this.world = {
      fileSystem: journal.fileSystem,
      readInput: (capacity) => journal.readInput(capacity),
      onOutput(stream, bytes) {
        journal.onOutput(stream, bytes);
        journal.speak(outside.onOutput);
      },
    };
  }

  /** Helpers take memory too, so one core alone may not run out of it. */
  get mayExplainCrash(): boolean {
    return this.#startMs !== undefined && this.#crew.hired > 0 && this.#journal.remembers;
  }

  /** Cores that were asked for by number start at once, while the program compiles. */
  async engage(crew: Crew): Promise<void> {
    this.#crew = crew;
    if (this.#threads !== "auto") crew.hire(this.#helpers);
    while (this.workers.always && crew.started < crew.hired) await nextTask();
  }

  async finish(run: Run, hooks: RunHooks): Promise<void> {
    this.#startMs = performance.now();
    let mayHire = this.#threads === "auto";
    run.useCrew(this.#crew.pointer, mayHire ? MOST_CORES_UNASKED - 1 : this.#helpers, this.workers.always ?? false);
    await run.finish(hooks, () => {
      if (mayHire && run.wantsHelpers()) {
        mayHire = false;
        this.#crew.hire(this.#helpers);
      }
      if (this.#journal.keptBytes > MOST_KEPT_BYTES) this.#journal.remembers = run.stopSpreading();
    });
    this.isAbandoned = run.isAbandoned;
  }

  /** Readies the world for the second run, and gives the milliseconds that the first has taken. */
  rewind(): number {
    this.#journal.mark = { calls: 0, outputBytes: 0 };
    this.#journal.remembers = false;
    return performance.now() - Number(this.#startMs);
  }

  get #helpers(): number {
    const wanted = this.#threads === "auto" ? MOST_CORES_UNASKED : Number(this.#threads);
    return Math.min(wanted, this.workers.cores(), MOST_CORES) - 1;
  }
}
