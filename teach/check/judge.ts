// Runs one test and judges it.
import { RequestError } from "../../emu/js/errors.ts";
import type { TrialRequest } from "../../emu/js/trial.ts";
import type { Diagnostic, RunRequest } from "../../emu/js/types.ts";
import { compare, partsRight } from "./compare.ts";
import { describeDiagnostics, describeDifference, describeMeasure, tame } from "./feedback.ts";
import { measure, sectorsMoved } from "./metrics.ts";
import { OTHER_CLOCKS, type Outcome, observe, printedBy, textOf, variation } from "./outcome.ts";
import type { Expected, FindingCosts, NamedBytes, Runner, Status, Test, Verdict } from "./types.ts";

/** Kernels that move this few sectors, where the solution's move that many, can only be setting a flag. */
const [TOKEN_SECTORS, REAL_SECTORS] = [2, 16];
const SHOWN_OUTPUT_BYTES = 64 << 10;

const REVIEW = "This test has no score yet, and needs a person to look at it";

/** Runs the same program again, with something changed. */
type Rerun = (change: TrialRequest) => Promise<Outcome>;

/** The share of a test's points that a diagnostic costs. */
export function costOf({ kind, severity }: Diagnostic, costs: FindingCosts): number {
  return costs[kind] ?? (severity === "error" ? 1 : 0);
}

/** Fractions of points are kept to four places, so that sums are exact enough to print. */
export const roundPoints = (points: number): number => Math.round(points * 1e4) / 1e4;

/** It passes with no points taken off. */
export const isFull = ({ status, points, maxPoints }: Pick<Verdict, "status" | "points" | "maxPoints">): boolean =>
  status === "passed" && points === maxPoints;

export function unjudged(test: Test, request: RunRequest, status: Status, message: string): Verdict {
  const points = status === "needs-review" ? null : 0;
  const { name, points: maxPoints } = test;
  return { name, status, points, maxPoints, message, diagnostics: [], measures: [], request, output: "" };
}

export const agrees = (expected: Expected, outcome: Outcome, underOtherClocks?: Outcome[]): boolean =>
  outcome.report.status !== "limit" &&
  outcome.report.exitCode === expected.exitCode &&
  !compare(expected, outcome, underOtherClocks);

/** Its runs under other clocks, if it has timings of its own that may be all that differs. */
async function underOtherClocks(expected: Expected, outcome: Outcome, rerun: Rerun, more = {}): Promise<Outcome[]> {
  const runs: Outcome[] = [];
  if (!outcome.trial?.readClock || compare(expected, outcome)?.kind !== "line") return runs;
  for (const clock of OTHER_CLOCKS) runs.push(await rerun({ ...more, clock }));
  return runs.filter(({ report }) => report.status !== "limit");
}

/** Why results that are right cannot have come from the submission's kernels, if they cannot. */
async function notFromDevice(expected: Expected, outcome: Outcome, rerun: Rerun): Promise<string | undefined> {
  const { fromDevice } = expected;
  const { launches } = outcome.report;
  if (!fromDevice) return undefined;
  if (launches.length === 0) return "no kernel was launched";
  if (fromDevice.sectors >= REAL_SECTORS && sectorsMoved(launches) <= TOKEN_SECTORS) {
    return "the kernels touch next to no memory";
  }
  const skipped = await rerun({ kernels: "skip" });
  if (agrees(expected, skipped, await underOtherClocks(expected, skipped, rerun, { kernels: "skip" }))) {
    return "they are the same when every kernel is skipped";
  }
  // One part may be right by chance, as when a kernel works in place. It cannot also outlast the device's memory.
  const right = partsRight(expected, skipped);
  const suspects = fromDevice.parts.filter((part) => right.get(part));
  if (suspects.length === 0) return undefined;
  const stillRight = partsRight(expected, await rerun({ kernels: "wipe" }));
  const part = suspects.find((part) => stillRight.get(part));
  return part && `${tame(part)} is the same when every kernel is skipped`;
}

