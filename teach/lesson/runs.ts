// The runs that a build makes. Each is remembered, so a program is run once however often a course shows it, and a
// rebuild runs only what has changed.
import { split } from "shlex";
import type { Engine, InputFile } from "../../emu/js/types.ts";
import { checkSubmission } from "../check/check.ts";
import { isFull } from "../check/judge.ts";
import { observe, textOf } from "../check/outcome.ts";
import type { Assignment } from "../check/types.ts";
import { hashOf } from "../exercise/hash.ts";
import type { Exercise } from "../exercise/load.ts";
import { type Prepared, prepare } from "../exercise/prepare.ts";
import type { Observed } from "./figures.ts";
import type { LivePart } from "./parts.ts";

/** A live program runs unasked as a reader scrolls by, so it must be short: some seconds' worth. */
const MOST_INSTRUCTIONS = 1e9;
/** The page's own budget. */
const MOST_MEMORY = 256 << 20;

interface Tried extends Prepared {
  /** There is nothing for the student to do. */
  starterPasses: boolean;
}

function keyOf(value: unknown): string {
  function shorten(this: Record<string, unknown>, key: string, part: unknown): unknown {
    return this[key] instanceof Uint8Array
      ? hashOf(this[key])
      : part instanceof Map || part instanceof Set
        ? [...part]
        : part;
  }
  return hashOf(JSON.stringify(value, shorten));
}

export class Runs {
  readonly #engine: Engine;
  #known = new Map<string, Promise<unknown>>();
  #earlier = new Map<string, Promise<unknown>>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Forgets what the last build did not use. */
  beginBuild(): void {
    [this.#earlier, this.#known] = [this.#known, new Map()];
  }

  program(project: LivePart["project"], data: InputFile[] = []): Promise<Observed> {
    return this.#once([project, data], async () => {
      const limits = { maxInstructions: MOST_INSTRUCTIONS, maxMemory: MOST_MEMORY };
      const { report, stdout } = await observe(this.#engine, {
        ...project,
        args: split(project.args ?? ""),
        data,
        ...limits,
      });
      return { files: project.files, report, stdout: textOf(stdout) };
    });
  }

  async exercise(exercise: Exercise): Promise<Tried> {
    const hashOfFile = (name: string): string => keyOf({ file: exercise.open(name) });
    const work = async () => {
      const opened = new Map<string, string>();
      function open(name: string): ReturnType<Exercise["open"]> {
        opened.set(name, hashOfFile(name));
        return exercise.open(name);
      }
      const prepared = await prepare(this.#engine, { ...exercise, open });
      return { ...prepared, opened, starterPasses: await this.#starterPasses(prepared.assignment) };
    };
    const known = await this.#once(exercise, work);
    // The data files that a solution opens are not named in the exercise, and may have changed by themselves.
    if ([...known.opened].every(([name, hash]) => hash === hashOfFile(name))) return known;
    this.#forget(keyOf(exercise));
    return this.#once(exercise, work);
  }

  /** The first test that it fails settles the matter. */
  async #starterPasses(assignment: Assignment): Promise<boolean> {
    for (const test of assignment.tests) {
      const { verdicts } = await checkSubmission(this.#engine, { ...assignment, tests: [test] }, assignment.starter);
      if (!isFull(verdicts[0])) return false;
    }
    return true;
  }

  #forget(key: string): void {
    this.#known.delete(key);
    this.#earlier.delete(key);
  }

  #once<T>(input: unknown, work: () => Promise<T>): Promise<T> {
    const key = keyOf(input);
    const result = this.#known.get(key) ?? this.#earlier.get(key) ?? work();
    this.#known.set(key, result);
    result.catch(() => this.#forget(key));
    return result as Promise<T>;
  }
}
