// warpglass export
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { strToU8, type Zippable, zipSync } from "fflate";
import * as z from "zod/mini";
import { version } from "../../package.json";
import { assignmentToJson } from "../../teach/check/stored.ts";
import { isWithin } from "../../teach/exercise/folder.ts";
import { readYaml } from "../../teach/exercise/yaml.ts";
import { forActions, forClassroom } from "../../teach/grade/exports/github.ts";
import { forGradescope } from "../../teach/grade/exports/gradescope.ts";
import { type Exporter, isScript, type Package } from "../../teach/grade/exports/package.ts";
import { forPrairieLearn } from "../../teach/grade/exports/prairielearn.ts";
import { INSTALL } from "../install.ts";
import { parseWords, refuseToOverwrite } from "../options.ts";
import { UsageError } from "../status.ts";
import { assignmentOf, exerciseAt, replaceFile, tell, warn } from "./common.ts";

const EXPORTERS: Record<string, Exporter> = {
  gradescope: forGradescope,
  prairielearn: forPrairieLearn,
  actions: forActions,
  classroom: forClassroom,
};
const TARGETS = [...Object.keys(EXPORTERS), "assignment"];
const READ_BY_STUDENTS = ["actions", "classroom"];
const GRADER_FILES = ["cli.js", "grader.js", "core.wasm", "package.json"];

const UNIX = 3;
const modeOf = (content: Package[string]): number => (isScript(content) ? 0o755 : 0o644);

function zipOf(files: Package): Uint8Array {
  const entries: Zippable = {};
  for (const [name, content] of Object.entries(files)) {
    const bytes = typeof content === "string" ? strToU8(content) : content;
    entries[name] = [bytes, { os: UNIX, attrs: ((0o100000 | modeOf(content)) << 16) >>> 0 }];
  }
  return zipSync(entries, { mtime: new Date(2000, 0) });
}

/** An export carries the engine that writes it, so that must be the one that the exercise's course is pinned to. */
function checkCoursePin(folder: string): void {
  const file = join(folder, "course.yaml");
  if (!existsSync(file)) {
    if (dirname(folder) !== folder) checkCoursePin(dirname(folder));
    return;
  }
  const { value, errorAt } = readYaml(file, z.object({ warpglass: z.optional(z.string()) }), {
    verbatim: ["warpglass"],
  });
  if (value.warpglass === undefined || value.warpglass === version) return;
  const cure = `export with that version, which the course keeps as ${join(folder, ".warpglass", "cli.js")}`;
  throw errorAt(["warpglass"], `the course is pinned to Warpglass ${value.warpglass}, and this is ${version}; ${cure}`);
}

export async function exportExercise(words: string[]): Promise<number> {
  const { values, positionals } = parseWords(words, {
    format: { type: "string" },
    output: { type: "string", short: "o" },
  });
  const { format = "" } = values;
  if (!TARGETS.includes(format)) throw new UsageError(`--format takes one of ${TARGETS.join(", ")}`);
  if (positionals.length > 1) throw new UsageError(`name one exercise, and not "${positionals[1]}" too`);
  const exercise = exerciseAt(positionals[0]);
  checkCoursePin(resolve(exercise.folder));
  const ending = { gradescope: ".zip", assignment: ".json" }[format] ?? "";
  const { output = `${exercise.id}-${format}${ending}` } = values;
  refuseToOverwrite(output, exercise.secrets);
  const isPublic = READ_BY_STUDENTS.includes(format);
  if (isPublic && exercise.secrets.some((secret) => isWithin(secret, resolve(output)))) {
    throw new UsageError(`students can read this export, and ${output} holds the solution; name another folder`);
  }

  const assignment = await assignmentOf(exercise);
  const hidden = assignment.tests.filter((test) => test.hidden).length;
  if (isPublic && hidden === assignment.tests.length)
    throw new UsageError("students can read this export, and every test is hidden");
  if (isPublic && hidden > 0) warn(`students can read this export, so it leaves out the hidden tests (${hidden})`);
  const grader = GRADER_FILES.map((name) => ({ name, content: readFileSync(join(INSTALL, name)) }));
  const files = EXPORTERS[format]?.(assignment, grader);
  if (!files) replaceFile(output, assignmentToJson(assignment));
  else if (/\.zip$/i.test(output)) replaceFile(output, zipOf(files));
  else for (const [name, content] of Object.entries(files)) replaceFile(join(output, name), content, modeOf(content));
  tell(`warpglass: wrote ${output}`);
  return 0;
}
