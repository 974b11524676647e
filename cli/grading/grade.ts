// warpglass grade
import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createEngine } from "../../emu/js/node.ts";
import { version } from "../../package.json";
import { checkTest, layOut } from "../../teach/check/check.ts";
import type { Assignment } from "../../teach/check/types.ts";
import { hashOf } from "../../teach/exercise/hash.ts";
import { suggestion } from "../../teach/exercise/yaml.ts";
import { gradeClass } from "../../teach/grade/grade.ts";
import { Journal } from "../../teach/grade/journal.ts";
import { merge, type Results } from "../../teach/grade/results.ts";
import { findSubmissions, type Submission } from "../../teach/grade/submissions.ts";
import { debugRequest } from "../debug/debug.ts";
import { orRefuse } from "../disk.ts";
import { INSTALL } from "../install.ts";
import { parseWords } from "../options.ts";
import { progressBar } from "../progress.ts";
import { UsageError } from "../status.ts";
import {
  assignmentOf,
  EXIT_FAILED,
  exerciseAt,
  GRADER,
  POOL_OPTIONS,
  poolOf,
  storedAssignment,
  tell,
  warn,
} from "./common.ts";
import { OUTPUT_OPTIONS, Output, readResults } from "./output.ts";

const OPTIONS = {
  ...OUTPUT_OPTIONS,
  ...POOL_OPTIONS,
  shard: { type: "string" },
  merge: { type: "boolean" },
  each: { type: "boolean" },
  strict: { type: "boolean" },
  journal: { type: "string" },
  student: { type: "string" },
  test: { type: "string" },
  debug: { type: "boolean" },
} as const;

type Values = ReturnType<typeof parseWords<typeof OPTIONS>>["values"];

function parseShard(value: string): { index: number; count: number } {
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(value)?.slice(1).map(Number) ?? [];
  if (index < count) return { index, count };
  throw new UsageError(`--shard takes I/N, with I from 0 to N - 1, not "${value}"`);
}

function withOneTest(assignment: Assignment, wanted: string): Assignment {
  const tests = assignment.tests.filter(({ name }) => name === wanted);
  if (tests.length > 0) return { ...assignment, tests };
  throw new UsageError(
    `there is no test "${wanted}"; ${suggestion(
      wanted,
      assignment.tests.map(({ name }) => name),
    )}`,
  );
}

function oneStudent(all: Submission[], wanted: string): Submission[] {
  const exact = all.filter(({ name }) => name === wanted);
  const holds = ({ name, student }: Submission): boolean =>
    [name, ...(student?.emails ?? []), ...(student?.sids ?? [])].some((text) =>
      text.toLowerCase().includes(wanted.toLowerCase()),
    );
  const found = exact.length > 0 ? exact : all.filter(holds);
  if (found.length === 1) return found;
  throw new UsageError(`--student ${wanted} fits ${found.map(({ name }) => name).join(", ") || "no submission"}`);
}

/** Opens the run that decided the test: the same files, data and schedule. */
async function debugTest(assignment: Assignment, submissions: Submission[]): Promise<number> {
  const [test] = assignment.tests;
  if (submissions.length !== 1 || assignment.tests.length !== 1) {
    throw new UsageError("--debug takes one test of one submission; choose them with --student NAME and --test NAME");
  }
  const { files, refusal } = await submissions[0].read();
  if (refusal) throw new UsageError(refusal.message);
  const engine = await createEngine();
  const verdict = await checkTest(
    engine,
    assignment,
    { ...test, hidden: false },
    await layOut(engine, assignment, files),
  );
  tell(`${test.name}: ${verdict.status}\n${verdict.message}`.trim());
  return debugRequest(verdict.request);
}

function openJournal(path: string): Journal {
  return orRefuse(`keep a journal in ${path}`, () => {
    mkdirSync(dirname(path), { recursive: true });
    return new Journal(path);
  });
}

async function gradeAndWrite(
  assignment: Assignment,
  submissions: Submission[],
  values: Values,
  output: Output,
): Promise<Results> {
  const isForMany = submissions.length > 1;
  output.expect(submissions.length);
  const isToFile = output.path !== undefined && !output.path.startsWith("/dev/");
  const ownJournal = isToFile && isForMany ? `${output.path?.replace(/[/\\]+$/, "")}.journal` : undefined;
  const journalPath = values.journal ?? ownJournal;
  const journal = journalPath === undefined ? undefined : openJournal(journalPath);
  const build = hashOf(readFileSync(join(INSTALL, "core.wasm")), readFileSync(GRADER)).slice(0, 12);
  const results = await gradeClass(assignment, submissions, {
    ...poolOf(values),
    engine: `${version}+${build}`,
    shard: values.shard === undefined ? undefined : parseShard(values.shard),
    journal,
    onProgress: progressBar("graded"),
    onPartial: output.format.isForOne && isToFile && !isForMany ? output.writePartial : undefined,
  });
  if (results.submissions.length > 0 || !output.format.isForOne) output.write(results, isForMany);
  if (journal?.reused) tell(`warpglass: ${journal.reused} of the results came from ${journalPath}`);
  if (values.journal === undefined && ownJournal) rmSync(ownJournal);
  return results;
}

function finish({ submissions }: Results, strict?: boolean): number {
  const unscored = submissions.filter(({ score }) => score === null).length;
  if (unscored > 0) warn(`${unscored} of ${submissions.length} submissions need review, and have no score`);
  return strict && submissions.some(({ tests }) => tests.some(({ status }) => status !== "passed")) ? EXIT_FAILED : 0;
}

function mergeShards(paths: string[], values: Values, output: Output): number {
  if (paths.length === 0) throw new UsageError("name the JSON files of the shards");
  const all = paths.map(readResults);
  const results = all.length === 1 && !all[0].shard ? all[0] : orRefuse("merge", () => merge(all));
  output.expect(results.submissions.length);
  output.write(results, results.submissions.length > 1);
  return finish(results, values.strict);
}

export async function gradeSubmissions(words: string[]): Promise<number> {
  const { values, positionals } = parseWords(words, OPTIONS);
  const output = new Output(values, positionals);
  if (values.merge) return mergeShards(positionals, values, output);
  const [path, ...paths] = positionals;
  if (paths.length === 0) throw new UsageError("name an exercise, and then at least one submission");
  if (values.shard !== undefined) parseShard(values.shard);
  for (const one of paths) orRefuse(`read ${one}`, () => lstatSync(one));

  const exercise = path.endsWith(".json") ? undefined : exerciseAt(path);
  const whole = exercise ? await assignmentOf(exercise) : storedAssignment(path);
  const assignment = values.test === undefined ? whole : withOneTest(whole, values.test);
  const all = await findSubmissions(paths, {
    each: values.each,
    // On a platform the folder is one student's, who must not be able to pass it off as a class.
    single: !exercise && paths.length === 1 && !values.each && (output.format.isForOne || values.strict),
    exercise: exercise && realpathSync(exercise.folder),
    warn,
  });
  const submissions = values.student === undefined ? all : oneStudent(all, values.student);
  if (values.debug) return debugTest(assignment, submissions);
  return finish(await gradeAndWrite(assignment, submissions, values, output), values.strict);
}
