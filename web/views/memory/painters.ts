// The colours of a buffer's elements, and of a comparison.
import { count, scalar } from "../format.ts";
import { css, type Rgb, rampAt, SHADES } from "../parts/drawing.tsx";
import type { LegendEntry } from "../parts/Figure.tsx";
import { range } from "../snapshot.ts";
import { type Difference, extent, type Values } from "./buffers.ts";
import type { Painter } from "./Raster.tsx";

export const LOOKS = { "heat map": 1, "grey image": 1, "RGB image": 3, "RGBA image": 4 } as const;
/** Each look takes that many numbers for a pixel. */
export type Look = keyof typeof LOOKS;

const HEAT = range(256).map((level) => rampAt(level / 255));
const FRESH: Rgb = [222, 224, 230];
const WRONG: Rgb = [200, 50, 12];

export const valueText = (values: Values, index: number, digits = 7): string =>
  index >= values.length
    ? ""
    : values.isFresh(index)
      ? "unset"
      : values.isFloat
        ? scalar(values.at(index), digits)
        : String(values.exact(index));

/** One painter for each buffer, all on one scale. */
export function valuePainters(buffers: Values[], look: Look): { painters: Painter[]; legend: LegendEntry[] } {
  const extents = buffers.map(extent);
  const low = Math.min(...extents.map(({ low }) => low));
  const high = Math.max(...extents.map(({ high }) => high));
  const channels = LOOKS[look];
  const painters = buffers.map((values): Painter => {
    const level = (index: number): number => Math.round(((values.at(index) - low) / (high - low || 1)) * 255);
    function colour(pixel: number): Rgb {
      const index = pixel * channels;
      if (values.isFresh(index)) return FRESH;
      if (!Number.isFinite(values.at(index))) return WRONG;
      if (channels > 1) return [level(index), level(index + 1), level(index + 2)];
      return look === "heat map" ? HEAT[level(index)] : [level(index), level(index), level(index)];
    }
    return {
      length: Math.floor(values.length / channels),
      colour,
      label: (index) => (channels > 1 ? "" : valueText(values, index, 3)),
    };
  });
  const ramp = look === "heat map" ? SHADES : "linear-gradient(to right, #000, #fff)";
  const legend = [
    low <= high && { paint: ramp, mark: "ramp", label: `${scalar(low)} to ${scalar(high)}` },
    extents.some(({ fresh }) => fresh) && { paint: css(FRESH), label: "never written" },
    extents.some(({ notFinite }) => notFinite) && { paint: css(WRONG), label: "NaN or infinite" },
  ];
  return { painters, legend: legend.filter((entry) => entry !== false) };
}

export function differencePainter(
  { marks, count: wrong }: Difference,
  look: Look,
): { painter: Painter; legend: LegendEntry } {
  const channels = LOOKS[look];
  const stressed = new Uint8Array(Math.floor(marks.length / channels));
  marks.forEach((mark, index) => {
    stressed[Math.floor(index / channels)] |= mark;
  });
  return {
    painter: {
      length: stressed.length,
      stressed,
      colour: (index) => (stressed[index] ? WRONG : FRESH),
      label: (index) => (stressed[index] ? "≠" : ""),
    },
    legend: { paint: css(WRONG), label: `≠ differs: ${count(wrong)}` },
  };
}
