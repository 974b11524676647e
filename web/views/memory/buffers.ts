// Reading a buffer: what to call it, how to lay it out, and where two differ.
import { sizeOf } from "../../../emu/js/launch.ts";
import type { ListedBuffer } from "../../../emu/js/memory.ts";
import { type LaunchReport, SCALAR_TYPES, type ScalarType } from "../../../emu/js/types.ts";
import { elementsOf } from "../../../teach/check/arrays.ts";
import { range, type Snapshot, sourceText } from "../snapshot.ts";

/** FRESH_BYTE in emu/machine/memory.h. */
const FRESH_BYTE = 0xcd;
/** Allows floats another order of summation. */
export const TOLERANCE = 1e-4;

/** The 16-bit floats, which JavaScript has no array for, by the width of their fraction. */
const FRACTION_BITS = { f16: 10, bf16: 7 };
type NarrowFloat = keyof typeof FRACTION_BITS;
export type BufferType = ScalarType | NarrowFloat;
export const BUFFER_TYPES: readonly BufferType[] = [...SCALAR_TYPES, "f16", "bf16"];

const isNarrow = (type: BufferType): type is NarrowFloat => type in FRACTION_BITS;
export const storedAs = (type: BufferType): ScalarType => (isNarrow(type) ? "u16" : type);

function widen(bits: number, type: NarrowFloat): number {
  const unit = 2 ** FRACTION_BITS[type];
  const [exponent, fraction, top] = [Math.floor((bits & 0x7fff) / unit), (bits % unit) / unit, 0x8000 / unit - 1];
  const size =
    exponent === top
      ? fraction
        ? Number.NaN
        : Number.POSITIVE_INFINITY
      : (Math.sign(exponent) + fraction) * 2 ** (Math.max(exponent, 1) - (top >> 1));
  return bits & 0x8000 ? -size : size;
}

const TYPE_WORDS: [RegExp, BufferType][] = [
  [/bfloat16/, "bf16"],
  [/\b(__)?half2?\b/, "f16"],
  [/\bdouble\b/, "f64"],
  [/\bfloat\d?\b/, "f32"],
  [/\b(char|uchar\d|uint8_t)\b/, "u8"],
  [/\b(long|size_t|u?int64_t)\b/, "i64"],
  [/\bshort\b/, "i16"],
  [/\b(unsigned|uint32_t)\b/, "u32"],
  [/\bint\b/, "i32"],
];

/** Memory from malloc has no name of its own, so it borrows that of the variable on the line that allocates it. */
export function bufferName(buffer: ListedBuffer, sources: Snapshot["sources"]): string {
  const line = sourceText(sources, buffer.file, buffer.line);
  const names = [...line.matchAll(/&\s*(\w+)\s*,|(\w+)\s*=[^=;,]*(?:alloc|new)\b|vector<.*?>\s*(\w+)/g)];
  return buffer.name ?? (names.length === 1 ? names[0].slice(1).join("") : `line ${buffer.line}`);
}

/** A first guess, which the user can change. */
export function likelyType(
  buffer: ListedBuffer,
  list: readonly ListedBuffer[],
  sources: Snapshot["sources"],
): BufferType {
  const line = sourceText(sources, buffer.file, buffer.line);
  const twin = list.find((other) => other.scalarType && other.bytes === buffer.bytes);
  const declared = TYPE_WORDS.find(([word, type]) => isNarrow(type) && word.test(buffer.elementType ?? ""))?.[1];
  return (
    declared ?? buffer.scalarType ?? TYPE_WORDS.find(([word]) => word.test(line))?.[1] ?? twin?.scalarType ?? "f32"
  );
}

/** The declared width; or one that a 2-D launch just covers; or any that makes a pleasant picture. */
export function likelyColumns(buffer: ListedBuffer, elements: number, { grid, block }: LaunchReport): number {
  if (buffer.shape.length > 1) return buffer.shape.at(-1) as number;
  if (grid[1] * block[1] > 1) {
    const covered = range(block[0]).map((spare) => grid[0] * block[0] - spare);
    const fitting = covered.find(
      (width) => elements % width === 0 && Math.ceil(elements / width / block[1]) === grid[1],
    );
    if (fitting) return fitting;
    if (Number.isInteger(Math.sqrt(elements))) return Math.sqrt(elements);
  }
  return pleasantColumns(elements);
}

export const pleasantColumns = (elements: number): number =>
  Math.min(elements, Math.max(16, 2 ** Math.ceil(Math.log2(Math.sqrt(elements)))));

export interface Values {
  length: number;
  isFloat: boolean;
  at(index: number): number;
  exact(index: number): number | bigint;
  /** It still holds the pattern of fresh memory. One or two bytes may well hold that by chance. */
  isFresh(index: number): boolean;
}

export function readValues(bytes: Uint8Array, type: BufferType): Values {
  const size = sizeOf(storedAs(type));
  const stored = elementsOf({ type: storedAs(type), bytes });
  const values = isNarrow(type) ? Float32Array.from(stored, (bits) => widen(Number(bits), type)) : stored;
  return {
    length: values.length,
    isFloat: type.includes("f"),
    at: (index) => Number(values[index]),
    exact: (index) => values[index],
    isFresh: (index) =>
      size >= 4 &&
      bytes[index * size] === FRESH_BYTE &&
      bytes.subarray(index * size, (index + 1) * size).every((byte) => byte === FRESH_BYTE),
  };
}

export function extent(values: Values): { low: number; high: number; fresh: number; notFinite: number } {
  const found = { low: Number.POSITIVE_INFINITY, high: Number.NEGATIVE_INFINITY, fresh: 0, notFinite: 0 };
  for (let index = 0; index < values.length; index++) {
    const value = values.at(index);
    if (values.isFresh(index)) found.fresh++;
    else if (!Number.isFinite(value)) found.notFinite++;
    else [found.low, found.high] = [Math.min(found.low, value), Math.max(found.high, value)];
  }
  return found;
}

export interface Difference {
  /** 1 for each element that differs, as far as both buffers reach. */
  marks: Uint8Array;
  count: number;
  first: number;
}

export function difference(a: Values, b: Values): Difference {
  const marks = new Uint8Array(Math.min(a.length, b.length));
  let count = 0;
  for (let index = 0; index < marks.length; index++) {
    const [x, y] = [a.at(index), b.at(index)];
    const isClose = Object.is(x, y) || Math.abs(x - y) / Math.min(Math.abs(x), Math.abs(y)) <= TOLERANCE;
    if (a.exact(index) === b.exact(index) || (a.isFloat && isClose)) continue;
    marks[index] = 1;
    count++;
  }
  return { marks, count, first: marks.indexOf(1) };
}
