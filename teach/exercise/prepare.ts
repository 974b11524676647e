// Runs an exercise's solution, and makes of it an assignment: all that checking needs, without the solution.
import { RequestError } from "../../emu/js/errors.ts";
import { kindOf, normalize } from "../../emu/js/files.ts";
import type { TrialRequest } from "../../emu/js/trial.ts";
import type { RunRequest } from "../../emu/js/types.ts";
import { version } from "../../package.json";
import { requestFor } from "../check/check.ts";
import { describeDiagnostics, describeMeasure } from "../check/feedback.ts";
import { costOf, judge } from "../check/judge.ts";
import { arrange, type Layout } from "../check/layout.ts";
import { LIMITABLE, measure, metricOf, sectorsMoved } from "../check/metrics.ts";
import { OTHER_CLOCKS, type Outcome, observe, printedBy, textOf, variation } from "../check/outcome.ts";
import type { Assignment, Budget, Expected, Limit, NamedBytes, Runner, Test } from "../check/types.ts";
import type { Exercise, TestPlan } from "./load.ts";
import { markDeviceResults, markFloats, markTimings } from "./marks.ts";
import { chooseResults, isInAnyOrder, toleranceOf } from "./results.ts";

const MIB = 1 << 20;
/** Enough for any lab, and still an end to a solution that loops. */
const SOLUTION_BUDGET: Budget = { instructions: 2e10, memoryBytes: 1024 * MIB, outputBytes: 128 * MIB };

export interface Prepared {
  assignment: Assignment;
  /** For the instructor, each as `file:line:column: warning: ...`. */
  warnings: string[];
}

function budgetOf({ settings: { budget } }: TestPlan, { report, trial }: Outcome): Budget {
  const used = report.instructions.host + report.instructions.warp + (trial?.effort ?? 0);
  return {
    instructions: Math.ceil(budget?.instructions ?? Math.max(5e7, Math.min(100 * used, 1e9), 10 * used)),
    memoryBytes: MIB * (budget?.memory ?? Math.max(128, Math.ceil((4 * (trial?.peakBytes ?? 0)) / MIB))),
    outputBytes: MIB * (budget?.output ?? Math.max(4, Math.ceil((4 * (trial?.outputBytes ?? 0)) / MIB))),
  };
}

function limitsOf({ settings }: TestPlan, { report }: Outcome): Limit[] {
  return Object.entries(settings.limits ?? {}).map(([metric, limit]) => {
    const figure = (bound?: string | number): number | undefined =>
      typeof bound === "string" ? Number.parseFloat(bound) * metricOf(report.launches, metric) : bound;
    const { min, max } = typeof limit === "object" ? limit : { min: undefined, max: limit };
    const [least, most] = [figure(min), figure(max)];
    if (LIMITABLE.get(metric)?.unit !== "count") return { metric, min: least, max: most };
    // A product such as 1.1 x 100 is a hair off the whole number that is meant.
    return { metric, min: least && Math.ceil(least - 1e-6), max: most && Math.floor(most + 1e-6) };
  });
}

/** The solution in the starter's places, or as it stands where its files are not the starter's. */
export function solutionLayout({ starter, solution, harness }: Exercise): Layout {
  const isOneFile = starter.filter(({ name }) => kindOf(name)).length === 1;
  const isSame = (a: NamedBytes, b: NamedBytes): boolean => a.name === b.name;
  const sources = solution.filter(({ name }) => kindOf(name) && kindOf(name) !== "header");
  const fits =
    (isOneFile && sources.length === 1 && starter.some(({ name }) => kindOf(name) === kindOf(sources[0].name))) ||
    sources.every((file) => starter.some((slot) => isSame(slot, file)));
  const headers = starter.filter(
    (slot) => kindOf(slot.name) === "header" && !solution.some((file) => isSame(slot, file)),
  );
  return { ...arrange({ starter: fits ? starter : [...solution, ...headers], harness }, solution), data: [] };
}

class TestPreparer {
  readonly warnings: string[] = [];
  /** The files that the solution opens or the arguments name, and those that hold results. */
  readonly used = new Set<string>();
  readonly answers = new Set<string>();
  readonly #runner: Runner;
  readonly #exercise: Exercise;
  readonly #plan: TestPlan;
  readonly #layout: Layout;

