// How a long run is going, in words for the page and the terminal.
import type { Progress } from "./types.ts";

/** A launch is watched this long before its pace is trusted. */
const WATCH_MS = 400;
/** Longer than this is worth making smaller. */
const LONG_LEFT_MS = 60_000;
/** The same for host code and for many short launches, whose end cannot be foreseen. */
const LONG_ELAPSED_MS = 15_000;

/** Such as `multiply, 12% of its blocks, 3.0 s`. */
export function describeProgress({ elapsedMs, launches, launch, diagnostics }: Progress): string {
  const kernel = launches > 1 ? `launch ${launches}, ${launch?.kernel}` : launch?.kernel;
  const place = launch ? `${kernel}, ${Math.min(Math.floor(launch.done * 100), 99)}% of its blocks` : "host code";
  const found = diagnostics.filter(({ severity }) => severity === "error").length;
  const findings = found ? `, ${found} finding${found > 1 ? "s" : ""} so far` : "";
  return `${place}, ${(elapsedMs / 1000).toFixed(1)} s${findings}`;
}

function describeTime(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`;
}

export interface Outlook {
  text: string;
  /** Once true, it stays so for the run. */
  isLong: boolean;
}

/** Follows one run, and foresees the end of each launch from the rate at which its blocks start. */
export class Pace {
  #first?: Progress;
  #isLong = false;

  note(progress: Progress): Outlook {
    const { elapsedMs, launches, launch } = progress;
    if (!this.#first?.launch || this.#first.launches !== launches) this.#first = progress;
    const watchedMs = elapsedMs - this.#first.elapsedMs;
    const gained = launch && this.#first.launch ? launch.done - this.#first.launch.done : 0;
    const leftMs = launch && gained > 0 && watchedMs >= WATCH_MS ? (watchedMs / gained) * (1 - launch.done) : 0;
    this.#isLong ||= leftMs > LONG_LEFT_MS || (!leftMs && elapsedMs > LONG_ELAPSED_MS);
    const left = leftMs ? `; about ${describeTime(leftMs)} left in this launch` : "";
    return { text: describeProgress(progress) + left, isLong: this.#isLong };
  }
}
