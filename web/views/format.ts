// Numbers and sizes in words, the same in every locale.

import type { Dim3 } from "../../emu/js/shapes.ts";
import type { Scalar } from "../../emu/js/types.ts";
import { hasLane, lanesOf } from "./snapshot.ts";

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export const count = (value: number): string => whole.format(value);
export const plural = (value: number, noun: string, many = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : many}`;
export const rounded = (value: number, digits = 3): string => String(Number(value.toPrecision(digits)));

/** Never rounds a part up to the whole. */
export const percent = (share: number): string => `${share < 1 ? Math.min(Math.round(share * 100), 99) : 100}%`;

export function scalar(value: Scalar, digits = 6): string {
  return typeof value === "number" && !Number.isInteger(value) ? rounded(value, digits) : String(value);
}

function scaled(value: number, base: number, units: readonly string[]): string {
  const power = Math.min(Math.floor(Math.log(Math.max(value, 1)) / Math.log(base) + 1e-9), units.length - 1);
  return `${rounded(value / base ** power)} ${units[power]}`;
}

export const bytes = (value: number): string => scaled(value, 1024, ["B", "KiB", "MiB", "GiB"]);
export const duration = (nanoseconds: number): string => scaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"]);

/** How many of the three dimensions are in use. */
export const dimensions = (size: Dim3): number => (size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1);

/** `16 × 16`, without the dimensions that are not in use. */
export const shape = (size: Dim3): string => size.slice(0, dimensions(size)).map(count).join(" × ");

/** `(3, 1)` in a 2-D shape, and `3` in a 1-D one. */
export function coordinates(index: Dim3, size: Dim3): string {
  return dimensions(size) === 1 ? String(index[0]) : `(${index.slice(0, dimensions(size)).join(", ")})`;
}

/** `0–7, 16, 18` */
export function laneList(mask: number): string {
  const lanes = lanesOf(mask);
  const ends = lanes.filter((lane) => lane === 31 || !hasLane(mask, lane + 1));
  const starts = lanes.filter((lane) => lane === 0 || !hasLane(mask, lane - 1));
  return starts.map((start, run) => (start === ends[run] ? start : `${start}–${ends[run]}`)).join(", ") || "none";
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, Math.max(length - 1, 0))}…` : text;
