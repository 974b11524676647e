// Grades a class.
import { assignmentToJson } from "../check/stored.ts";
import type { Assignment } from "../check/types.ts";
import { byText } from "../exercise/folder.ts";
import { hashOf } from "../exercise/hash.ts";
import type { Journal } from "./journal.ts";
import { type Checked, type Checker, inParallel, type PoolOptions } from "./pool.ts";
import { type Results, type SubmissionResult, scoreOf, unrunResult } from "./results.ts";
import { hashOfContents, type Submission } from "./submissions.ts";

export interface GradeOptions extends PoolOptions {
  /** The version and build of Warpglass. */
  engine: string;
  shard?: { index: number; count: number };
  journal?: Journal;
  onProgress?(done: number, total: number): void;
  /** One submission's results, before each of its tests and with those still to come in need of review. */
  onPartial?(results: Results): void;
}

/** Dealt out by name, so that every task comes to the same shards whatever order its shell lists files in. */
function placesOf(submissions: Submission[], { index, count }: { index: number; count: number }): number[] {
  const byName = [...submissions.keys()].sort((a, b) => byText(submissions[a].name, submissions[b].name));
  return byName.filter((_, rank) => rank % count === index).sort((a, b) => a - b);
}

export async function gradeClass(assignment: Assignment, all: Submission[], options: GradeOptions): Promise<Results> {
  const { engine, shard, journal, onProgress, onPartial } = options;
  const exercise = hashOf(assignmentToJson(assignment));
  const places = shard ? placesOf(all, shard) : [...all.keys()];
  const { id, title } = assignment;
  const heading = {
    version: 1 as const,
    exercise: { id, title, tests: assignment.tests.map(({ name, points }) => ({ name, points })) },
    shard: shard && { ...shard, class: hashOf(engine, exercise, ...all.map(({ name }) => name)), places },
  };
  let done = 0;

  async function gradeOne({ name, student, read }: Submission, checker: Checker): Promise<SubmissionResult> {
    const contents = await read();
    const { files, notes, refusal } = contents;
    const provenance = { engine, exercise, submission: hashOfContents(contents) };
    const resultOf = (checked: Checked): SubmissionResult => {
      const { status, message } = refusal ?? {
        status: "needs-review",
        message: "The grader stopped before this test.",
      };
      const tests = assignment.tests.map((test, i) => checked.tests[i] ?? unrunResult(test, status, message));
      return { name, ...scoreOf(tests), student, notes: [...notes, ...checked.notes], tests, provenance };
    };
    const tell = (checked: Checked): void => onPartial?.({ ...heading, submissions: [resultOf(checked)] });

    let checked = refusal ? { tests: [], notes: [] } : journal?.find(provenance);
    if (!checked) {
      tell({ tests: [], notes: [] });
      checked = await checker.check(files, tell);
      journal?.add(provenance, checked);
    }
    onProgress?.(++done, places.length);
    return resultOf(checked);
  }

  const chosen = places.map((place) => all[place]);
  return { ...heading, submissions: await inParallel(assignment, options, chosen, gradeOne) };
}
