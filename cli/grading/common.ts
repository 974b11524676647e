// What the commands that grade share.

import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { createEngine } from "../../emu/js/node.ts";
import { decodeText } from "../../emu/js/text.ts";
import { version } from "../../package.json";
import { assignmentFromJson } from "../../teach/check/stored.ts";
import type { Assignment } from "../../teach/check/types.ts";
import { type Exercise, loadExercise } from "../../teach/exercise/load.ts";
import { prepare } from "../../teach/exercise/prepare.ts";
import { ExerciseError } from "../../teach/exercise/yaml.ts";
import type { PoolOptions } from "../../teach/grade/pool.ts";
import { orRefuse, readNamedFile } from "../disk.ts";
import { printable } from "../format.ts";
import { INSTALL } from "../install.ts";
import { parseWhole } from "../options.ts";
import { EXIT_FAULTY, UsageError } from "../status.ts";
import { STDERR, write } from "../terminal.ts";

export const GRADER = join(INSTALL, "grader.js");
/** Under `--strict`. */
export const EXIT_FAILED = 1;

const TEST_SECONDS = 300;
const A_WEEK = 604_800;

export const POOL_OPTIONS = {
  threads: { type: "string" },
  timeout: { type: "string" },
  deadline: { type: "string" },
} as const;

export function poolOf({
  threads,
  timeout,
  deadline,
}: Partial<Record<keyof typeof POOL_OPTIONS, string>>): PoolOptions {
  return {
    script: GRADER,
    threads: threads === undefined ? availableParallelism() : parseWhole("--threads", threads, 1, 1024),
    testSeconds: timeout === undefined ? TEST_SECONDS : parseWhole("--timeout", timeout, 1, A_WEEK),
    deadline: deadline === undefined ? undefined : 1000 * parseWhole("--deadline", deadline, 0, A_WEEK),
  };
}

export const tell = (message: string): void => write(STDERR, `${printable(message)}\n`);
export const warn = (message: string): void => tell(`warpglass: warning: ${message}`);

type Main = (words: string[]) => Promise<number>;

export function tellingFaults(main: Main): Main {
  return (words) =>
    main(words).catch((error) => {
      if (!(error instanceof ExerciseError)) throw error;
      tell(error.message);
      return EXIT_FAULTY;
    });
}

export function exerciseAt(path: string | undefined): Exercise {
  if (path === undefined) throw new UsageError("name an exercise: a folder with exercise.yaml");
  const file = orRefuse(`read ${path}`, () => statSync(path)).isDirectory() ? join(path, "exercise.yaml") : path;
  if (!existsSync(file) || !/\.ya?ml$/.test(file))
    throw new UsageError(`${path} is not an exercise: a folder with exercise.yaml`);
  return loadExercise(file);
}

export async function assignmentOf(exercise: Exercise): Promise<Assignment> {
  const { assignment, warnings } = await prepare(await createEngine(), exercise);
  for (const warning of warnings) tell(warning);
  return assignment;
}

/** One that `warpglass export` wrote. */
export function storedAssignment(path: string): Assignment {
  const text = decodeText(readNamedFile(path).content);
  const assignment = orRefuse(`read ${path}`, () => assignmentFromJson(text));
  if (assignment.engine === version) return assignment;
  throw new UsageError(
    `${path} was exported by Warpglass ${assignment.engine}, and this is ${version}; export it again`,
  );
}

/** Whoever reads the file, even after a crash, finds all of the old text or all of the new. A device is written to. */
export function replaceFile(path: string, content: string | Uint8Array, mode?: number): void {
  orRefuse(`write ${path}`, () => {
    mkdirSync(dirname(path), { recursive: true });
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false || path.startsWith("/dev/"))
      return writeFileSync(path, content);
    const temporary = `${path}.${process.pid}.tmp`;
    rmSync(temporary, { force: true });
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, path);
  });
}
