// Generated programs must print what they print under g++, on the host and in a kernel, with checks and without.
// Where nvcc is installed, its PTX must print the same. SEEDS=FIRST-LAST chooses the programs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import type { RunRequest } from "../../emu/js/types.ts";
import { mustSucceed } from "../support/command.ts";
import { program, run } from "../support/engine.ts";
import { chosenSeeds } from "./dice.ts";
import { generateHierarchies } from "./hierarchies.ts";
import { generateLoopProgram } from "./loops.ts";
import { generateProgram } from "./program.ts";

const FOLDER = "build/generated";
const hasNvcc = spawnSync("nvcc", ["--version"]).status === 0;

async function check(request: RunRequest, wanted: string, how: string): Promise<void> {
  const { stdout, report } = await run(request);
  const errors = report.diagnostics.filter(({ severity }) => severity === "error");
  assert.deepEqual(
    errors.map(({ line, message }) => `${how}, line ${line}: ${message}`),
    [],
  );
  const [found, lines] = [stdout.split("\n"), wanted.split("\n")];
  const wrong = lines.findIndex((line, i) => line !== found[i]);
  assert.ok(wrong < 0, `${how}: "${found[wrong]}" should be "${lines[wrong]}"`);
}

function compare(path: string, generate: () => string, withNvcc: boolean): void {
  test(path, async () => {
    await setImmediate(); // lets the results so far be printed, in a long run
    const source = generate();
    writeFileSync(path, source);
    mustSucceed("c++", [
      "-std=c++17",
      "-w",
      "-fsigned-char",
      "-ffp-contract=off",
      "-x",
      "c++",
      path,
      "-o",
      `${path}.exe`,
    ]);
    const wanted = mustSucceed(`${path}.exe`, []);
    await check(program(source), wanted, "checked");
    await check(program(source, { fast: true }), wanted, "fast");
    if (!withNvcc) return;
    mustSucceed("nvcc", ["-w", "-arch=sm_80", "-ptx", path, "-o", `${path}.ptx`]);
    await check(
      program(source, { kernels: { name: "nvcc.ptx", content: readFileSync(`${path}.ptx`) } }),
      wanted,
      "nvcc's PTX",
    );
  });
}

mkdirSync(FOLDER, { recursive: true });
for (const seed of chosenSeeds(6)) {
  compare(`${FOLDER}/${seed}.cu`, () => generateProgram(seed), hasNvcc && seed % 3 === 0); // nvcc takes seconds
  compare(`${FOLDER}/loops-${seed}.cu`, () => generateLoopProgram(seed), false);
  compare(`${FOLDER}/classes-${seed}.cu`, () => generateHierarchies(seed), false);
}
