// The ways to colour a block's threads.

import { WARP_SIZE } from "../../../emu/js/shapes.ts";
import type { WarpTrace } from "../../../emu/js/trace.ts";
import type { Scalar } from "../../../emu/js/types.ts";
import { plural, scalar } from "../format.ts";
import { category, type Paint, SHADES, shade } from "../parts/drawing.tsx";
import type { LegendEntry } from "../parts/Figure.tsx";
import { currentStep, hasLane, range, type Snapshot } from "../snapshot.ts";

export interface ThreadLook {
  paint?: Paint;
  label: string;
  /** What the colour stands for. */
  meaning: string;
}

export interface Colouring {
  legend: LegendEntry[];
  look(rank: number): ThreadLook;
}

export interface ColouringChoice {
  name: string;
  make(snapshot: Snapshot): Colouring;
}

const pathName = (path: number): string => (path < 26 ? String.fromCharCode(65 + path) : String(path + 1));

function byPath({ trace: { threads } }: Snapshot): Colouring {
  const LISTED = 5;
  const paths = Math.max(...threads.paths) + 1;
  const legend: LegendEntry[] = range(Math.min(paths, LISTED)).map((path) => ({
    paint: category(path).fill,
    label: `path ${pathName(path)}: ${plural(threads.paths.filter((other) => other === path).length, "thread")}`,
  }));
  if (paths > LISTED) legend.push({ label: `and ${plural(paths - LISTED, "other path")}`, mark: "none" });
  return {
    legend,
    look(rank) {
      const path = threads.paths[rank];
      return { paint: category(path), label: paths > 1 ? pathName(path) : "", meaning: `path ${pathName(path)}` };
    },
  };
}

function byValue(values: readonly (Scalar | null)[], name: string): Colouring {
  const numbers = values
    .filter((value) => value !== null)
    .map(Number)
    .filter(Number.isFinite);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const legend: LegendEntry[] = numbers.length
    ? [{ paint: SHADES, mark: "ramp", label: `${name}: ${scalar(low)} to ${scalar(high)}` }]
    : [];
  if (numbers.length < values.length) legend.push({ paint: "var(--idle)", label: "never assigned, or not a number" });
  return {
    legend,
    look(rank) {
      const value = values[rank];
      if (value === null) return { label: "", meaning: "never assigned" };
      const paint = Number.isFinite(Number(value)) ? shade((Number(value) - low) / (high - low || 1)) : undefined;
      return { paint, label: scalar(value, 2), meaning: `${name} = ${scalar(value)}` };
    },
  };
}

function byState(snapshot: Snapshot): Colouring {
  const step = currentStep(snapshot);
  const running: ThreadLook = { paint: category(0), label: "▸", meaning: "running" };
  const waiting: ThreadLook = { paint: category(1), label: "…", meaning: "waiting" };
  const exited: ThreadLook = { paint: { fill: "var(--muted)", ink: "var(--surface)" }, label: "–", meaning: "exited" };
  const elsewhere: ThreadLook = { label: "", meaning: "in another warp" };
  return {
    legend: [running, waiting, exited, elsewhere].map(({ paint, meaning }) => ({
      paint: paint?.fill ?? "var(--idle)",
      label: meaning,
    })),
    look(rank) {
      if (!step || Math.floor(rank / WARP_SIZE) !== snapshot.trace.warp) return elsewhere;
      return hasLane(step.lanes, rank % WARP_SIZE) ? running : hasLane(step.live, rank % WARP_SIZE) ? waiting : exited;
    },
  };
}

/** Marks the threads at fault, whatever else is shown. */
function withFaults({ legend, look }: Colouring, { threads }: WarpTrace): Colouring {
  const faulted = new Set(threads.faulted);
  if (!faulted.size) return { legend, look };
  const paint = { fill: "var(--bad)", ink: "var(--surface)" };
  return {
    legend: [...legend, { paint: paint.fill, label: `× at fault: ${plural(faulted.size, "thread")}` }],
    look: (rank) =>
      faulted.has(rank) ? { paint, label: "×", meaning: `${look(rank).meaning}, at fault` } : look(rank),
  };
}

export function colouringChoices(trace: WarpTrace): ColouringChoice[] {
  const isShadowed = (name: string): boolean => trace.variables.filter((other) => other.name === name).length > 1;
  return [
    { name: "path taken", make: (snapshot) => withFaults(byPath(snapshot), trace) },
    { name: "state at this step", make: byState },
    { name: "instructions run", make: () => withFaults(byValue(trace.threads.instructions, "instructions"), trace) },
    ...trace.variables.map(({ name, line, last }) => ({
      name: isShadowed(name) ? `last value of ${name} (line ${line})` : `last value of ${name}`,
      make: () => byValue(last, name),
    })),
  ];
}
