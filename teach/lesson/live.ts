// Makes live parts and figures of what the author wrote, and holds each against a real run.

import { posix } from "node:path";
import { join, split } from "shlex";
import { RequestError } from "../../emu/js/errors.ts";
import { volume, WARP_SIZE, warpCount } from "../../emu/js/shapes.ts";
import { decodeText, parseJson } from "../../emu/js/text.ts";
import { DEVICES, type Diagnostic, type LaunchDescription } from "../../emu/js/types.ts";
import { type LiveFence, liveFence, predictFence } from "./fences.ts";
import {
  type Figure,
  FigureError,
  isRight,
  type Observed,
  parseFigure,
  type Reading,
  readFigure,
  wordsOf,
} from "./figures.ts";
import { escapeHtml } from "./markdown.ts";
import { type LivePart, MOST_SLIDER_VALUES, type Opening, type Slider, sliderValues } from "./parts.ts";
import { CourseError, type Settings, type Where } from "./problems.ts";
import {
  findLine,
  launchThatRuns,
  MACRO_NAME,
  type MacroValue,
  macroValue,
  type TextFile,
  withMacros,
} from "./program.ts";
import type { Results } from "./results.ts";
import type { Runs } from "./runs.ts";
import { hrefBetween, type Sources } from "./sources.ts";

/** What a part needs of the page that it is on. */
export interface Surroundings {
  folder: string;
  url: string;
  sources: Sources;
  runs: Runs;
  results?: Results;
  renderMarkdown(text: string, where: Where, isInline?: boolean): Promise<string>;
}

export interface BuiltPart {
  part: Omit<LivePart, "id">;
  /** For a reader without JavaScript: what the run gave, and the answer to a question, as HTML. */
  output: string;
  answer?: string;
}

function figuring<T>(where: Where, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof FigureError ? new CourseError(where, error.message) : error;
  }
}

function mustDefine(files: readonly TextFile[], macro: string, where: Where): string {
  const value = MACRO_NAME.test(macro) ? macroValue(files, macro) : undefined;
  if (value === undefined) throw new CourseError(where, `${files[0].name} has no line "#define ${macro} VALUE"`);
  return value;
}

function argumentsOf(args: LiveFence["args"], where: Where): string | undefined {
  try {
    return args === undefined ? undefined : join(Array.isArray(args) ? args : split(args));
  } catch {
    throw new CourseError(where, "the arguments have a quote that is never closed");
  }
}

const errorsOf = ({ report }: Observed): Diagnostic[] =>
  report.diagnostics.filter(({ severity }) => severity === "error");

const describe = ({ file, line, kind, message }: Diagnostic): string =>
  `${file === undefined ? "" : `${file}:${line}: `}${message} [${kind}]`;

function slidersOf({ value, at }: Settings<LiveFence>, files: readonly TextFile[]): Slider[] {
  return Object.entries(value.sliders ?? {}).map(([macro, range]) => {
    const where = at("sliders", macro);
    const start = mustDefine(files, macro, where);
    const values: MacroValue[] = Array.isArray(range) ? range : sliderValues(range.min, range.max, range.step);
    if (values.length < 2) throw new CourseError(where, `a slider needs from 2 to ${MOST_SLIDER_VALUES} values`);
    if (!values.some((one) => String(one) === start || one === Number(start)))
      throw new CourseError(where, `${macro} starts at ${start}, which is not one of its slider's values`);
    return { macro, values };
  });
}

function checkOpening({ value, at }: Settings<LiveFence>, { files, report }: Observed): Opening {
  const opening = value.at ?? {};
  const { line } = opening;
  const place = line === undefined ? undefined : findLine(files, line);
  if (line !== undefined && !place)
    throw new CourseError(at("at", "line"), `the program has no line ${JSON.stringify(line)}`);
  const launch = opening.launch ?? (place ? launchThatRuns(report, place) : 0);
  const { grid, block } = report.launches[launch] ?? { grid: [1, 1, 1], block: [1, 1, 1] };
  const counts = { launch: report.launches.length, block: volume(grid), warp: warpCount(block), lane: WARP_SIZE };
  for (const [key, count] of Object.entries(counts)) {
    const wanted = opening[key as keyof typeof counts];
    if (wanted !== undefined && wanted >= count)
      throw new CourseError(at("at", key), `there is no ${key} ${wanted}: this run has ${count}, counted from 0`);
  }
  return opening;
}

function readLaunch(content: Uint8Array, where: Where): LaunchDescription {
  try {
    return parseJson(content);
  } catch (error) {
    throw new CourseError(where, `cannot read the launch description: ${(error as Error).message}`);
  }
}

