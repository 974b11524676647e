// Checks a submission against an assignment. The grader and a lesson's Check button both run this code, so nothing in
// this folder may use Node or a page.
import { bytesOf } from "../../emu/js/core.ts";
import { statusOf } from "../../emu/js/errors.ts";
import { kindOf } from "../../emu/js/files.ts";
import type { Diagnostic, InputFile, RunRequest } from "../../emu/js/types.ts";
import { tame } from "./feedback.ts";
import { judge, unjudged } from "./judge.ts";
import { arrange, type Layout } from "./layout.ts";
import type { Assignment, Runner, Test, Verdict } from "./types.ts";

const MOST_SPARES_TRIED = 8;

export interface CheckOptions {
  signal?: AbortSignal;
  onVerdict?(verdict: Verdict, index: number): void;
}

export interface Checked {
  verdicts: Verdict[];
  /** What was made of the submission's files. */
  notes: string[];
}

/** The run that a test makes of a program, under its first schedule. */
export function requestFor(test: Omit<Test, "expected">, { files, data }: Pick<Layout, "files" | "data">): RunRequest {
  return {
    ...test.compiler,
    files: [...files, ...test.data.filter(({ name }) => kindOf(name) === "header")],
    args: test.args,
    input: test.stdin,
    // Of two files with one name, the later one counts.
    data: [...data, ...test.data],
    launch: test.launch,
    seed: test.seeds[0],
    maxInstructions: test.budget.instructions,
    maxMemory: test.budget.memoryBytes,
    trial: { maxOutput: test.budget.outputBytes },
  };
}

/** Compiles the student's further sources too, if that is what makes the program whole. */
async function withNeededSpares(runner: Runner, test: Omit<Test, "expected">, layout: Layout): Promise<Layout> {
  const { spares } = layout;
  if (spares.length === 0) return layout;
  const choices = [
    [],
    ...spares.slice(0, MOST_SPARES_TRIED).map((name) => [name]),
    ...(spares.length > 1 ? [spares] : []),
  ];
  const told = (names: string[], what: string): string[] =>
    names.length > 0 ? [`${what}: ${tame(names.join(", "))}.`] : [];
  for (const added of choices) {
    const files = layout.files.map((file) => (added.includes(file.name) ? { ...file, header: false } : file));
    const { diagnostics, hasMain } = await runner.check({ ...test.compiler, files });
    if (statusOf(diagnostics) !== "ok" || !(hasMain || test.launch)) continue;
    const unused = spares.filter((name) => !added.includes(name));
    return { ...layout, files, notes: [...layout.notes, ...told(added, "Compiled too"), ...told(unused, "Not used")] };
  }
  return layout;
}

/** The program that these files make. */
export function layOut(
  runner: Runner,
  assignment: Pick<Assignment, "starter" | "harness"> & { tests: Omit<Test, "expected">[] },
  files: InputFile[],
): Promise<Layout> | Layout {
  const submission = files.map(({ name, content }) => ({ name, content: bytesOf(content) }));
  const layout = arrange(assignment, submission);
  // A visible test, so that a site without the hidden ones comes to the same program.
  const test = assignment.tests.find(({ hidden }) => !hidden) ?? assignment.tests[0];
  return test ? withNeededSpares(runner, test, layout) : layout;
}

export async function checkTest(
  runner: Runner,
  { starter, harness }: Assignment,
  test: Test,
  layout: Layout,
  signal?: AbortSignal,
): Promise<Verdict> {
  const request = requestFor(test, layout);
  if (!layout.isEmpty) return judge(runner, test, request, harness, signal);
  const message = `The submission has no source file like ${starter.map(({ name }) => name).join(" or ")}.`;
  const missing = { kind: "compile", severity: "error", message, count: 1, related: [] } satisfies Diagnostic;
  return { ...unjudged(test, request, "failed", message), diagnostics: [missing] };
}

export async function checkSubmission(
  runner: Runner,
  assignment: Assignment,
  files: InputFile[],
  { signal, onVerdict }: CheckOptions = {},
): Promise<Checked> {
  const layout = await layOut(runner, assignment, files);
  const verdicts: Verdict[] = [];
  for (const test of assignment.tests) {
    const verdict = await checkTest(runner, assignment, test, layout, signal);
    onVerdict?.(verdict, verdicts.length);
    verdicts.push(verdict);
  }
  return { verdicts, notes: layout.notes };
}
