// Shades a grid's blocks by how much work they do. It is grey, so that it is not mistaken for the threads' colours.

import { type Dim3, rankOf } from "../../../emu/js/shapes.ts";
import type { GridSurvey } from "../../../emu/js/trace.ts";
import { count, plural } from "../format.ts";
import type { Paint } from "../parts/drawing.tsx";
import type { LegendEntry } from "../parts/Figure.tsx";

export interface GridShading {
  legend: LegendEntry[];
  /** Of the square of `span` blocks a side that begins at `first`. */
  look(first: Dim3, span: number): { paint: Paint; faulted: boolean; meaning: string };
}

const grey = (share: number): string => `color-mix(in oklab, var(--work) ${Math.round(share * 100)}%, var(--raised))`;

export function gridShading({ threadInstructions, faulted: faultedRanks }: GridSurvey, grid: Dim3): GridShading {
  const least = threadInstructions.reduce((a, b) => Math.min(a, b));
  const most = threadInstructions.reduce((a, b) => Math.max(a, b));
  const faults = new Set(faultedRanks);
  const legend = [
    least < most && {
      mark: "ramp",
      paint: `linear-gradient(to right, ${grey(0.15)}, ${grey(1)})`,
      label: "a block's work",
    },
    faults.size > 0 && { paint: "var(--bad)", label: `× at fault: ${plural(faults.size, "block")}` },
  ];
  return {
    legend: legend.filter((entry) => entry !== false),
    look([left, top, z], span) {
      let [work, blocks, faulted] = [0, 0, false];
      for (let y = top; y < Math.min(top + span, grid[1]); y++) {
        for (let x = left; x < Math.min(left + span, grid[0]); x++) {
          const rank = rankOf([x, y, z], grid);
          work += threadInstructions[rank];
          faulted ||= faults.has(rank);
          blocks++;
        }
      }
      const share = least < most ? 0.15 + (0.85 * (work / blocks - least)) / (most - least) : 0.4;
      const paint = faulted ? { fill: "var(--bad)", ink: "var(--surface)" } : { fill: grey(share), ink: "var(--ink)" };
      return { paint, faulted, meaning: `${count(work)} thread instructions${faulted ? ", at fault" : ""}` };
    },
  };
}
