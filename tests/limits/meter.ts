// Runs the command on a program, and tells what that cost.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Report } from "../../emu/js/types.ts";
import { call } from "../support/command.ts";
import type { Files } from "./programs.ts";

export interface Cost {
  status: number | null;
  report: Report;
  seconds: number; // of processor time
  megabytes: number;
}

const METER = `if (require("node:worker_threads").isMainThread)
  process.on("exit", () => require("node:fs").writeFileSync("usage.json", JSON.stringify(process.resourceUsage())));`;

/** Runs the command on the files, and throws if it takes more than `mostSeconds` of processor time. */
export function runMetered(program: Files, options: string[], mostSeconds: number): Cost {
  const cwd = mkdtempSync(join(tmpdir(), "warpglass-limits-"));
  const files = typeof program === "string" ? { "main.cu": program } : program;
  try {
    for (const [name, text] of Object.entries({ ...files, "meter.cjs": METER })) writeFileSync(join(cwd, name), text);
    const sources = Object.keys(files).filter((name) => /\.(cu|ptx)$/.test(name));
    const node = [process.execPath, "--require", "./meter.cjs", resolve("build/cli.js")];
    const words = [...node, "run", ...sources, "--json", "report.json", ...options];
    const limited = ["-c", `ulimit -t ${mostSeconds}; exec "$@" >/dev/null`, "sh", ...words];
    const { status, stderr } = call("sh", limited, { cwd });
    if (status === null) throw new Error(`it was stopped after ${mostSeconds} processor seconds\n${stderr}`);
    const read = (name: string) => JSON.parse(readFileSync(join(cwd, name), "utf8"));
    const usage = read("usage.json");
    const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    return { status, report: read("report.json"), seconds, megabytes: usage.maxRSS / 1024 };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
