// `make bench-compile`: how long a 300-line program with iostream, vector and random takes to compile.
//
// The time is the report's `compileMs`: from the source to generated code, with every check on.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { Report } from "../../emu/js/types.ts";
import { mustSucceed } from "../support/command.ts";
import { program, run } from "../support/engine.ts";

const PATH = "tests/bench/compile/kmeans.cu";
const RUNS = 15;

function printRow(title: string, times: number[]): void {
  const sorted = [...times].sort((a, b) => a - b);
  const figures = [sorted[sorted.length >> 1], sorted[0], sorted[sorted.length - 1]];
  console.log(`| ${title} | ${figures.map((time) => time.toFixed(1)).join(" | ")} |`);
}

function inNewProcess(): number {
  const folder = mkdtempSync(join(tmpdir(), "warpglass-bench-"));
  try {
    mustSucceed("build/warpglass", ["run", PATH, "--json", join(folder, "report.json")]);
    const report: Report = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
    return report.wall.compileMs;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each edit changes the source, so the engine compiles it anew, headers and all. */
async function afterEdit(edit: number): Promise<number> {
  const { report } = await run(program(`${readFileSync(PATH, "utf8")}// ${edit}\n`));
  if (report.status !== "ok" || report.exitCode !== 0) throw new Error(`${PATH} ended with ${report.status}`);
  return report.wall.compileMs;
}

console.log(`${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}\n`);
console.log("| Compiling, ms | Median | Best | Worst |\n|---|---|---|---|");
printRow("cold: a new process", Array.from({ length: RUNS }, inNewProcess));
const edits: number[] = [];
for (let edit = 0; edit <= 2 * RUNS; edit++) edits.push(await afterEdit(edit));
printRow(`warm: an engine's first ${RUNS} edits`, edits.slice(1, RUNS + 1));
printRow(`warm: its next ${RUNS}`, edits.slice(RUNS + 1));
