// An assignment, and what checking a submission against it gives. All of it is plain data that can be posted to a
// worker; stored.ts turns an assignment into JSON and back.
import type { CompilerOptions } from "../../emu/js/options.ts";
import type { Diagnostic, DiagnosticKind, Engine, RunRequest, ScalarType } from "../../emu/js/types.ts";

export interface NamedBytes {
  name: string;
  content: Uint8Array;
}

/** All that checking asks of an engine. */
export type Runner = Pick<Engine, "check" | "run">;

/** An exercise once its solution has been run. It holds what the solution gave, and nothing of the solution. */
export interface Assignment {
  version: 1;
  /** The version of Warpglass that ran the solution. */
  engine: string;
  id: string;
  title: string;
  /** What the student is given and hands in. */
  starter: NamedBytes[];
  /** The instructor's sources and headers. They replace any copies in a submission. */
  harness: NamedBytes[];
  /** Where links in feedback lead; null for no links. */
  playground: string | null;
  tests: Test[];
  /** The hidden tests that `forStudents` took out. */
  withheld: { tests: number; points: number };
}

/** A share of the test's points, from 0 (only a warning) to 1 (it fails). */
export type FindingCosts = Partial<Record<DiagnosticKind, number>>;

export interface Limit {
  metric: string;
  min?: number;
  max?: number;
}

/** A float may be out by `relative` times the expected value, or by `absolute`; an integer by `integers`. */
export interface Tolerance {
  relative: number;
  /** Without it, the slack follows the size of the values and the digits that are printed. */
  absolute?: number;
  integers: number;
}

/** What a run may use before it is stopped. */
export interface Budget {
  instructions: number;
  memoryBytes: number;
  outputBytes: number;
}

export interface Test {
  name: string;
  points: number;
  hidden: boolean;
  compiler: CompilerOptions;
  args: string[];
  stdin: Uint8Array;
  data: NamedBytes[];
  /** Runs this one kernel in place of `main`. */
  launch?: RunRequest["launch"];
  /** It must pass under each of these schedules. */
  seeds: number[];
  findings: FindingCosts;
  limits: Limit[];
  budget: Budget;
  expected: Expected;
}

// ---- Expected results

export interface ExpectedLine {
  /** Counts from 1, in the solution's output. */
  number: number;
  text: string;
  /** Its words and numbers, with the points and trailing zeros that the solution's formats drop from floats. */
  precise?: string;
  /** Which of its words and numbers come from a clock. */
  timed?: number[];
  /** It tells nothing but the time, so it may be left out. */
  optional?: boolean;
}

export interface Values {
  type: ScalarType;
  bytes: Uint8Array;
  /** Elements in a row; 0 for a flat array. */
  width: number;
}

export interface TextResult {
  kind: "output" | "file";
  name: string;
  lines: ExpectedLine[];
  /** The patterns and the numbers of the lines that count. Without either, all do. */
  only?: string[];
  numbers?: number[];
}

export interface ArrayResult {
  kind: "array" | "file";
  name: string;
  values: Values;
  /** The elements that come from a clock. */
  timed?: number[];
}

export type ExpectedResult = TextResult | ArrayResult;

export interface Expected {
  exitCode: number;
  results: ExpectedResult[];
  tolerance: Tolerance;
  anyOrder: boolean;
  /** All the output is the harness's, so a submission cannot stand in for it. */
  printedByHarness: boolean;
  /** Absent where the solution gives the same results without its kernels. */
  fromDevice?: {
    /** The parts of the results that change when the kernels are skipped. */
    parts: string[];
    /** Of global memory, that the kernels move. */
    sectors: number;
  };
}

// ---- Verdicts

/** `needs-review` is for unsupported code and faults of ours, and has no points. */
export type Status = "passed" | "failed" | "limit" | "needs-review";

export interface ArrayDifference {
  kind: "array";
  name: string;
  expected: Values;
  actual: Values;
  /** 1 for each element that is wrong. */
  wrong: Uint8Array;
  count: number;
  first: number;
  /** Where the submission held the array, as it was handed over. A launch description's buffer has none. */
  origin?: { address: bigint; onDevice: boolean; launches: number };
}

export interface LineDifference {
  kind: "line";
  /** `output`, or the file. */
  name: string;
  /** In the submission's text. Either text is absent where that side has ended. */
  line: number;
  expected?: string;
  actual?: string;
}

export type Difference =
  ArrayDifference | LineDifference | { kind: "missing"; name: string; what: ExpectedResult["kind"] };

export interface Measure extends Limit {
  value: number;
  within: boolean;
}

export interface Verdict {
  name: string;
  status: Status;
  /** Those earned. */
  points: number | null;
  maxPoints: number;
  /** Plain text for the student, a line or more for each thing that is wrong. Empty if there is nothing to say. */
  message: string;
  /** The compiler's errors, or the run's findings and limits. */
  diagnostics: Diagnostic[];
  difference?: Difference;
  /** One for each of the test's limits. */
  measures: Measure[];
  /** The run that decided it, and what that printed. */
  request: RunRequest;
  output: string;
}