async function buildProgram(
  fence: Settings<LiveFence>,
  page: Surroundings,
): Promise<BuiltPart & { observed: Observed }> {
  const { value, at } = fence;
  const { sources, folder } = page;
  const read = (name: string, key: string): Uint8Array =>
    sources.readPublic(sources.pathOf(folder, name, at(key)), at(key));
  const nameOf = (path: string): string => (/^(\.\.)?\//.test(path) ? posix.basename(path) : posix.normalize(path));
  if (!value.program.length) throw new CourseError(at("program"), "name at least one file");
  const given = value.program.map((path) => ({ name: nameOf(path), content: decodeText(read(path, "program")) }));
  for (const macro of Object.keys(value.set ?? {})) mustDefine(given, macro, at("set", macro));
  const project: LivePart["project"] = {
    files: withMacros(given, value.set ?? {}),
    args: argumentsOf(value.args, at("args")),
    input: value.stdin,
    device: value.device,
    seed: value.seed,
    launch: value.launch === undefined ? undefined : readLaunch(read(value.launch, "launch"), at("launch")),
  };
  const sliders = slidersOf(fence, project.files);
  const data = (value.data ?? []).map((path) => ({ path, name: nameOf(path), content: read(path, "data") }));

  const observed = await page.runs.program(project, data).catch((error) => {
    throw error instanceof RequestError ? new CourseError(at("launch"), error.message) : error;
  });
  const errors = errorsOf(observed);
  const { name } = project.files[0];
  const unexpected = errors.find(({ kind }) => !value.expect?.some((expected) => expected === kind));
  if (unexpected)
    throw new CourseError(at("program"), `${describe(unexpected)}; if that is meant, add "expect: ${unexpected.kind}"`);
  const missing = value.expect?.find((kind) => !errors.some((error) => error.kind === kind));
  if (missing) throw new CourseError(at("expect"), `${name} runs with no error of the kind ${missing}`);

  const show = (value.show ?? []).map((text, index) => takeFigure(text, at("show", index), observed, page).figure);
  const output = observed.stdout + errors.map((error) => `${describe(error)}\n`).join("");
  page.results?.note(at("program"), `the output of ${name}`, observed.stdout.split("\n"));
  page.results?.note(
    at("program"),
    `the errors of ${name}`,
    errors.map(({ kind, line }) => `${kind} at line ${line}`),
  );
  const urlOf = (path: string): string =>
    hrefBetween(page.url, sources.publish(sources.pathOf(folder, path, at("data")), at("data")));
  const part: BuiltPart["part"] = {
    kind: "live",
    title: value.title,
    project,
    data: data.map(({ name, path }) => ({ name, url: urlOf(path) })),
    views: value.views ?? [],
    at: checkOpening(fence, observed),
    sliders,
    show,
  };
  return { part, output, observed };
}

function takeFigure(
  text: string,
  where: Where,
  run: Observed,
  { results }: Surroundings,
): { figure: Figure; reading: Reading } {
  return figuring(where, () => {
    const figure = parseFigure(wordsOf(text));
    const reading = readFigure(figure, run);
    results?.note(where, text, [reading.text]);
    return { figure, reading };
  });
}

export const buildLive = (text: string, where: Where, page: Surroundings): Promise<BuiltPart> =>
  buildProgram(liveFence(text, where), page);

export async function buildPrediction(text: string, where: Where, page: Surroundings): Promise<BuiltPart> {
  const fence = predictFence(text, where);
  const { value, at } = fence;
  const { part, output, observed } = await buildProgram(fence, page);
  const { figure, reading } = takeFigure(value.answer, at("answer"), observed, page);
  const choices = [];
  const listed = value.choices ?? [];
  for (const [key, label] of Object.entries(listed)) {
    const html = Array.isArray(listed) ? escapeHtml(label) : await page.renderMarkdown(label, at("choices"), true);
    choices.push({ value: Array.isArray(listed) ? label : key, label: html });
  }
  const right = choices.filter((choice) => isRight(choice.value, reading));
  if (value.choices && right.length !== 1) {
    const how = right.length ? "more than one choice says so" : "no choice says so";
    throw new CourseError(at("choices"), `the run's answer is ${JSON.stringify(reading.text)}, and ${how}`);
  }
  const question = await page.renderMarkdown(value.question, at("question"));
  const explanation = await page.renderMarkdown(value.explain ?? "", at("explain"));
  return {
    part: { ...part, predict: { question, answer: figure, choices, explanation } },
    output,
    answer: right[0]?.label ?? escapeHtml(reading.text),
  };
}

/** `{{FILE FIGURE SETTINGS}}`. Only the figure is published, so the file may be a solution. */
export async function buildFigure(text: string, where: Where, page: Surroundings): Promise<string> {
  const [[path], ...words] = figuring(where, () => wordsOf(text));
  const content = decodeText(page.sources.read(page.sources.pathOf(page.folder, path, where), where));
  const project: LivePart["project"] = { files: [{ name: posix.basename(path), content }] };
  const own = words.filter(([key, value], index) => {
    if (!index || value === undefined || ["launch", "line", "label"].includes(key)) return true;
    if (key === "args") project.args = argumentsOf(String(value), where);
    else if (key === "seed" && typeof value === "number") project.seed = value;
    else if (key === "device") {
      project.device = DEVICES.find((device) => device === value);
      if (!project.device)
        throw new CourseError(where, `there is no device ${value}; choose from ${DEVICES.join(", ")}`);
    } else {
      mustDefine(project.files, key, where);
      project.files = withMacros(project.files, { [key]: value });
    }
    return false;
  });
  const figure = figuring(where, () => parseFigure(own));
  const observed = await page.runs.program(project);
  // A buggy program has figures too, but not one that never ran to its end.
  const isCutShort = observed.report.status === "compile-error" || observed.report.status === "limit";
  if (isCutShort && figure.name !== "finding") throw new CourseError(where, describe(errorsOf(observed)[0]));
  const reading = figuring(where, () => readFigure(figure, observed));
  page.results?.note(where, `{{${text}}}`, [reading.text]);
  return reading.text;
}
