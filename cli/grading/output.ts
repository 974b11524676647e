// Where `warpglass grade` sends its results.

import { extname, join, resolve } from "node:path";
import { decodeText } from "../../emu/js/text.ts";
import { FORMATS, type Format } from "../../teach/grade/formats/formats.ts";
import { fillGradebook } from "../../teach/grade/formats/gradebook.ts";
import { changesSince, parseResults, type Results } from "../../teach/grade/results.ts";
import { orRefuse, readNamedFile } from "../disk.ts";
import { refuseToOverwrite } from "../options.ts";
import { UsageError } from "../status.ts";
import { STDOUT, write } from "../terminal.ts";
import { replaceFile, tell, warn } from "./common.ts";

export const OUTPUT_OPTIONS = {
  format: { type: "string" },
  output: { type: "string", short: "o" },
  report: { type: "string" },
  gradebook: { type: "string" },
  column: { type: "string" },
  since: { type: "string" },
} as const;

type Values = Partial<Record<keyof typeof OUTPUT_OPTIONS, string>>;

export function readResults(path: string): Results {
  const text = decodeText(readNamedFile(path).content);
  return orRefuse(`read ${path}`, () => parseResults(text));
}

function formatOf({ format, output, gradebook, column }: Values): Format {
  if (gradebook !== undefined) {
    const exported = decodeText(readNamedFile(gradebook).content);
    const fill = (results: Results, say: typeof warn): string =>
      orRefuse(`fill in ${gradebook}`, () => fillGradebook(exported, results, column, say));
    // A wrong column is better found before the class is graded.
    fill({ version: 1, exercise: { id: "", title: "", tests: [] }, submissions: [] }, () => {});
    return { write: (results) => fill(results, warn) };
  }
  if (format === undefined)
    return Object.values(FORMATS).find(({ extension }) => extension === extname(output ?? "")) ?? FORMATS.json;
  if (Object.hasOwn(FORMATS, format)) return FORMATS[format];
  throw new UsageError(`--format takes one of ${Object.keys(FORMATS).join(", ")}, not "${format}"`);
}

/** It reads and checks all that it needs when it is made, so that no slip is found after an hour's grading. */
export class Output {
  readonly format: Format;
  readonly path?: string;
  readonly #report?: string;
  readonly #earlier?: Results;

  constructor(values: Values, inputs: string[]) {
    this.format = formatOf(values);
    this.path = values.output;
    this.#report = values.report;
    this.#earlier = values.since === undefined ? undefined : readResults(values.since);
    for (const path of [this.path, this.#report]) if (path !== undefined) refuseToOverwrite(path, inputs);
  }

  expect(count: number): void {
    if (this.format.isForOne && count > 1 && this.path === undefined) {
      throw new UsageError("this format holds one submission; with several, name a folder for them with -o");
    }
  }

  /** A platform may stop the grader at any moment, and then reads what is there. */
  writePartial = (results: Results): void => {
    if (this.path !== undefined) replaceFile(this.path, this.format.write(results));
  };

  write(results: Results, isForMany: boolean): void {
    const { format, path } = this;
    if (path === undefined) write(STDOUT, format.write(results));
    else if (!format.isForOne || !isForMany) replaceFile(path, format.write(results));
    else {
      for (const one of results.submissions) {
        const name = one.name.replace(/^\.|[/\\%:\p{Cc}]/gu, (character) => `%${character.charCodeAt(0).toString(16)}`);
        replaceFile(join(resolve(path), `${name}.json`), format.write({ ...results, submissions: [one] }));
      }
    }
    if (this.#report !== undefined) replaceFile(this.#report, FORMATS.html.write(results));
    if (this.#earlier) {
      const changes = changesSince(this.#earlier, results);
      for (const line of [`${changes.length} of the scores changed`, ...changes]) tell(line);
    }
  }
}
