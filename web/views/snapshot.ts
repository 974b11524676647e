// What every view draws from: one position in a run, and the history of the warp at that position.

import { volume, WARP_SIZE, warpCount } from "../../emu/js/shapes.ts";
import type { TracedStep, WarpTrace } from "../../emu/js/trace.ts";
import type { LaunchReport } from "../../emu/js/types.ts";

export const LANES: readonly number[] = Array.from({ length: WARP_SIZE }, (_, lane) => lane);

export interface Position {
  launch: number;
  /** The block's rank in the grid. */
  block: number;
  warp: number;
  lane: number;
  /** Counts the steps of the warp's history. */
  step: number;
  /** Picks among the step's accesses; see `siteKey`. */
  site?: string;
}

export interface SourceLine {
  file: string;
  line: number;
}

export interface Snapshot {
  position: Position;
  launch: LaunchReport;
  /** Its page of steps holds the position. */
  trace: WarpTrace;
  /** The lines of each file, as they were when the program ran. */
  sources: ReadonlyMap<string, readonly string[]>;
}

export interface ViewProps extends Snapshot {
  onMove(change: Partial<Position>): void;
}

export const hasLane = (mask: number, lane: number): boolean => ((mask >>> lane) & 1) === 1;
export const lanesOf = (mask: number): number[] => LANES.filter((lane) => hasLane(mask, lane));
export const threadRank = ({ warp, lane }: Position): number => warp * WARP_SIZE + lane;
export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(value, high));
export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export function currentStep({ trace, position }: Snapshot): TracedStep | undefined {
  return trace.steps[position.step - trace.firstStep];
}

export function sourceText(sources: Snapshot["sources"], file: string | null, line: number): string {
  return sources.get(file ?? "")?.[line - 1]?.trim() ?? "";
}

/** The nearest position that exists in these launches, of which there is at least one. */
export function confine(position: Position, launches: readonly LaunchReport[]): Position {
  const launch = clamp(position.launch, 0, launches.length - 1);
  const { grid, block } = launches[launch];
  const warp = clamp(position.warp, 0, warpCount(block) - 1);
  return {
    ...position,
    launch,
    block: clamp(position.block, 0, volume(grid) - 1),
    warp,
    lane: clamp(position.lane, 0, Math.min(WARP_SIZE, volume(block) - warp * WARP_SIZE) - 1),
    step: Math.max(position.step, 0),
  };
}

/** The steps at which a lane comes to the line from another. They can be counted only on a trace's first page. */
export function visitsTo({ firstStep, steps }: WarpTrace, { file, line }: SourceLine, lane: number): number[] {
  let wasThere = false;
  return (firstStep ? [] : steps).flatMap((step, index) => {
    if (!hasLane(step.lanes, lane)) return [];
    const arrives = !wasThere;
    wasThere = step.file === file && step.line === line;
    return arrives && wasThere ? [index] : [];
  });
}
