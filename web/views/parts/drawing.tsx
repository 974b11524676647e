// What the SVG pictures share.
import type { ComponentChildren, JSX } from "preact";
import { clamp } from "../snapshot.ts";

/** The width of one character of 11px code. */
export const CHARACTER = 6.6;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Paint {
  fill: string;
  /** Text that can be read on the fill. */
  ink: string;
}

const CATEGORIES = 6;

/** Colours that colour-blind readers can tell apart. They repeat, so a picture adds a label or a shape. */
export const category = (index: number): Paint => ({
  fill: `var(--category-${index % CATEGORIES})`,
  ink: "var(--on-category)",
});

export type Rgb = readonly [number, number, number];

export const css = (colour: Rgb): string => `rgb(${colour.join(" ")})`;

/** Even steps along the viridis colour map, without its darkest end. */
// biome-ignore format: a short table
const RAMP: Rgb[] = [
  [71, 42, 122], [62, 76, 138], [48, 106, 142], [37, 132, 142], [31, 159, 136],
  [55, 184, 120], [110, 206, 88], [181, 222, 43], [253, 231, 37],
];

/** From dark at 0 to light at 1, in even steps of lightness. */
export function rampAt(share: number): Rgb {
  const place = clamp(share || 0, 0, 1) * (RAMP.length - 1);
  const [below, above] = [RAMP[Math.floor(place)], RAMP[Math.ceil(place)]];
  const mix = (channel: number): number => Math.round(below[channel] + (above[channel] - below[channel]) * (place % 1));
  return [mix(0), mix(1), mix(2)];
}

export const shade = (share: number): Paint => ({ fill: css(rampAt(share)), ink: share > 0.42 ? "#10151c" : "#fff" });

export const SHADES = `linear-gradient(to right, ${RAMP.map(css)})`;

/** A smooth wire that leaves one point downwards and reaches the other from above. */
export function wire(x1: number, y1: number, x2: number, y2: number): string {
  const middle = (y1 + y2) / 2;
  return `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`;
}

/** Its `Figure` describes it to screen readers, and the position bar does by keyboard what a click does here. */
export function Drawing({
  width,
  height,
  children,
}: {
  width: number;
  height: number;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <svg class="drawing" width={width} height={height} aria-hidden="true">
      {children}
    </svg>
  );
}

interface CellProps extends Box {
  paint?: Paint;
  class?: string;
  label?: string;
  tip?: string;
  onPick?(): void;
}

/** A rounded box in its place, with a gap around it, and a label if that fits. */
export function Cell({
  x,
  y,
  width,
  height,
  paint,
  label = "",
  tip,
  onPick,
  class: kind = "",
}: CellProps): JSX.Element {
  const gap = Math.min(width, height) > 9 ? 2 : Math.min(width, height) > 4 ? 1 : 0;
  const fontSize = Math.min(11, height - 4, (width - gap - 2) / (0.6 * label.length));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: see Drawing
    <g class={`cell ${kind} ${onPick ? "pickable" : ""}`} onClick={onPick}>
      {tip && <title>{tip}</title>}
      <rect
        x={x + gap / 2}
        y={y + gap / 2}
        width={width - gap}
        height={height - gap}
        rx={gap * 1.5}
        style={{ fill: paint?.fill }}
      />
      {label && fontSize >= 7.5 && (
        <text
          x={x + width / 2}
          y={y + height / 2}
          font-size={fontSize}
          style={{ fill: kind.includes("faded") ? undefined : paint?.ink }}
        >
          {label}
        </text>
      )}
    </g>
  );
}

/** The ring around what is chosen. */
export function Ring({ x, y, width, height }: Box): JSX.Element {
  return <rect class="ring" x={x - 0.5} y={y - 0.5} width={width + 1} height={height + 1} rx={4} />;
}
