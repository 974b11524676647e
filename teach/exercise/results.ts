// Chooses which of a solution's results count, and how closely.
import { normalize } from "../../emu/js/files.ts";
import type { ScalarType } from "../../emu/js/types.ts";
import { elementsOf } from "../check/arrays.ts";
import { linesIn, valuesIn } from "../check/compare.ts";
import { metricOf } from "../check/metrics.ts";
import type { Outcome } from "../check/outcome.ts";
import type { ExpectedResult, TextResult, Tolerance } from "../check/types.ts";
import type { TestPlan } from "./load.ts";
import type { Settings } from "./schema.ts";

const RELATIVE_TOLERANCE = 1e-4;
/** For each term of a long sum, and the most that this can come to. */
const [TOLERANCE_PER_TERM, WIDEST_TOLERANCE] = [2 ** -28, 2e-3];
/** Of a binary file, which may be sizes and not floats. */
const HEADER_WORDS = 4;

type Choice = Exclude<NonNullable<Settings["compare"]>, string | number | unknown[]>;
type FileType = ScalarType | "text";

/** A plain list may mix arrays, files and lines. */
function choiceOf({ compare = {} }: Settings, { arrays, files }: Outcome): Choice {
  if (typeof compare === "object" && !Array.isArray(compare)) return compare;
  const choice = { arrays: [] as string[], files: [] as string[], lines: [] as (string | number)[] };
  for (const name of [compare].flat()) {
    if (typeof name === "string" && arrays.has(name)) choice.arrays.push(name);
    else if (typeof name === "string" && files.has(normalize(name))) choice.files.push(name);
    else choice.lines.push(name === "stdout" || name === "output" ? "^" : name);
  }
  return choice;
}

export const isInAnyOrder = ({ compare }: Settings): boolean =>
  typeof compare === "object" && "order" in compare && compare.order === "any";

function typeOfFile(bytes: Uint8Array): FileType {
  const text = new TextDecoder().decode(bytes);
  if (/^P[56]\s/.test(text)) return "u8";
  if (!/[^\P{Cc}\t\r\n]|\ufffd/u.test(text)) return "text";
  const isPlausible = (value: number | bigint): boolean => !value || Math.abs(Math.log10(Math.abs(Number(value)))) < 20;
  const holdsFloats = (type: "f32" | "f64"): boolean => {
    const values = Array.from(elementsOf({ type, bytes }));
    const body = values.slice(values.length > 2 * HEADER_WORDS ? HEADER_WORDS : 0);
    return (
      bytes.length === values.length * (type === "f32" ? 4 : 8) && body.every((v) => !Number.isNaN(v) && isPlausible(v))
    );
  };
  return (["f32", "f64"] as const).find(holdsFloats) ?? "u8";
}

/** A line's text is taken as it stands if it is no pattern, or matches only that way. */
function patternFor(wanted: string, lines: string[]): string | undefined {
  return [wanted, wanted.replace(/[^\w\s]/g, "\\$&")].find((pattern) => {
    try {
      return lines.some((line) => new RegExp(pattern).test(line));
    } catch {
      return false;
    }
  });
}

export function chooseResults(plan: TestPlan, outcome: Outcome): ExpectedResult[] {
  const anyOrder = isInAnyOrder(plan.settings);
  const choice = choiceOf(plan.settings, outcome);
  const all = { arrays: [...outcome.arrays.keys()], files: [...outcome.files.keys()], lines: undefined };
  const isChosen = choice.arrays || choice.files || choice.lines;
  const { arrays = [], files = [], lines: wanted }: Choice = isChosen ? choice : all;
  const refuse = (what: string): never => {
    throw plan.errorAt(["compare"], `in the test "${plan.name}", the solution ${what}`);
  };
  const text = (result: Omit<TextResult, "lines">): TextResult => ({
    ...result,
    lines: linesIn(outcome, result, anyOrder) ?? [],
  });

  const results: ExpectedResult[] = [];
  for (const name of [arrays].flat()) {
    if (!outcome.arrays.has(name)) refuse(`gives no array "${name}"; it gives: ${all.arrays.join(", ") || "none"}`);
    for (const [key, { type, bytes, width }] of outcome.arrays) {
      const isRepeat = isChosen && key.startsWith(`${name} (`);
      if (key === name || isRepeat) results.push({ kind: "array", name: key, values: { type, bytes, width } });
    }
  }
  for (const file of [files].flat()) {
    const name = normalize(typeof file === "string" ? file : file.name);
    const bytes = outcome.files.get(name) ?? refuse(`writes no file ${name}`);
    const type = typeof file === "string" ? typeOfFile(bytes) : file.type;
    results.push(
      type === "text" ? text({ kind: "file", name }) : { kind: "file", name, values: { type, bytes, width: 0 } },
    );
  }
  for (const result of results) {
    if ("values" in result && anyOrder) {
      const { type, bytes, width } = valuesIn(outcome, result, true) ?? result.values;
      result.values = { type, bytes, width };
    }
  }

  const output = text({ kind: "output", name: "output" });
  if (!isChosen) return [...results, output];
  const lines = [wanted ?? []].flat();
  const printed = output.lines.map((line) => line.text);
  const only = lines
    .filter((line) => typeof line === "string")
    .map((line) => patternFor(line, printed) ?? refuse(`gives no array, file or line like "${line}"`));
  const numbers = lines.filter((line) => typeof line === "number");
  for (const number of numbers)
    if (!output.lines.some((line) => line.number === number)) refuse(`prints no line ${number}`);
  return lines.length > 0 ? [...results, text({ kind: "output", name: "output", only, numbers })] : results;
}

/** The default widens for kernels that sum a large array into a few values, since the error grows with the terms. */
export function toleranceOf({ tolerance }: Settings, { report, trial, arrays }: Outcome): Tolerance {
  if (typeof tolerance === "number") return { relative: tolerance, absolute: tolerance, integers: 0 };
  const inputBytes = trial?.largestBytes ?? 0;
  const reduces = 4 * 32 * metricOf(report.launches, "globalStoreSectors") <= inputBytes;
  const resultBytes = Math.max(4, ...Array.from(arrays.values(), ({ bytes }) => bytes.length));
  const widened = reduces ? Math.min((TOLERANCE_PER_TERM * inputBytes) / resultBytes, WIDEST_TOLERANCE) : 0;
  const usual = tolerance?.absolute === undefined ? Math.max(RELATIVE_TOLERANCE, widened) : 0;
  return { relative: tolerance?.relative ?? usual, absolute: tolerance?.absolute, integers: tolerance?.integers ?? 0 };
}