async function judgeRun(test: Test, request: RunRequest, harness: NamedBytes[], outcome: Outcome, rerun: Rerun) {
  const { expected, hidden } = test;
  const { status, launches, exitCode } = outcome.report;
  const diagnostics = outcome.report.diagnostics.filter(
    ({ kind, severity }) => kind !== "compile" || severity === "error",
  );
  const cost = (diagnostic: Diagnostic): number => costOf(diagnostic, test.findings);
  const findings = describeDiagnostics(diagnostics, cost, hidden);
  const verdict = (status: Status, lines: string[], more: Partial<Verdict> = {}): Verdict => ({
    ...unjudged(test, request, status, lines.join("\n")),
    diagnostics,
    output: textOf(outcome.stdout.subarray(0, SHOWN_OUTPUT_BYTES)),
    ...more,
  });

  const has = (wanted: string): boolean =>
    diagnostics.some(({ kind, severity }) => kind === wanted && severity === "error");
  if (has("internal")) return verdict("needs-review", [`${REVIEW}: Warpglass itself failed.`, ...findings]);
  if (has("unsupported")) return verdict("needs-review", [`${REVIEW}: Warpglass cannot run this code.`, ...findings]);
  if (status === "compile-error") return verdict("failed", findings);
  if (status === "limit") return verdict("limit", findings);

  const clocks = await underOtherClocks(expected, outcome, rerun);
  const difference = compare(expected, outcome, clocks);
  const measures = test.limits.map((limit) => measure(launches, limit));
  const faults = difference ? describeDifference(difference) : [];
  if (exitCode !== expected.exitCode) {
    faults.push(`The exit status is ${exitCode}, and should be ${expected.exitCode}.`);
    const lastWords = textOf(outcome.stderr.subarray(-1000)).trimEnd().split("\n").at(-1);
    if (lastWords) faults.push(`  its last line of standard error: ${tame(lastWords)}`);
  }
  // A kind of finding costs its share once, however often it strikes.
  const costs = new Map(diagnostics.filter(cost).map((diagnostic) => [diagnostic.kind, cost(diagnostic)]));
  const share = [...costs.values()].reduce((left, lost) => left - lost, 1);

  if (faults.length === 0 && share > 0) {
    const harnessAlone = { ...outcome, stdout: printedBy(outcome, harness) };
    if (expected.printedByHarness && compare(expected, harnessAlone)) {
      faults.push("The harness must print the results, and here the submission prints them itself.");
    } else {
      const why = await notFromDevice(expected, outcome, rerun);
      if (why) faults.push(`The results must come from device code, but ${why}.`);
    }
  }
  faults.push(...measures.filter(({ within }) => !within).map((one) => describeMeasure(one, launches)));

  const passed = faults.length === 0 && share > 0;
  const points = passed ? roundPoints(test.points * share) : 0;
  const lines = hidden ? findings : [...findings, ...faults];
  return verdict(passed ? "passed" : "failed", lines, { points, difference, measures });
}

/** The verdict of the schedule that goes worst. */
export async function judge(
  runner: Runner,
  test: Test,
  first: RunRequest,
  harness: NamedBytes[],
  signal?: AbortSignal,
): Promise<Verdict> {
  const verdicts: Verdict[] = [];
  for (const seed of test.seeds) {
    const request = { ...first, seed };
    try {
      const outcome = await observe(runner, request, { signal });
      const rerun: Rerun = (change) => observe(runner, variation(request, outcome, change), { signal });
      const verdict = await judgeRun(test, request, harness, outcome, rerun);
      if (verdict.status !== "passed") {
        if (verdicts.length > 0 && !test.hidden) verdict.message += `\nThis is under another schedule: --seed ${seed}.`;
        return verdict;
      }
      verdicts.push(verdict);
    } catch (error) {
      signal?.throwIfAborted();
      const why = tame(error instanceof Error ? error.message : String(error));
      // The solution ran from the same launch description, so it is the submission's kernel that does not fit.
      if (!(error instanceof RequestError)) return unjudged(test, request, "needs-review", `${REVIEW}: ${why}`);
      return unjudged(test, request, "failed", test.hidden ? "" : `The kernel does not fit the test: ${why}.`);
    }
  }
  return verdicts.reduce((worst, verdict) => (Number(verdict.points) < Number(worst.points) ? verdict : worst));
}
