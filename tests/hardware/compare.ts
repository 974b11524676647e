// Holds Warpglass against one folder that `record` wrote.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { DeviceId } from "../../emu/js/types.ts";
import { readCase } from "../support/cases.ts";
import { mustSucceed } from "../support/command.ts";
import { run } from "../support/engine.ts";

const LAST_ERROR = { name: "last_error.cu", content: readFileSync("tests/hardware/last_error.cu") };
/** The newest that is no newer than the card stands for it. */
const CAPABILITIES: [number, DeviceId][] = [
  [9, "h100"],
  [8.9, "rtx4090"],
  [8, "a100"],
  [7.5, "t4"],
  [0, "v100"],
];

interface Behavior {
  exit: number;
  /** Absent where main never returned on the GPU. */
  error?: string;
  /** Sorted, since a GPU's warps print in any order. */
  lines: string[];
}

export type Comparison = { is: "same" | "stale" } | { is: "different"; recorded: Behavior; ours: Behavior };

const field = (text: string, name: string): string | undefined => new RegExp(`^${name}: (.*)`, "m").exec(text)?.[1];

/** Such as `basic/heat3d.cu`. */
export function programsIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.flatMap((name) => (/\/.*\.txt$/.test(name) ? name.replace(/txt$/, "cu") : [])).sort();
}

/** The programs that are known to differ on this card, from the lines `PROGRAM reason` of its differences.txt. */
export function knownDifferences(folder: string): string[] {
  const path = join(folder, "differences.txt");
  return (existsSync(path) && readFileSync(path, "utf8").match(/^\S+(?= \S)/gm)) || [];
}

export async function compare(folder: string, name: string): Promise<Comparison> {
  const [heading, ...rest] = readFileSync(join(folder, name.replace(/cu$/, "txt")), "utf8").split("\n\n");
  const path = join("tests/programs", name);
  if (!existsSync(path) || mustSucceed("cksum", [], { input: readFileSync(path) }).trim() !== field(heading, "source"))
    return { is: "stale" };

  const capability = Number(field(readFileSync(join(folder, "card.txt"), "utf8"), "capability"));
  const device = CAPABILITIES.find(([least]) => capability >= least)?.[1];
  const { request, fileSystem } = readCase(name);
  const files = [...request.files, LAST_ERROR];
  const { report, stdout, stderr } = await run({ ...request, files, device }, { fileSystem: fileSystem() });

  const recorded: Behavior = {
    exit: Number(field(heading, "exit")),
    error: field(heading, "last error"),
    lines: rest.join("\n\n").split("\n").sort(),
  };
  const error = recorded.error && field(stderr, "last error");
  const ours: Behavior = { exit: report.exitCode & 0xff, error, lines: stdout.split("\n").sort() };
  return isDeepStrictEqual(ours, recorded) ? { is: "same" } : { is: "different", recorded, ours };
}
