// The command line: Warpglass's own options, beside nvcc's and in their syntax.

import { resolve } from "node:path";
import { type ParseArgsConfig, parseArgs } from "node:util";
import { applyFlag, type Flag, type Flagged, flag, NVCC_FLAGS, oneOf, set, whole } from "../emu/js/flags.ts";
import { decodeText } from "../emu/js/text.ts";
import { DEVICES, type RunRequest } from "../emu/js/types.ts";
import { readNamedFile } from "./disk.ts";
import { UsageError } from "./status.ts";

export interface Options extends Flagged {
  files: string[];
  data: string[];
  kernels?: string;
  launch?: string;
  json?: string;
  output?: string;
  /** Where nvcc is to stop. */
  stage?: "object" | "ptx" | "run";
}

type Option = Flag<Options>;

/** A file's path has a dot or a slash, which no device's name has. Its text, unlike bytes, survives in an object. */
function device(value: string): RunRequest["device"] {
  if (!/[./]/.test(value)) return oneOf(value, DEVICES);
  return { name: value, content: decodeText(readNamedFile(value).content) };
}

const option = flag<Options>;

export const COMPILER_OPTIONS: Option[] = [
  ...NVCC_FLAGS,
  option("--device", (o, value) => set(o, { device: device(value) })),
  option("-o --output-file", (o, value) => Object.assign(o, { output: value })),
];

export const RUN_OPTIONS: Option[] = [
  option("--fast", (o) => set(o, { fast: true })),
  option("--seed", (o, value) => set(o, { seed: whole(value, 0, 2 ** 32 - 1) })),
  option("--max-instructions", (o, value) => set(o, { maxInstructions: whole(value, 1, Number.MAX_SAFE_INTEGER) })),
  option("--max-memory", (o, value) => set(o, { maxMemory: whole(value, 1, 2 ** 20) * 2 ** 20 })),
  option("--threads", (o, value) => set(o, { threads: whole(value, 1, 1024) })),
  option("--data", (o, value) => o.data.push(value)),
  option("--kernels", (o, value) => Object.assign(o, { kernels: value })),
  option("--launch", (o, value) => Object.assign(o, { launch: value })),
  option("--json", (o, value) => Object.assign(o, { json: value })),
];

export const STAGE_OPTIONS: Option[] = [
  option("-c --compile -dc --device-c -dlink --device-link -lib --lib", (o) => Object.assign(o, { stage: "object" })),
  option("-ptx --ptx", (o) => Object.assign(o, { stage: "ptx" })),
  option("-run --run", (o) => Object.assign(o, { stage: "run" })),
];

/** `-o main.cu` and `--json main.cu` are slips that would cost the user their work. */
export function refuseToOverwrite(name: string, inputs: (string | undefined)[]): void {
  const isInput = inputs.some((input) => input !== undefined && resolve(input) === resolve(name));
  if (isInput || /\.(cuh?|[ch](pp|xx)?|cc)$/i.test(name)) {
    throw new UsageError(`${name} is one of your sources or inputs; name another file to write`);
  }
}

export function parseOptions(words: string[], ...tables: Option[][]): Options {
  const options: Options = {
    files: [],
    request: { defines: [], undefines: [], includeFolders: [], args: [] },
    data: [],
  };
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === "--") options.request.args = rest.splice(0);
    else if (word.startsWith("-")) applyFlag(tables.flat(), options, word, rest);
    else options.files.push(word);
  }
  for (const name of [options.output, options.json])
    if (name !== undefined) refuseToOverwrite(name, [...options.files, options.kernels, options.launch]);
  return options;
}

export function parseWhole(name: string, value: string, least: number, most: number): number {
  try {
    return whole(value, least, most);
  } catch (error) {
    throw new UsageError(`${name} ${(error as Error).message}`);
  }
}

/** For the commands that take none of nvcc's flags. */
export function parseWords<const T extends NonNullable<ParseArgsConfig["options"]>>(args: string[], options: T) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify.*/s, ""));
  }
}
