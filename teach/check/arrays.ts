// Compares arrays, element by element.
import { sizeOf, valuesOf } from "../../emu/js/launch.ts";
import { floatsAgree, integersAgree, typicalSize } from "./numbers.ts";
import type { ArrayDifference, ArrayResult, Tolerance, Values } from "./types.ts";

export function elementsOf({ type, bytes }: Omit<Values, "width">): ArrayLike<number | bigint> {
  const whole = bytes.subarray(0, bytes.length - (bytes.length % sizeOf(type)));
  return valuesOf({ name: "", type, bytes: whole.byteOffset % sizeOf(type) ? new Uint8Array(whole) : whole });
}

export function sortedValues(values: Values): Values {
  const sorted = (elementsOf(values) as Float64Array).slice().sort();
  return { ...values, bytes: new Uint8Array(sorted.buffer) };
}

/** Elements that only one side has are wrong. */
export function arrayDifference(
  { name, values: expected, timed }: ArrayResult,
  actual: Values,
  tolerance: Tolerance,
): ArrayDifference | undefined {
  const [wanted, got] = [elementsOf(expected), elementsOf(actual)];
  const areFloats = expected.type.startsWith("f") || actual.type.startsWith("f");
  const limits = expected.type.startsWith("f")
    ? tolerance
    : { ...tolerance, relative: 0, absolute: tolerance.integers };
  const slack = areFloats ? tolerance.relative * typicalSize(wanted) : 0;
  const wrong = new Uint8Array(Math.max(wanted.length, got.length)).fill(1);
  for (let i = 0; i < Math.min(wanted.length, got.length); i++) {
    const agree = areFloats
      ? floatsAgree(Number(wanted[i]), Number(got[i]), limits, slack)
      : integersAgree(wanted[i], got[i], tolerance);
    if (agree) wrong[i] = 0;
  }
  for (const i of timed ?? []) if (i < got.length) wrong[i] = 0;
  const first = wrong.indexOf(1);
  if (first < 0) return undefined;
  return { kind: "array", name, expected, actual, wrong, first, count: wrong.reduce((sum, bit) => sum + bit, 0) };
}
