// The path from a whole grid down to one block. A grid too large to draw is shown as tiles of blocks, then the tile
// that holds the chosen block, and so on: three levels reach a quarter of a million blocks.
import type { Dim3 } from "../../../emu/js/shapes.ts";

type Pair = readonly [x: number, y: number];

export interface ZoomLevel {
  /** The first block shown, and the one after the last. */
  from: Pair;
  to: Pair;
  /** Each cell is a square of this many blocks a side. */
  span: number;
  cells: Pair;
  chosen: Pair;
}

/** `side` is the most cells in a row or a column. */
export function zoomLevels(grid: Dim3, block: Dim3, side: number): ZoomLevel[] {
  const both = (value: (axis: 0 | 1) => number): Pair => [value(0), value(1)];
  const levels: ZoomLevel[] = [];
  for (let span = 1; span === 1 || span < Math.max(grid[0], grid[1]); span *= side) {
    const from = both((axis) => block[axis] - (block[axis] % (span * side)));
    const to = both((axis) => Math.min(from[axis] + span * side, grid[axis]));
    const cells = both((axis) => Math.ceil((to[axis] - from[axis]) / span));
    levels.unshift({ from, to, span, cells, chosen: both((axis) => Math.floor((block[axis] - from[axis]) / span)) });
  }
  return levels;
}
