// Launch descriptions: checking one against its kernel, making its arguments' bytes, and reading its results.
import { RequestError } from "./errors.ts";
import {
  type BufferResult,
  type Fill,
  type KernelParameter,
  type KernelSignature,
  type LaunchArgument,
  type LaunchDescription,
  SCALAR_TYPES,
  type Scalar,
  type ScalarType,
} from "./types.ts";

const ARRAYS = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  i64: BigInt64Array,
  u64: BigUint64Array,
  f32: Float32Array,
  f64: Float64Array,
} satisfies Record<ScalarType, unknown>;

const FILLS = ["zero", "index", "random", "unset"];
const UINT32_MAX = 2 ** 32 - 1;

type Numbers = ArrayLike<number | bigint> & Iterable<number | bigint>;

export function sizeOf(type: ScalarType): number {
  return ARRAYS[type].BYTES_PER_ELEMENT;
}

export function valuesOf({ type, bytes }: BufferResult): Numbers {
  return new ARRAYS[type](bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length / sizeOf(type));
}

/** The fewest digits that name this float. */
export function shortFloat(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

// ---- Checking

function insist(holds: boolean, field: string, rule: string): asserts holds {
  if (!holds) throw new RequestError(`in the launch description, ${field} ${rule}`);
}

function insistOnFields(value: unknown, field: string, allowed: string[]): void {
  insist(typeof value === "object" && value !== null && !Array.isArray(value), field, "must be an object");
  const stray = Object.keys(value).find((key) => !allowed.includes(key));
  insist(stray === undefined, field, `has the unknown field "${stray}"; its fields are ${allowed.join(", ")}`);
}

function isWithin(value: unknown, least: number, most: number): boolean {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

function fits(value: unknown, type: ScalarType): boolean {
  if (type.startsWith("f")) {
    if (typeof value !== "string") return typeof value === "number";
    return value === "NaN" || (value.trim() !== "" && !Number.isNaN(Number(value)));
  }
  if (!(Number.isSafeInteger(value) || (typeof value === "string" && /^-?\d+$/.test(value)))) return false;
  // PTX declares signed parameters as unsigned, so either reading of the bits will do.
  const [integer, bits] = [BigInt(value as Scalar), 8 * sizeOf(type)];
  return BigInt.asIntN(bits, integer) === integer || BigInt.asUintN(bits, integer) === integer;
}

function isFill(fill: Fill, type: ScalarType): boolean {
  if (Array.isArray(fill)) return fill.length > 0 && fill.every((value) => fits(value, type));
  return typeof fill === "string" ? FILLS.includes(fill) : fits(fill, type);
}

function checkArgument(argument: LaunchArgument, parameter: KernelParameter, field: string): void {
  insistOnFields(argument, field, ["type", "value", "count", "fill", "show", "bytes"]);
  const forms = ["value", "count", "bytes"].filter((key) => key in argument);
  insist(forms.length === 1, field, 'must have just one of "value", "count" (for a buffer) and "bytes"');
  if ("bytes" in argument) {
    const { bytes } = argument;
    const right = Array.isArray(bytes) && bytes.length === parameter.bytes && bytes.every((b) => isWithin(b, 0, 255));
    insist(right, field, `must list ${parameter.bytes} bytes, each from 0 to 255`);
    return;
  }
  const { type } = argument;
  insist(SCALAR_TYPES.includes(type), field, `must have a "type" among ${SCALAR_TYPES.join(", ")}`);
  if ("value" in argument) {
    const sameKind = !parameter.type || parameter.pointer || parameter.type.startsWith("f") === type.startsWith("f");
    const matches = sizeOf(type) === parameter.bytes && sameKind;
    insist(matches, field, `is ${type}, but the kernel takes ${parameter.declaration}`);
    insist(
      fits(argument.value, type),
      field,
      `has the value ${JSON.stringify(argument.value)}, which ${type} cannot hold`,
    );
    return;
  }
  insist(parameter.pointer, field, `is a buffer, but the kernel takes ${parameter.declaration}`);
  insist(isWithin(argument.count, 1, 2 ** 48), field, 'must have a "count" of 1 or more');
  const rule = `must have a "fill" of ${FILLS.join(", ")}, a number that ${type} can hold, or a list of such numbers`;
  insist(isFill(argument.fill ?? "zero", type), field, rule);
}

function findKernel(name: string, kernels: KernelSignature[]): KernelSignature {
  const named = kernels.filter((kernel) => kernel.name === name || kernel.linkName === name);
  const known = kernels.map((kernel) => kernel.name).join(", ") || "none";
  insist(named.length > 0, "kernel", `is ${JSON.stringify(name)}, but the program's kernels are: ${known}`);
  const linkNames = named.map((kernel) => kernel.linkName).join(", ");
  insist(named.length === 1, "kernel", `could mean several; give one of ${linkNames}`);
  return named[0];
}

/** The kernel that the description launches. It may come from a file, so nothing about it is taken on trust. */
export function checkLaunch(launch: LaunchDescription, kernels: KernelSignature[]): KernelSignature {
  insistOnFields(launch, "the top level", ["version", "kernel", "grid", "block", "sharedBytes", "args"]);
  insist(launch.version === 1, "version", "must be the number 1, the only one that this Warpglass reads");
  insist(typeof launch.kernel === "string", "kernel", "must be a kernel's name");
  const kernel = findKernel(launch.kernel, kernels);
  for (const field of ["grid", "block"] as const) {
    const sizes = launch[field];
    const right =
      Array.isArray(sizes) && isWithin(sizes.length, 1, 3) && sizes.every((n) => isWithin(n, 1, UINT32_MAX));
    insist(right, field, "must list one to three whole numbers above 0, such as [16, 16]");
  }
  insist(isWithin(launch.sharedBytes ?? 0, 0, UINT32_MAX), "sharedBytes", "must be a whole number");
  const { parameters } = kernel;
  const names = parameters.map((parameter) => parameter.name).join(", ");
  const counted = Array.isArray(launch.args) && launch.args.length === parameters.length;
  insist(counted, "args", `must list ${parameters.length} arguments (${names})`);
  for (const [i, parameter] of parameters.entries()) {
    checkArgument(launch.args[i], parameter, `args[${i}] (${parameter.name})`);
  }
  return kernel;
}

// ---- Making the bytes

/** From 0 up to 1: a hash of the element's place, so that every buffer differs and every run agrees. */
function random(buffer: number, element: number): number {
  let bits = Math.imul(element + 1, 0x9e3779b1) ^ Math.imul(buffer + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits >>> 8) / 2 ** 24;
}

function filler(fill: Fill, type: ScalarType, position: number): (element: number) => Scalar {
  if (Array.isArray(fill)) return (element) => fill[element % fill.length];
  if (fill === "index") return (element) => element;
  if (fill !== "random") return () => (typeof fill === "number" ? fill : 0);
  if (type.startsWith("f")) return (element) => random(position, element);
  return (element) => Math.floor(random(position, element) * 100);
}

export function argumentSize(argument: LaunchArgument): number {
  if ("bytes" in argument) return argument.bytes.length;
  return sizeOf(argument.type) * ("count" in argument ? argument.count : 1);
}

/** Fills `bytes` with the argument that is at this position among the kernel's. */
export function writeArgument(argument: LaunchArgument, position: number, bytes: Uint8Array): void {
  if ("bytes" in argument) {
    bytes.set(argument.bytes);
    return;
  }
  const { type } = argument;
  const values = valuesOf({ name: "", type, bytes }) as unknown as (number | bigint)[];
  const valueAt = filler("value" in argument ? [argument.value] : (argument.fill ?? "zero"), type, position);
  const convert = type === "i64" || type === "u64" ? BigInt : Number;
  for (let element = 0; element < values.length; element++) values[element] = convert(valueAt(element));
}
