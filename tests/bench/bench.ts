// `make bench`: Warpglass's speed, beside PoCL, Oclgrind and gcc where they are installed.
//
// Each program takes `small` or `large` and prints a checksum, on which all engines must agree. `peer` runs the same
// file on another engine. Words on the command line keep to the programs whose path holds one.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Report } from "../../emu/js/types.ts";
import { call, mustSucceed } from "../support/command.ts";
import { program, run } from "../support/engine.ts";

const RUNS = Number(process.env.RUNS ?? 3);
const CHECKSUM_TOLERANCE = 1e-4;

type Size = "small" | "large";
type Figure = "kernelMs" | "wholeMs";
type Timed = Record<Figure | "checksum", number>;
/** Undefined where the engine is not installed. */
type Contender = (path: string, size: Size) => Timed | undefined;

const scratch = mkdtempSync(join(tmpdir(), "warpglass-bench-"));
const absent = new Set<string>();

const warpglass =
  (...options: string[]): Contender =>
  (path, size) => {
    const json = join(scratch, "report.json");
    const start = performance.now();
    const output = mustSucceed("build/warpglass", [
      "run",
      path,
      "--threads",
      "1",
      ...options,
      "--json",
      json,
      "--",
      size,
    ]);
    const wholeMs = performance.now() - start;
    const report: Report = JSON.parse(readFileSync(json, "utf8"));
    return { checksum: Number(output.trim().split(" ").at(-1)), kernelMs: report.wall.kernelMs, wholeMs };
  };

const peer =
  (engine: string, ...options: string[]): Contender =>
  (path, size) => {
    const { status, stdout, stderr } = call("env", ["python3", "tests/bench/peer", engine, path, size, ...options]);
    if (status === 0) {
      const { checksum, kernel_ms, wall_ms } = JSON.parse(stdout);
      return { checksum, kernelMs: kernel_ms, wholeMs: wall_ms };
    }
    if (status !== 127 && !stderr.includes("needs Debian packages")) throw new Error(stderr);
    absent.add(stderr.trim());
    return undefined;
  };

function programsIn(folder: string): string[] {
  const words = process.argv.slice(2);
  const paths = readdirSync(join("tests/bench", folder)).map((name) => join("tests/bench", folder, name));
  return paths.filter((path) => words.length === 0 || words.some((word) => path.includes(word)));
}

function printRow(label: string, cells: string[]): void {
  console.log(label.padEnd(20) + cells.map((cell) => cell.padStart(12)).join(""));
}

/** The best time of each contender, over runs that take turns. */
function race(path: string, size: Size, figure: Figure, contenders: Contender[]): number[] {
  const rounds = Array.from({ length: RUNS }, () => contenders.map((contender) => contender(path, size)));
  const [first, ...others] = rounds.flat().flatMap((timed) => timed?.checksum ?? []);
  if (!others.every((checksum) => Math.abs(checksum - first) <= CHECKSUM_TOLERANCE * Math.abs(first))) {
    throw new Error(`${path}: the checksums differ`);
  }
  return contenders.map((_, i) => Math.min(...rounds.map((round) => round[i]?.[figure] ?? Number.NaN)));
}

/** The last row gives each column's time as a multiple of the first's. */
function table(title: string, folder: string, size: Size, figure: Figure, contenders: Record<string, Contender>): void {
  const paths = programsIn(folder);
  if (paths.length === 0) return;
  const show = (value: number, digits: number, unit = ""): string =>
    Number.isNaN(value) ? "-" : value.toFixed(digits) + unit;
  console.log(`\n${title}`);
  printRow("", Object.keys(contenders));
  const rows = paths.map((path) => {
    const times = race(path, size, figure, Object.values(contenders));
    printRow(
      basename(path, ".cu"),
      times.map((time) => show(time, 1)),
    );
    return times;
  });
  const means = rows[0].map((_, i) =>
    rows.reduce((product, row) => product * (row[i] / row[0]) ** (1 / rows.length), 1),
  );
  printRow(
    "geometric mean",
    means.map((mean) => show(mean, 2, "x")),
  );
}

/** As in the page: one warm engine, and a program that has just been edited. */
async function editToResult(): Promise<void> {
  console.log("\nEdit to result in a warm engine, small input, ms");
  printRow("", ["compiling", "in all"]);
  for (const path of programsIn("kernels")) {
    const source = readFileSync(path, "utf8");
    let best = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
    for (let edit = 0; edit < 3 * RUNS; edit++) {
      const start = performance.now();
      const { report } = await run(program(`${source}// ${edit}\n`, { args: ["small"] }));
      const times = [report.wall.compileMs, performance.now() - start];
      if (times[1] < best[1]) best = times;
    }
    printRow(
      basename(path, ".cu"),
      best.map((time) => time.toFixed(1)),
    );
  }
}

try {
  console.log(`${cpus()[0].model}, Node ${process.version}; one thread each, best of ${RUNS}`);
  const [checked, fast] = [warpglass(), warpglass("--fast")];
  table("Kernel time, large input, ms", "kernels", "large", "kernelMs", {
    "--fast": fast,
    default: checked,
    PoCL: peer("pocl"),
  });
  table("Kernel time of further kinds, large input, ms", "more", "large", "kernelMs", {
    "--fast": fast,
    default: checked,
    PoCL: peer("pocl"),
  });
  table("Kernel time with checks, small input, ms", "kernels", "small", "kernelMs", {
    default: checked,
    Oclgrind: peer("oclgrind"),
  });
  table("The whole command from cold, small input, ms", "kernels", "small", "wholeMs", {
    default: checked,
    PoCL: peer("pocl", "--cold"),
  });
  table("The whole command on host code, large input, ms", "host", "large", "wholeMs", {
    default: checked,
    "gcc -O2": peer("gcc"),
  });
  await editToResult();
  for (const reason of absent) console.log(reason);
} finally {
  rmSync(scratch, { recursive: true });
}
