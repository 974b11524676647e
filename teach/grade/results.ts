// A class's results, as `--format json` writes them. Nothing in them depends on the time or the machine.
import { roundPoints } from "../check/judge.ts";
import type { Status, Test } from "../check/types.ts";

/** Who a platform's download says that a submission is from. */
export interface Student {
  platform: "canvas" | "moodle" | "gradescope";
  /** Canvas's user, Moodle's participant or Gradescope's submission. */
  id: string;
  names: string[];
  emails?: string[];
  sids?: string[];
  late?: boolean;
}

export interface TestResult {
  name: string;
  status: Status;
  /** Those earned. */
  points: number | null;
  maxPoints: number;
  message: string;
  hidden: boolean;
  findings: { kind: string; file?: string; line?: number }[];
  /** Opens the program in the playground, at the fault. */
  link?: string;
  device: string;
  seeds: number[];
}

/** A result stands for as long as all three are the same. */
export interface Provenance {
  engine: string;
  exercise: string;
  submission: string;
}

export interface SubmissionResult {
  name: string;
  /** Null while any test needs review. */
  score: number | null;
  maxScore: number;
  student?: Student;
  notes: string[];
  tests: TestResult[];
  provenance: Provenance;
}

export interface Results {
  version: 1;
  exercise: { id: string; title: string; tests: { name: string; points: number }[] };
  /** Only in a shard's results. `class` is a hash of all the names, and `places` are this shard's among them. */
  shard?: { index: number; count: number; class: string; places: number[] };
  submissions: SubmissionResult[];
}

const sumOf = (points: number[]): number => roundPoints(points.reduce((sum, one) => sum + one, 0));

export function scoreOf(tests: TestResult[]): Pick<SubmissionResult, "score" | "maxScore"> {
  const isWhole = tests.every(({ points }) => points !== null);
  return {
    score: isWhole ? sumOf(tests.map(({ points }) => points ?? 0)) : null,
    maxScore: sumOf(tests.map(({ maxPoints }) => maxPoints)),
  };
}

/** The result of a test that could not be run to its end. */
export function unrunResult(test: Test, status: Status, message: string): TestResult {
  const { name, points: maxPoints, hidden, seeds } = test;
  const { device = "a100" } = test.compiler;
  const points = status === "needs-review" ? null : 0;
  const deviceName = typeof device === "string" ? device : device.name;
  return { name, status, points, maxPoints, message, hidden, findings: [], device: deviceName, seeds };
}

/** Throws an error that is fit to show. */
export function parseResults(json: string): Results {
  const results = JSON.parse(json);
  const isResult = (one?: SubmissionResult): boolean => typeof one?.name === "string" && Array.isArray(one.tests);
  const isWhole = results?.exercise && Array.isArray(results.submissions) && results.submissions.every(isResult);
  if (results?.version !== 1 || !isWhole) throw new Error("it is not what warpglass grade --format json writes");
  return results;
}

/** Puts shards together again, into the very bytes that one run would give. Throws unless they are all there. */
export function merge(shards: Results[]): Results {
  const { shard: first, submissions: _, ...whole } = shards[0];
  const placed: SubmissionResult[] = [];
  for (const { shard, submissions } of shards) {
    if (!shard || !first) throw new Error("only results that were written with --shard can be merged");
    if (shard.count !== first.count || shard.class !== first.class) {
      throw new Error(
        "the shards differ in their number, or in the submissions, the exercise or the engine that they were given",
      );
    }
    for (const [i, place] of shard.places.entries()) placed[place] = submissions[i];
  }
  const all = Array.from({ length: first?.count ?? 0 }, (_, index) => index);
  const missing = all.filter((index) => !shards.some(({ shard }) => shard?.index === index));
  if (missing.length > 0) throw new Error(`of ${all.length} shards, these are missing: ${missing.join(", ")}`);
  return { ...whole, submissions: placed };
}

/** A line for each score that is not what it was. */
export function changesSince(earlier: Results, now: Results): string[] {
  const before = new Map(earlier.submissions.map((one) => [one.name, one]));
  const show = (score: number | null): string => String(score ?? "needs review");
  const changes = now.submissions.flatMap(({ name, score, tests, provenance }) => {
    const old = before.get(name);
    before.delete(name);
    if (!old) return [`${name}: new, ${show(score)}`];
    if (old.score === score) return [];
    const moved = tests.filter((test) => old.tests.find((one) => one.name === test.name)?.points !== test.points);
    const causes = Object.entries(provenance).filter(
      ([key, hash]) => old.provenance?.[key as keyof Provenance] !== hash,
    );
    const why = causes.length > 0 ? `; changed: ${causes.map(([key]) => key).join(", ")}` : "";
    return [`${name}: ${show(old.score)} -> ${show(score)} (${moved.map((test) => test.name).join(", ")}${why})`];
  });
  return [
    ...changes,
    ...(now.shard ? [] : Array.from(before.values(), ({ name, score }) => `${name}: gone, was ${show(score)}`)),
  ];
}