  constructor(runner: Runner, exercise: Exercise, plan: TestPlan, layout: Layout) {
    [this.#runner, this.#exercise, this.#plan, this.#layout] = [runner, exercise, plan, layout];
  }

  #warn(key: PropertyKey[], reason: string): void {
    this.warnings.push(this.#plan.errorAt(key, reason).message.replace(": error: ", ": warning: "));
  }

  #refuse(key: PropertyKey[], what: string, details: string[]): never {
    throw this.#plan.errorAt(key, [`in the test "${this.#plan.name}", the solution ${what}`, ...details].join("\n  "));
  }

  #request(data: NamedBytes[]): RunRequest {
    return requestFor({ ...this.#plan, data, limits: [], budget: SOLUTION_BUDGET }, this.#layout);
  }

  /** Runs the solution, and adds to the test's data each file beside the exercise that it turns out to open. */
  async #runFindingData(): Promise<{ data: NamedBytes[]; outcome: Outcome }> {
    const listed = new Map(this.#plan.data.map((file) => [normalize(file.name), file]));
    const opened = new Map<string, NamedBytes>();
    const files = new Map<string, Uint8Array>();
    const fileSystem = {
      read: (path: string, use: string): Uint8Array | undefined => {
        const name = normalize(path);
        const file = use === "data" ? (listed.get(name) ?? this.#exercise.open(name)) : undefined;
        if (file) opened.set(name, file);
        return file?.content;
      },
      write: (path: string, bytes: Uint8Array): boolean => {
        // A file that it writes from the start may be left over from an earlier run, and would give the answer away.
        if (bytes.length === 0 && opened.delete(normalize(path))) this.answers.add(normalize(path));
        return !!files.set(normalize(path), bytes);
      },
    };
    const outcome = await observe(this.#runner, { ...this.#request(this.#plan.data), data: [] }, { fileSystem });
    for (const name of [...opened.keys(), ...this.#plan.named]) {
      this.used.add(normalize(name));
    }
    return { data: [...new Map([...listed, ...opened]).values()], outcome: { ...outcome, files } };
  }

  /** `wbSolution` is judged against the solution, so the lab's file of expected results only checks the solution. */
  async #checkAnswerFile(data: NamedBytes[], outcome: Outcome): Promise<void> {
    const { args } = this.#plan;
    if (!outcome.arrays.has("wbSolution") || !args.includes("-e")) return;
    const name = normalize(args[args.indexOf("-e") + 1] ?? "");
    const answers = data.find((file) => normalize(file.name) === name) ?? this.#exercise.open(name);
    if (!answers) return;
    this.answers.add(name);
    const ungraded = { ...this.#request([...data, answers]), fast: true, trial: undefined };
    const { stdout } = await observe(this.#runner, ungraded);
    if (textOf(stdout).includes("NOT correct")) this.#warn(["args"], `the solution's result is not that of ${name}`);
  }

  async #expect(request: RunRequest, outcome: Outcome): Promise<Expected> {
    const { settings } = this.#plan;
    const rerun = (change: TrialRequest): Promise<Outcome> =>
      observe(this.#runner, variation(request, outcome, change));
    const expected: Expected = {
      exitCode: outcome.report.exitCode,
      results: chooseResults(this.#plan, outcome),
      tolerance: toleranceOf(settings, outcome),
      anyOrder: isInAnyOrder(settings),
      printedByHarness:
        outcome.stdout.length > 0 && printedBy(outcome, this.#exercise.harness).length === outcome.stdout.length,
    };
    if (expected.results.some((result) => "lines" in result && result.lines.length > 0)) {
      markFloats(expected, await rerun({ preciseFloats: true }));
    }
    for (const clock of outcome.trial?.readClock ? OTHER_CLOCKS : []) {
      const other = await rerun({ clock });
      if (other.report.status !== "limit") markTimings(expected, other);
    }
    const { launches } = outcome.report;
    const parts = markDeviceResults(expected, await rerun({ kernels: "zeros" }));
    if (parts && settings.deviceCode !== false && !request.launch) {
      expected.fromDevice = { parts, sectors: sectorsMoved(launches) };
    }
    if (!parts && launches.length > 0 && settings.deviceCode !== false) {
      this.#warn([], `nothing that the test "${this.#plan.name}" compares depends on the solution's kernels`);
    }
    return expected;
  }

  async prepare(): Promise<Test> {
    const { settings: _, named: _named, errorAt, ...plan } = this.#plan;
    const { data, outcome } = await this.#runFindingData().catch((error) => {
      throw error instanceof RequestError ? errorAt(["launch"], error.message) : error;
    });
    const { status, diagnostics, launches } = outcome.report;
    const faults = diagnostics.filter((diagnostic) => costOf(diagnostic, plan.findings) > 0);
    if (faults.length > 0) {
      const what = status === "compile-error" ? "does not compile" : status === "limit" ? "is stopped" : "has findings";
      this.#refuse(
        [],
        what,
        describeDiagnostics(faults, () => 1, false),
      );
    }
    await this.#checkAnswerFile(data, outcome);
    const test: Test = {
      ...plan,
      data,
      limits: limitsOf(this.#plan, outcome),
      budget: budgetOf(this.#plan, outcome),
      expected: await this.#expect(this.#request(data), outcome),
    };
    for (const limit of test.limits) {
      const measured = measure(launches, limit);
      if (!measured.within)
        this.#refuse(["limits", limit.metric], "is outside a limit", [describeMeasure(measured, launches)]);
      if (test.points > 0 && !this.#plan.settings.estimates && LIMITABLE.get(limit.metric)?.group === "Estimates") {
        this.#warn(
          ["limits", limit.metric],
          `points rest on ${limit.metric}, which is an estimate; "estimates: true" says that you mean it`,
        );
      }
    }
    if (test.expected.exitCode !== 0) {
      const lastWords =
        textOf(outcome.stderr).trim().split("\n").at(-1) || textOf(outcome.stdout).trim().split("\n").at(-1);
      const what = `exits with ${test.expected.exitCode}${lastWords ? ` after "${lastWords}"` : ""}`;
      // Nothing was computed, so any program that gives up in the same way would pass.
      if (launches.length === 0 && /\b(open|read|file|usage)\b/i.test(lastWords ?? "")) this.#refuse([], what, []);
      this.#warn([], `in the test "${test.name}", the solution ${what}`);
    }
    // Its first run passes by construction, unless other schedules or a budget of the instructor's say otherwise.
    if (test.seeds.length > 1 || Object.keys(this.#plan.settings.budget ?? {}).length > 0) {
      const shown = { ...test, hidden: false };
      const verdict = await judge(this.#runner, shown, requestFor(shown, this.#layout), this.#exercise.harness);
      if (verdict.status !== "passed") this.#refuse([], "does not pass", verdict.message.split("\n"));
    }
    return test;
  }
}

/** Takes from each test's data the files that hold answers, and from a visible one's those that only hidden tests use. */
function withholdData(tests: Test[], preparers: TestPreparer[]): void {
  const usedBy = (hidden: boolean): Set<string> =>
    new Set(preparers.flatMap(({ used }, i) => (tests[i].hidden === hidden ? [...used] : [])));
  const [openly, secretly] = [usedBy(false), usedBy(true)];
  const answers = new Set(preparers.flatMap(({ answers }) => [...answers]));
  for (const [i, test] of tests.entries()) {
    const { used, answers: own } = preparers[i];
    const isAnswer = (name: string): boolean => own.has(name) || (answers.has(name) && !used.has(name));
    const isSecret = (name: string): boolean => !test.hidden && secretly.has(name) && !openly.has(name);
    test.data = test.data.filter(({ name }) => !isAnswer(normalize(name)) && !isSecret(normalize(name)));
  }
}

/** Throws an ExerciseError unless the solution earns full marks. */
export async function prepare(runner: Runner, exercise: Exercise): Promise<Prepared> {
  const { id, title, starter, harness, playground } = exercise;
  const layout = solutionLayout(exercise);
  const preparers = exercise.tests.map((plan) => new TestPreparer(runner, exercise, plan, layout));
  const tests: Test[] = [];
  for (const preparer of preparers) tests.push(await preparer.prepare());
  withholdData(tests, preparers);
  const warnings = new Set(preparers.flatMap(({ warnings }) => warnings));
  // Data in the starter's folder reaches a test only if the test uses it, since it may hold another test's answers.
  const sources = starter.filter(({ name }) => kindOf(name));
  const withheld = { tests: 0, points: 0 };
  return {
    assignment: { version: 1, engine: version, id, title, starter: sources, harness, playground, tests, withheld },
    warnings: [...warnings],
  };
}
