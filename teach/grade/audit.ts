// Finds the bugs that an exercise's tests let through.
import type { Engine } from "../../emu/js/types.ts";
import { isFull } from "../check/judge.ts";
import type { Assignment, NamedBytes } from "../check/types.ts";
import type { Exercise } from "../exercise/load.ts";
import { solutionLayout } from "../exercise/prepare.ts";
import { type Mutant, mutantsOf } from "./mutants.ts";
import { inParallel, type PoolOptions } from "./pool.ts";
import { scoreOf } from "./results.ts";

export interface Audited extends Omit<Mutant, "files" | "isOnHost"> {
  /** `hidden` is caught, but by no test that a student can run. */
  fate: "caught" | "hidden" | "missed";
}

export interface Audit {
  bugs: Audited[];
  starterScore: number | null;
  maxScore: number;
}

/** Those that compile. One that leaves the device code as it was is no bug, unless it is in host code. */
async function realMutants(engine: Engine, exercise: Exercise, { tests }: Assignment): Promise<Mutant[]> {
  const ptxOf = async (solution: NamedBytes[]): Promise<string> => {
    const { files } = solutionLayout({ ...exercise, solution });
    return (await engine.ptx({ ...tests[0].compiler, files })).text;
  };
  const original = await ptxOf(exercise.solution);
  const own = exercise.solution.filter(
    ({ content }) => !exercise.starter.some((file) => !Buffer.compare(file.content, content)),
  );
  const real: Mutant[] = [];
  for (const mutant of mutantsOf(exercise.solution)) {
    if (own.length > 0 && !own.some(({ name }) => name === mutant.file)) continue;
    const ptx = await ptxOf(mutant.files);
    if (ptx !== "" && (ptx !== original || mutant.isOnHost)) real.push(mutant);
  }
  return real;
}

export async function audit(
  engine: Engine,
  exercise: Exercise,
  assignment: Assignment,
  options: PoolOptions,
): Promise<Audit> {
  const mutants = await realMutants(engine, exercise, assignment);
  const programs = [exercise.starter, ...mutants.map(({ files }) => files)];
  const [starter, ...checked] = await inParallel(assignment, options, programs, (files, checker) =>
    checker.check(files),
  );
  const bugs = mutants.map(({ what, cure, file, line, text }, i): Audited => {
    const catchers = checked[i].tests.filter((test) => !isFull(test));
    return {
      what,
      cure,
      file,
      line,
      text,
      fate: catchers.length === 0 ? "missed" : catchers.every(({ hidden }) => hidden) ? "hidden" : "caught",
    };
  });
  const { score, maxScore } = scoreOf(starter.tests);
  return { bugs, starterScore: score, maxScore };
}
